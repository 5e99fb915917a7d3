"""The Roman part of a numeral: which note a degree and its sign mean, and which sign a note needs."""

from functools import cache

from core.pitch.interval import M7, P1, Interval
from core.tonal.key import Mode

ROMANS = ("I", "II", "III", "IV", "V", "VI", "VII")


def roman(step: int, lower: bool) -> str:
    return ROMANS[step].lower() if lower else ROMANS[step]


def signed_root(step: int, sign: int, mode: Mode, lower: bool, diminished: bool) -> Interval:
    """The root above the tonic.

    A sign that only restates the mode changes nothing: `bVII` in minor and `#iv` in lydian are the key's own degrees.
    With no sign, `vi` and `vii` in minor are on the raised degrees, and `vii°` is on the leading tone in every mode.
    """
    own = mode.intervals[step].alter
    if sign:
        return Interval.of_degree(step + 1, sign + (max(own, 0) if sign < 0 else min(own, 0)))
    raised = (lower and mode is Mode.MINOR and step >= 5) or (diminished and step == 6)
    return Interval.of_degree(step + 1, 0 if raised else own)


def sign_of(root: Interval, mode: Mode, lower: bool, diminished: bool, flats: bool) -> int:
    """The reverse of `signed_root`. With `flats`, the third, sixth and seventh of a minor key show their flat."""
    alter, own = root.alter, mode.intervals[root.steps].alter
    unsigned = signed_root(root.steps, 0, mode, lower, diminished).alter
    if alter == unsigned and (alter == 0 or (not flats and mode.is_minor and root.steps in (2, 5, 6))):
        return 0
    if alter == 0:
        return -unsigned
    return alter - (max(own, 0) if alter < 0 else min(own, 0))


@cache
def own_chord(step: int, mode: Mode, size: int, leading_tone: bool = True) -> tuple[Interval, tuple[Interval, ...]]:
    """The root and intervals of the key's own chord of `size` notes. In minor, V and vii° have the leading tone."""
    scale = list(mode.intervals)
    if leading_tone and mode is Mode.MINOR and step in (4, 6):
        scale[6] = M7
    root = scale[step]
    return root, (P1, *((scale[(step + skip) % 7] - root).simple for skip in range(2, 2 * size, 2)))
