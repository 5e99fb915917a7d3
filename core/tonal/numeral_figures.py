"""What follows the Roman part of a numeral: its quality mark, its figure and any changes to the stack of thirds."""

from functools import lru_cache
from typing import NamedTuple

from core.pitch.interval import A5, M2, M3, M7, M9, M13, P1, P4, P5, P11, Interval, d5, d7, m3, m7
from core.tonal.chord_types import ALTERED, extensions, stacked

TRIAD_FIGURES = ("", "6", "64")
SEVENTH_FIGURES = ("7", "65", "43", "42")
INVERSION_LETTERS = "abcd"


class Change(NamedTuple):
    """`sus4`, `add9`, `no5` or, with no word, an alteration such as `b9`."""

    word: str
    interval: Interval


# What `alt` stands for, as in a chord symbol.
ALTERED_CHANGES = (*(Change("", interval) for interval in ALTERED[3:]), Change("no", P5))


class Figures(NamedTuple):
    mark: str  # °, ø or +
    major_seventh: bool
    figure: str
    changes: tuple[Change, ...]
    inversion: int | None  # None when the bass is not the root, third, fifth or seventh


def stack(lower: bool, mark: str, seventh: Interval | None, top: int = 7) -> list[Interval]:
    """The chord before any change."""
    intervals = [P1, m3 if lower else M3, A5 if mark == "+" else d5 if mark else P5]
    if seventh:
        intervals.append(seventh)
    return [*intervals, *extensions(top, intervals[1])]


def changed(intervals: list[Interval], changes: list[Change] | tuple[Change, ...]) -> tuple[Interval, ...]:
    gone = {2 if word == "sus" else interval.steps for word, interval in changes if word != "add"}
    kept = {interval for interval in intervals if interval.steps not in gone}
    return stacked(kept | {interval for word, interval in changes if word != "no"})


@lru_cache(maxsize=2048)
def figures_of(intervals: tuple[Interval, ...], bass: Interval, extend: bool = True) -> Figures:
    """Without `extend`, a ninth or more is named as an addition to the seventh chord."""
    lower = m3 in intervals and M3 not in intervals
    seventh = next((size for size in (m7, M7) if size in intervals), None)
    mark = ""
    if P5 not in intervals and lower and d5 in intervals:
        mark = "ø" if seventh == m7 else "°"
        seventh = seventh or (d7 if d7 in intervals else None)
    elif P5 not in intervals and M3 in intervals and A5 in intervals:
        mark = "+"
    inversion = _inversion(intervals, bass, seventh)
    top = _top(intervals) if seventh and extend and not inversion else 7
    figure = str(top) if top > 7 else (SEVENTH_FIGURES if seventh else TRIAD_FIGURES)[inversion or 0]
    changes = _changes(stack(lower, mark, seventh, top), intervals, seventh is not None)
    return Figures(mark, seventh == M7, figure, changes, inversion)


def _inversion(intervals: tuple[Interval, ...], bass: Interval, seventh: Interval | None) -> int | None:
    if bass == P1:
        return 0
    alone = [interval for interval in intervals if interval.steps == bass.steps] == [bass]
    # Figures describe a stack of thirds, so a chord with no third names its bass instead.
    if alone and (m3 in intervals or M3 in intervals) and (bass.steps in (2, 4) or bass == seventh):
        return bass.steps // 2
    return None


def _top(intervals: tuple[Interval, ...]) -> int:
    if not any(interval.steps == 8 for interval in intervals):
        return 7
    return next((size.number for size in (M13, P11, M9) if size in intervals), 7)


def _changes(implied: list[Interval], intervals: tuple[Interval, ...], has_seventh: bool) -> tuple[Change, ...]:
    extra = [interval for interval in intervals if interval not in implied]
    missing = {interval.steps: interval for interval in implied if interval not in intervals}
    suspension = next((size for size in (P4, M2) if size in extra), None) if 2 in missing else None
    changes = []
    if suspension:
        changes.append(Change("sus", suspension))
        extra.remove(suspension)
        del missing[2]
    kept = {interval.steps for interval in implied if interval in intervals}
    for interval in extra:
        alterable = interval.steps == 4 or (has_seventh and interval.steps in (8, 10, 12))
        replaces = alterable and interval.alter != 0 and interval.steps not in kept
        changes.append(Change("" if replaces else "add", interval))
        if replaces:
            missing.pop(interval.steps, None)
    return (*changes, *(Change("no", Interval.of_degree(steps + 1)) for steps in missing))
