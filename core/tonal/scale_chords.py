"""The chords that stand on a scale's degrees."""

from functools import lru_cache

from core.pitch.interval import Interval, degrees
from core.pitch.note import Note
from core.tonal.chord import Chord
from core.tonal.scale import ScaleType

_TRIADS = tuple(map(degrees, ("1 3 5", "1 b3 5", "1 b3 b5", "1 3 #5")))

Shape = tuple[Interval, ...]


def stacked_chords(notes: tuple[Note, ...], kind: ScaleType, size: int) -> tuple[Chord, ...]:
    """Every other note of a seven-note scale, from each degree: triads if `size` is 3, sevenths if it is 4."""
    return tuple([Chord(root, shape, root) for root, shape in zip(notes, _stacks(kind, size), strict=True)])


def is_stack_of_thirds(chord: Chord) -> bool:
    """False where a step of the stack is a diminished or augmented third, so that no usual symbol fits."""
    return _is_tertian(tuple([interval.semitones for interval in chord.intervals]))


def triads_within(notes: tuple[Note, ...], kind: ScaleType) -> tuple[Chord, ...]:
    """The triads that a scale holds, by sound. It serves for scales in which every other note is not a third."""
    return tuple([Chord(notes[place], shape, notes[place]) for place, shape in _held_triads(kind)])


@lru_cache(maxsize=256)
def _is_tertian(semitones: tuple[int, ...]) -> bool:
    return all(semitones[place] - semitones[place - 1] in (3, 4) for place in range(1, len(semitones)))


@lru_cache(maxsize=256)
def _stacks(kind: ScaleType, size: int) -> tuple[Shape, ...]:
    steps = kind.intervals
    return tuple(
        tuple((steps[(root + 2 * third) % 7] - steps[root]).simple for third in range(size)) for root in range(7)
    )


@lru_cache(maxsize=256)
def _held_triads(kind: ScaleType) -> tuple[tuple[int, Shape], ...]:
    held: list[tuple[int, Shape]] = []
    for place, root in enumerate(kind.intervals):
        shapes = [shape for shape in _TRIADS if all((root + tone).semitones % 12 in kind.pcs for tone in shape)]
        # Diminished and augmented triads are shown only where there is no major or minor one.
        held += [(place, shape) for shape in [shape for shape in shapes if shape in _TRIADS[:2]] or shapes]
    return tuple(held)
