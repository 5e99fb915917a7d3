"""A key's own chords, its neighbours, and the chords that two keys share."""

from dataclasses import dataclass
from functools import cache

from core.pitch.note import Note
from core.tonal.chord import Chord
from core.tonal.key import Key, Mode
from core.tonal.modes import MAJOR, MINOR, MODES
from core.tonal.numeral import Numeral
from core.tonal.numeral_naming import plain_numeral
from core.tonal.scale import Scale, ScaleType
from core.tonal.scale_chords import stacked_chords
from core.tonal.scale_types import HARMONIC_MINOR

MOST_IN_A_SIGNATURE = 7
_ENHARMONIC_FIFTHS = 12


@dataclass(frozen=True, slots=True)
class KeyChord:
    chord: Chord
    numeral: Numeral


@dataclass(frozen=True, slots=True)
class Pivot:
    chord: Chord
    before: Numeral
    after: Numeral


def scale_of(key: Key) -> Scale:
    return Scale(key.tonic, {Mode.MAJOR: MAJOR, Mode.MINOR: MINOR}.get(key.mode) or MODES[key.mode.value])


def diatonic_chords(key: Key, size: int = 3) -> tuple[KeyChord, ...]:
    """Triads, or sevenths if `size` is 4, on the notes of the signature."""
    return _chords(key, scale_of(key).type, size)


def leading_tone_chords(key: Key, size: int = 3) -> tuple[KeyChord, ...]:
    """V and vii°, which a minor key takes from harmonic minor. Other modes have none."""
    return _chords(key, HARMONIC_MINOR, size)[4::2] if key.mode is Mode.MINOR else ()


def close_keys(key: Key) -> tuple[Key, ...]:
    """The major and minor keys whose signature differs by at most one accidental, in the order of their degrees."""
    near = [Key.of_fifths(key.fifths + shift, mode) for shift in (-1, 0, 1) for mode in (Mode.MAJOR, Mode.MINOR)]
    others = [other for other in near if other != key]
    return tuple(sorted(others, key=lambda other: (other.tonic.step - key.tonic.step) % 7))


def respelled_near(key: Key, fifths: int = 0) -> Key:
    """The key that sounds the same, with the signature nearest to `fifths`."""
    turns = min((0, -1, 1, -2, 2, -3, 3), key=lambda turn: abs(key.fifths + _ENHARMONIC_FIFTHS * turn - fifths))
    return Key.of_fifths(key.fifths + _ENHARMONIC_FIFTHS * turns, key.mode)


def enharmonic_key(key: Key) -> Key | None:
    """The same sounds under another signature of at most seven sharps or flats."""
    if abs(key.fifths) > MOST_IN_A_SIGNATURE:
        return respelled_near(key)
    other = key.fifths - _ENHARMONIC_FIFTHS * (1 if key.fifths > 0 else -1)
    return Key.of_fifths(other, key.mode) if abs(other) <= MOST_IN_A_SIGNATURE else None


def key_triads(key: Key) -> tuple[KeyChord, ...]:
    return diatonic_chords(key) + leading_tone_chords(key)


def pivot_chords(start: Key, goal: Key) -> tuple[Pivot, ...]:
    """The triads that are spelled alike in both keys, in the order of the first key's degrees."""
    in_goal = {entry.chord: entry.numeral for entry in key_triads(goal)}
    return tuple(
        [Pivot(entry.chord, entry.numeral, after) for entry in key_triads(start) if (after := in_goal.get(entry.chord))]
    )


def borrowed_pivots(start: Key, goal: Key) -> tuple[Pivot, ...]:
    """Triads that belong to one key, and that the other can borrow from its parallel key."""
    chords = [pivot.chord for pair in ((start.parallel, goal), (start, goal.parallel)) for pivot in pivot_chords(*pair)]
    return tuple(
        Pivot(chord, plain_numeral(chord, start), plain_numeral(chord, goal)) for chord in dict.fromkeys(chords)
    )


def smoothest_pivot(pivots: tuple[Pivot, ...]) -> Pivot | None:
    """One that leads on to the new key's dominant: its ii, or else its IV or vi."""
    return next((pivot for degree in (2, 4, 6) for pivot in pivots if pivot.after.root.number == degree), None)


def common_notes(start: Key, goal: Key) -> tuple[Note, ...]:
    """By sound, spelled as in the first key."""
    pcs = {note.pc for note in goal.notes}
    return tuple([note for note in start.notes if note.pc in pcs])


def _chords(key: Key, kind: ScaleType, size: int) -> tuple[KeyChord, ...]:
    chords = stacked_chords(Scale(key.tonic, kind).notes, kind, size)
    return tuple(map(KeyChord, chords, _numerals(key.mode, kind, size)))


@cache
def _numerals(mode: Mode, kind: ScaleType, size: int) -> tuple[Numeral, ...]:
    """Numerals are the same on every tonic."""
    key = Key(Note("C"), mode)
    return tuple(plain_numeral(chord, key) for chord in stacked_chords(Scale(key.tonic, kind).notes, kind, size))
