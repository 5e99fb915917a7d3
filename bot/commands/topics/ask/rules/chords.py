"""Questions about one chord: its notes, its name, its shapes and its stand-ins."""

from dataclasses import replace

from bot.commands.command import Redirect
from bot.commands.topics.ask.question import Question, member_and_whole, notes_of
from bot.commands.topics.ask.rule import Choice, Reading, fact, rule, saying
from core.fretboard.tuning import TUNING_NAMES
from core.parse.chat.tags import Kind, Tag
from core.parse.chord_suffix import suffix_intervals
from core.parse.frets import fret_marks
from core.pitch.note import Note
from core.text import Text, ordinal
from core.tonal.chord import POSITIONS, Chord
from core.tonal.chord_usage import enharmonic, tritone_substitute

_INVERSIONS = ("", *POSITIONS[1:])
_LOWEST_MIDI = 21


def symbol(question: Question) -> Text:
    """As typed where that is one word, so that the command shown is one that the asker could have written."""
    tag, chord = question.named[0], question.name.chord
    return chord if chord and " " in tag.text else tag.text


def tuning(question: Question) -> str | None:
    """The end of a /chord line. None if the instrument has no frets."""
    names = {tag.text for tag in question.all(Kind.INSTRUMENT)} - {"piano"}
    if len(names) > 1:
        names.discard("guitar")  # `guitar in drop D`
    if len(names) > 1 or not names <= set(TUNING_NAMES):
        return None
    return f"on {names.pop()}" if names else ""


@rule(
    "name inversion? instrument*",
    allows="notes, note, chord, count, shape, how to play, formula, intervals, chords, analyze, good",
)
def notes_of_chord(question: Question) -> Reading:
    name, inversion, instrument = question.name, question.one(Kind.INVERSION), tuning(question)
    if name.chord is None or instrument is None or (question.has("chords") and not instrument):
        return None
    on_piano = bool(question.all(Kind.INSTRUMENT)) and not instrument
    wants_shapes = not on_piano and (question.has("shape", "how to play") or _asks_for_shapes(question))
    is_chord = inversion or instrument or wants_shapes or question.has("chord", "how to play")
    if name.leans != "chord" and not (is_chord or (name.note and question.has("spell"))):
        return None
    if name.leans == "note" and question.has("note") and not question.has("chord"):
        return None
    if name.leans != "chord" and question.has("chord") and question.named[0].link in ("in", "with"):
        return None  # `what chord is in G`
    if name.pitch and name.pitch.octave < 5 and not question.has("chord", "notes", "spell"):
        return None
    wants_others = question.has("chord") and question.has("fit", "have") and not question.has("notes")
    if wants_others or question.named[0].link == "over":
        return None
    if not (question.cues - {"play", "have", "fit"} or question.asks or question.stands_alone or inversion):
        return None
    if question.has("good") and not wants_shapes:
        return None
    if name.rival:
        return Choice((question.line("/chord", name.chord), question.line("/chord", name.rival)))
    instrument = instrument or ("on guitar" if wants_shapes else "")
    line = question.line("/chord", symbol(question), _INVERSIONS[inversion.number] if inversion else "", instrument)
    if instrument and not question.has("notes"):
        return Redirect(line, fact("Shapes", "{} {}: {}", "Shapes" if inversion else name.chord, instrument))
    if inversion and inversion.number < len(name.chord.notes):
        turned = replace(name.chord, bass=name.chord.notes[inversion.number])
        return Redirect(line, saying("{} from the bass up: {}", turned, turned.notes_from_bass))
    if question.has("formula", "intervals"):
        return Redirect(line, fact("Degrees", "Degrees of {}: {}", name.chord))
    return Redirect(line)


def _asks_for_shapes(question: Question) -> bool:
    cue = question.cue("finger")
    return cue is not None and any(word in question.typed(cue).lower() for word in ("shape", "finger"))


@rule("quality", "chord, notes|formula|intervals|spell|count")
def shape_of_chord(question: Question) -> Reading:
    """With no root, it is shown on C."""
    intervals = suffix_intervals(question.all(Kind.QUALITY)[0].text)
    if intervals is None:
        return None
    chord = Chord(Note("C"), intervals, Note("C"))
    return Redirect(question.line("/chord", chord), fact("Degrees", "Its degrees are {}"))


@rule("name ordinal?", allows="chord, note, root, bass")
def member_of_chord(question: Question) -> Reading:
    """`the 3rd of B7`, `the root of D/F#`."""
    chord, place = question.name.chord, question.one(Kind.ORDINAL)
    if chord is None or (place is not None) + question.has("root") + question.has("bass") != 1:
        return None
    line = question.line("/chord", symbol(question))
    if place is None:
        part, note = ("root", chord.root) if question.has("root") else ("bass", chord.bass)
        return Redirect(line, saying("The {} of {} is {}", part, chord, note))
    member = chord.member(place.number)
    if question.name.leans != "chord" or member is None or (question.has("note") and place.number < 5):
        return None
    return Redirect(line, saying("The {} of {} is {}", ordinal(place.number), chord, chord.root + member))


@rule("name2", allows="chord, note")
def note_in_chord(question: Question) -> Reading:
    """`is there a Bb in a C7 chord`, `does Dmaj7 have a C#`."""
    member, whole = member_and_whole(question)
    if not (question.is_yes_or_no and member and member.note and whole and whole.chord) or member.said:
        return None
    # `is F in Am` may be about the key.
    if whole.key and whole.said != "chord":
        return None
    template = "{} is in {}" if member.note in whole.chord.notes_from_bass else "{} is not in {}"
    return Redirect(question.line("/chord", whole.chord), saying(template, member.note, whole.chord))


@rule("name", "substitute", "chord, notes, good")
def substitute(question: Question) -> Reading:
    name = question.name
    dominant = suffix_intervals("7")
    chord = Chord(name.root, dominant, name.root) if dominant and not name.suffix else name.chord
    other = chord and tritone_substitute(chord)
    if chord is None or other is None:
        return None
    lead = saying("The tritone substitute of {} is {} ({})", chord, other, other.notes)
    return Redirect(question.line("/chord", chord), lead)


@rule("name", "enharmonic", "chord, same, spell")
def enharmonic_of_chord(question: Question) -> Reading:
    chord = question.name.chord
    if chord is None or question.name.leans != "chord" or not chord.root.alter:
        return None
    return Redirect(question.line("/chord", chord), saying("{} sounds the same as {}", chord, enharmonic(chord)))


@rule("name", "key|keys", "chord")
def keys_of_chord(question: Question) -> Reading:
    chord = question.name.chord
    if chord is None or question.name.leans != "chord":
        return None
    return Redirect(question.line("/chord", chord), fact("Keys", "{} is {}", chord))


@rule("name", "invert", "chord")
def inversion_of_chord(question: Question) -> Reading:
    chord = question.name.chord
    if chord is None or not chord.inversion:
        return None
    return Redirect(question.line("/chord", chord), saying("{} is in {}", chord, _INVERSIONS[min(chord.inversion, 3)]))


@rule("name2", "bass", "chord, notes")
def chord_over_bass(question: Question) -> Reading:
    """`C major with E in the bass`."""
    chord, bass = question.names[0].chord, question.names[1].note
    if chord is None or bass is None or question.named[1].link != "with":
        return None
    return Redirect(question.line("/chord", replace(chord, bass=bass)))


@rule("name… instrument?", allows="chord, notes, note, bass, root, invert, major or minor, major, minor, or, up, sound")
def chord_of_notes(question: Question) -> Reading:
    tags = question.named
    if question.has("bass") and (bass := _bass_among(question)):
        tags = [bass, *(tag for tag in tags if tag.text != bass.text)]
    elif question.has("bass") or not question.is_list(tags):
        return None
    notes = notes_of(tags)
    if notes is None or (len(notes) < 3 and not question.has("chord")) or tuning(question) is None:
        return None
    if question.cues == {"play"} and not question.asks:
        return None
    line = question.line("/chord", notes)
    if question.has("chord", "bass", "root", "invert", "major or minor") or (len(notes) < 6 and question.has("notes")):
        return Redirect(line)
    if not (question.asks or question.cues or question.stands_alone):
        return None
    roots = [name.root for name in question.names]
    if len(set(roots)) > 5:
        return Redirect(question.line("/scale", notes))
    if question.name.pitch or stacks_in_thirds(roots):
        return Redirect(line)
    return Choice((line, question.line("/analyze", notes), question.line("/scale with", notes)))


@rule("name…", allows="chord")
def guess_at_a_chord(question: Question) -> Reading:
    """`is C Eb G a major chord` and `is D F A minor`, where the last name is partly a guess."""
    *notes, last = question.names
    if not question.is_yes_or_no or len(notes) < 2 or not all(name.note for name in notes):
        return None
    if last.suffix not in ("major", "minor", "diminished", "augmented") or not question.is_list(question.named):
        return None
    roots = [name.root for name in notes]
    is_guess = len(roots) > 2 and (last.root in roots or question.typed(question.named[-1]).startswith("a "))
    return Redirect(question.line("/chord", tuple(roots if is_guess else [*roots, last.root])))


def stacks_in_thirds(notes: list[Note]) -> bool:
    steps = {note.step for note in notes}
    is_stack = any(steps == {(root + 2 * place) % 7 for place in range(len(steps))} for root in steps)
    return is_stack and len(steps) == len(set(notes))


def _bass_among(question: Question) -> Tag | None:
    cue = question.cue("bass")
    assert cue is not None
    before = [tag for tag in question.named if tag.end == cue.start]
    after = [tag for tag in question.named if tag.start >= cue.end]
    return before[0] if before else after[0] if len(after) == 1 else None


@rule("code? number* capo? instrument*", allows="chord, shape, notes, midi, sound, concert")
def chord_of_frets(question: Question) -> Reading:
    marks = [tag for tag in question.things if tag.kind in (Kind.CODE, Kind.NUMBER)]
    text, instrument, capo = " ".join(tag.text for tag in marks), tuning(question), question.one(Kind.CAPO)
    if not marks or instrument is None or marks[-1].end - marks[0].start != len(marks):
        return None
    if len(marks) > 2 and all(tag.number >= _LOWEST_MIDI for tag in marks):
        return Redirect(f"/chord {text}") if question.has("chord", "midi") and not capo else None
    strings = len(fret_marks(text) or ())
    is_plain = "x" in text or (strings == 6 and "0" in text and (question.asks or question.has("name")))
    if strings < 4 or question.has("midi") or not (is_plain or instrument or question.has("chord", "shape")):
        return None
    if len(marks) > 1 and strings < 6 and not (instrument or question.has("shape")):
        return None
    return Redirect(question.line("/chord", text, instrument, f"capo {capo.number}" if capo else ""))


RULES = (
    notes_of_chord,
    shape_of_chord,
    member_of_chord,
    note_in_chord,
    substitute,
    enharmonic_of_chord,
    keys_of_chord,
    inversion_of_chord,
    chord_over_bass,
    chord_of_notes,
    guess_at_a_chord,
    chord_of_frets,
)
