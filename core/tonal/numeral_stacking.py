"""The chord that a harmony class finds in some notes: the stack of thirds that their spelling makes."""

from collections.abc import Sequence
from functools import cache

from core.pitch.interval import P5, Interval, degrees
from core.pitch.note import Note
from core.tonal.chord import Chord
from core.tonal.chord_types import TRIADS
from core.tonal.numeral import AUGMENTED_SIXTHS

_SEVENTHS = ("1 3 5 b7", "1 3 5 7", "1 b3 5 b7", "1 b3 5 7", "1 b3 b5 b7", "1 b3 b5 bb7", "1 3 #5 b7", "1 3 #5 7")
_NINTHS = ("1 3 5 b7 9", "1 3 5 b7 b9")


def stacked_in_thirds(notes: Sequence[Note]) -> Chord | None:
    """The first note is the bass. `F A C D` is a seventh chord on D here, never F6. An omitted fifth is restored."""
    bass = notes[0].fifths
    found = _stacks().get(frozenset([note.fifths - bass for note in notes]))
    return Chord(Note.of_fifths(bass + found[0]), found[1], notes[0]) if found else None


@cache
def _stacks() -> dict[frozenset[int], tuple[int, tuple[Interval, ...]]]:
    """From the notes' places on the line of fifths, counted from the bass, to the root's place and the intervals."""
    shapes = [*TRIADS.values(), *map(degrees, _SEVENTHS + _NINTHS), *(shape for _, shape in AUGMENTED_SIXTHS.values())]
    return {
        frozenset(member.fifths - bass.fifths for member in sounded): (-bass.fifths, shape)
        for shape in shapes
        for sounded in (shape, [member for member in shape if member != P5])
        for bass in sounded[:4]
        if bass.steps < 7
    }
