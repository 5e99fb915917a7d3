"""The numeral of a triad whose root is given as a pitch class."""

from functools import cache

from core.conventions import DEFAULT, Conventions
from core.pitch.accidental import accidental
from core.pitch.interval import M7, Interval
from core.pitch.note import Note
from core.pitch.spelling import spell
from core.tonal.key import Mode
from core.tonal.numeral_degree import roman

_MARKS = {"dim": "°", "aug": "+"}
# Over C, these spell every note outside the major scale as a flat, and every note outside the minor one as a raising.
_CENTRES = {"major": -0.5, "minor": 1.5}


def roman_numeral(tonic_pc: object, mode: object, root_pc: object, quality: object) -> str | None:
    """`roman_numeral(0, "major", 8, "maj")` is `bVI`. None for bad input; it never raises."""
    if not (isinstance(tonic_pc, int) and isinstance(root_pc, int)) or bool in (type(tonic_pc), type(root_pc)):
        return None
    if not (isinstance(mode, str) and isinstance(quality, str) and mode in ("major", "minor")):
        return None
    if quality not in ("maj", "min", "dim", "aug"):
        return None
    return triad_numeral((root_pc - tonic_pc) % 12, str.__str__(mode), str.__str__(quality))


def root_above_tonic(semitones: int, mode: str) -> Interval:
    return Note("C").up_to(spell(semitones, _CENTRES[mode]))


@cache
def triad_numeral(semitones: int, mode: str, quality: str, conventions: Conventions = DEFAULT) -> str:
    """The sign counts from the key's own scale, except that a minor key's leading tone has none."""
    root = root_above_tonic(semitones, mode)
    sign = 0 if root == M7 else root.semitones - Mode(mode).intervals[root.steps].semitones
    return accidental(sign, conventions) + roman(root.steps, quality in ("min", "dim")) + _MARKS.get(quality, "")
