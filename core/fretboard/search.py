"""Playable shapes for a chord, found by search. The easy, full ones near the nut come first: those are the familiar."""

from collections.abc import Iterator
from itertools import pairwise

from core.fretboard.shape import Frets, Shape, fingered, sounding
from core.fretboard.tuning import Tuning
from core.pitch.interval import P1, P5
from core.tonal.chord import Chord
from core.tonal.chord_suffix import ALTERED
from core.tonal.chord_usage import optional_tones

REACH = 3  # frets between the first finger and the last
HIGHEST_POSITION = 12


def find_shapes(chord: Chord, tuning: Tuning, limit: int = 6) -> tuple[Shape, ...]:
    """Empty if the chord cannot be played. A shape that is only part of a better one is left out."""
    needed, pcs = _needed(chord, len(tuning.strings)), chord.pcs
    bass = chord.bass.pc if tuning.has_bass else None
    ranked = []
    for frets in _fret_choices(tuning, pcs, needed, bass):
        heights = sounding(frets, tuning)
        heard = {midi % 12 for midi in heights}
        if chord.intervals == ALTERED and heard <= needed:
            continue
        if (bass is None or min(heights) % 12 == bass) and (shape := fingered(frets)):
            cost = _effort(shape) + _thinness(frets, tuning) + 0.6 * len(pcs - heard)
            if min(heights) % 12 != chord.bass.pc and chord.bass != chord.root:
                cost += 4
            ranked.append((cost + 0.5 * (len(heights) - len(set(heights))) * tuning.has_bass, shape))
    ranked.sort(key=lambda pair: pair[0])
    shapes: list[Shape] = []
    for _, shape in ranked:
        if len(shapes) < limit and not any(_is_variant(shape.frets, better.frets) for better in shapes):
            shapes.append(shape)
    return tuple(shapes)


def _needed(chord: Chord, strings: int) -> set[int]:
    """With too few strings, the plain fifth goes, and then the root, which another player will have."""
    tones = [tone for tone in chord.intervals if tone not in optional_tones(chord)]
    slash = set() if chord.bass == chord.root else {chord.bass.pc}
    for spare in (P5, P1):
        if len({(chord.root + tone).pc for tone in tones} | slash) > strings and spare in tones:
            tones.remove(spare)
    return {(chord.root + tone).pc for tone in tones} | slash


def _fret_choices(tuning: Tuning, pcs: frozenset[int], needed: set[int], bass: int | None) -> Iterator[Frets]:
    opens = [string.midi for string in tuning.strings]
    fewest = min(len(pcs), 3)

    def extend(frets: Frets, lacking: set[int], position: int, played: int, gaps: int) -> Iterator[Frets]:
        string = len(frets)
        if len(lacking) > len(opens) - string:
            return
        if string == len(opens):
            # A shape belongs to the position of its lowest finger, so that each is found once.
            if played >= fewest and (position in frets or (position == 1 and not any(frets))):
                yield frets
            return
        yield from extend((*frets, None), lacking, position, played, gaps)
        gaps += bool(played and frets[-1] is None)
        if gaps > 1 or (played and frets[-2:] == (None, None)):
            return
        for fret in (0, *range(position, position + REACH + 1)):
            pc = (opens[string] + fret) % 12
            if pc in pcs and (played or bass in (None, pc)):
                yield from extend((*frets, fret), lacking - {pc}, position, played + 1, gaps)

    for position in range(1, HIGHEST_POSITION + 1):
        yield from extend((), needed, position, 0, 0)


def _effort(shape: Shape) -> float:
    frets = shape.frets
    stops = [fret for fret in frets if fret]
    if not stops:
        return 0.0
    lowest, highest = min(stops), max(stops)
    span, fingers = highest - lowest, len(set(shape.fingers) - {0})
    cost = 0.3 * highest + 0.15 * lowest + 0.3 * fingers + (0.0, 0.1, 0.3, 1.8)[span] + 0.3 * len(shape.barres)
    if 0 in frets:
        # Open strings belong to the first three frets, and are hard to leave clear under a spread hand.
        held = [string for string, fret in enumerate(frets) if fret]
        arched = 0 in frets[held[0] : held[-1]]
        cost += (0.0 if highest <= 3 else 1.5 if highest == 4 else 3.0) + 2.5 * (arched and span > 1 and fingers > 3)
    # Fingers slope one way: a low fret between two much higher ones twists the hand.
    index_flat = bool(shape.barres) and shape.barres[0].fret == lowest
    falls = [before - after for before, after in pairwise(stops)]
    if not index_flat and any(fall > 1 and min(falls[n:]) < -1 for n, fall in enumerate(falls)):
        cost += 2.0
    if index_flat and any(fret and fret - lowest > 1 for fret in frets[: max(shape.barres[0].first - 2, 0)]):
        cost += 1.5
    return cost


def _thinness(frets: Frets, tuning: Tuning) -> float:
    """A strum can start late, but a string that is damped at the top or in the middle takes skill."""
    played = [string for string, fret in enumerate(frets) if fret is not None]
    below, above = played[0], len(frets) - 1 - played[-1]
    inside = len(frets) - len(played) - below - above
    if not tuning.has_bass:
        return 4.0 * (below + above + inside)
    return 0.9 * below + 1.0 * max(below - 2, 0) + 1.9 * above + 2.4 * inside + 0.8 * (below == 2 and 0 not in frets)


def _is_variant(frets: Frets, better: Frets) -> bool:
    return all(fret is None or fret == other for fret, other in zip(frets, better, strict=True))
