"""/scale: the notes of a scale."""

from bot.commands.command import Command, Option
from bot.reply import Fact, Reply
from bot.request import Request
from bot.subjects import Run
from core.errors import InputError, quoted
from core.parse.note import read_note
from core.parse.tokens import clean
from core.pitch.pitch import rising
from core.text import say
from core.tonal.modes import MAJOR, MINOR, MODES
from core.tonal.scale import Scale


def _answer(request: Request) -> Reply:
    tonic, _, name = clean(request.text).partition(" ")
    kind = (MODES | {"major": MAJOR, "minor": MINOR}).get(name.lower())
    if kind is None:
        raise InputError(f"I don't know the scale {quoted(name)}.", token=name, replacements=["locrian"])
    scale = Scale(read_note(tonic, request.conventions), kind)
    notes = scale.notes
    if not all(note.is_writable for note in notes):
        raise InputError(say("{} would need a triple sharp or flat.", scale))
    degrees = tuple(interval.degree for interval in kind.intervals)
    return Reply(
        say("{}: {}", scale, notes),
        (Fact("Degrees", degrees),),
        {"tonic": str(scale.tonic), "scale": kind.name, "notes": [str(note) for note in notes]},
        music=Run(rising((*notes, notes[0])), (*degrees, 8)),
    )


COMMAND = Command("scale", "Spell a scale", Option("query", "A tonic and a scale"), ("C# locrian", "D major"), _answer)
