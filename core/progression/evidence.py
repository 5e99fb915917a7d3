"""What a listener could notice in a row of chords, described without knowing its key.

Each clue hangs on one pitch class. The key finder weighs it by how far that lies above a key's tonic, so the same
progression gets the same answer at every pitch.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from core.pitch.interval import Interval
from core.tonal.chord import Chord

# The corpora hold openings of 8 to 32 chords, cut off anywhere. Anything shorter or longer ends where its writer chose.
SHORTEST_OPENING, LONGEST_OPENING = 8, 32

# Marks a clue that weighs differently among few chords: its own weights are added to those of the unmarked clue.
FEW = "few "

_FAMILIES = {"maj7": "major", "min7": "minor", "min6": "minor", "halfdim": "dim", "aug": "dom", "power": "open"}


class Sound(NamedTuple):
    """A chord as it is heard, without its spelling."""

    root: int
    kind: str
    bass: int
    pcs: frozenset[int]
    family: str  # a broader kind


@dataclass(slots=True)
class Clue:
    topic: str  # notes, chords, opening, ending or moves
    name: str
    pc: int
    amount: float
    places: tuple[int, ...]  # the chords that show it


def sound_of(chord: Chord) -> Sound:
    return _sound(chord.root.pc, chord.bass.pc, tuple([(size.steps, size.semitones) for size in chord.intervals]))


@lru_cache(maxsize=1024)
def _sound(root: int, bass: int, sizes: tuple[tuple[int, int], ...]) -> Sound:
    """Keyed on integers, which hash far faster than a chord does."""
    kind = kind_of(tuple([Interval(*size) for size in sizes]))
    pcs = frozenset([(root + semitones) % 12 for _, semitones in sizes] + [bass])
    return Sound(root, kind, bass, pcs, _FAMILIES.get(kind, kind))


def kind_of(intervals: tuple[Interval, ...]) -> str:
    sizes = {interval.steps + 1: interval.semitones for interval in intervals}
    third, fifth, seventh = sizes.get(3), sizes.get(5, 7), sizes.get(7)
    if third == 3 and fifth == 6:
        return "halfdim" if seventh == 10 else "dim"
    if third == 3:
        return "min7" if seventh == 10 else "min6" if seventh or 6 in sizes else "minor"
    if third == 4 and seventh == 10:
        return "dom"
    if third == 4:
        return "maj7" if seventh or 6 in sizes else "aug" if fifth == 8 else "major"
    if 4 in sizes or 11 in sizes:
        return "sus"
    return "major" if 2 in sizes or 9 in sizes else "power"


def clues_in(sounds: Sequence[Sound]) -> list[Clue]:
    places = [n for n, sound in enumerate(sounds) if n == 0 or sound != sounds[n - 1]]
    first, last = sounds[0], sounds[-1]
    end = (len(sounds) - 1,)
    few = FEW * (len(places) < SHORTEST_OPENING)
    clues = [
        *_vocabulary(sounds, places, few),
        *_moves(sounds, places),
        *_landmarks(sounds, places),
        Clue("opening", f"{few}first", first.root, 1, (0,)),
        Clue("opening", f"{few}first bass", first.bass, 1, (0,)),
        Clue("opening", f"{few}first {first.kind}", first.root, 1, (0,)),
        Clue("ending", f"last {last.family}", last.root, 1, end),
    ]
    if not SHORTEST_OPENING <= len(sounds) <= LONGEST_OPENING:
        clues.append(Clue("ending", f"final {last.kind}", last.root, 1, end))
        clues.append(Clue("ending", "final", last.root, 1, end))
        if len(places) > 1:
            before = sounds[places[-2]]
            name = f"final {before.family} {(last.root - before.root) % 12} {last.family}"
            clues.append(Clue("ending", name, last.root, 1, end))
    return clues


def _vocabulary(sounds: Sequence[Sound], places: list[int], few: str) -> Iterator[Clue]:
    where: dict[Sound, list[int]] = {}
    for place in places:
        where.setdefault(sounds[place], []).append(place)
    notes, basses = [0.0] * 12, [0.0] * 12
    heard: set[int] = set()
    kinds: dict[tuple[str, int], int] = {}
    for sound, times in where.items():
        share, first = len(times) / len(places), times[0]
        yield Clue("chords", f"share {sound.kind}", sound.root, 2 * share, (first,))
        yield Clue("chords", "share", sound.root, 2 * share, (first,))
        if sound.bass != sound.root:
            yield Clue("chords", f"over {(sound.bass - sound.root) % 12}", sound.root, 2 * share, (first,))
        basses[sound.bass] += share
        for pc in sound.pcs:
            notes[pc] += share
        if first < LONGEST_OPENING:
            heard |= sound.pcs
            kinds.setdefault((sound.kind, sound.root), first)
    for (kind, root), first in kinds.items():
        yield Clue("chords", f"{few}has {kind}", root, 0.5, (first,))
    for pc in range(12):
        if notes[pc]:
            yield Clue("notes", "note", pc, 2 * notes[pc], ())
        if basses[pc]:
            yield Clue("notes", "bass", pc, 2 * basses[pc], ())
        if pc in heard:
            yield Clue("notes", f"{few}has note", pc, 0.7, ())


def _moves(sounds: Sequence[Sound], places: list[int]) -> Iterator[Clue]:
    changes = [place for place in places if place == 0 or sounds[place].root != sounds[place - 1].root]
    found: dict[tuple[str, int], list[tuple[int, ...]]] = {}
    for n, (_, place) in enumerate(pairwise(changes)):
        before, after = sounds[place - 1], sounds[place]
        rise = (after.root - before.root) % 12
        names = [f"rise {rise}", f"move {before.family} {rise} {after.family}"]
        for name in names:
            found.setdefault((name, after.root), []).append((place - 1, place))
        if n and rise == 5:
            approach = (before.root - sounds[changes[n] - 1].root) % 12
            name = f"approach {sounds[changes[n] - 1].family} {approach} to {after.family}"
            found.setdefault((name, after.root), []).append((changes[n] - 1, place - 1, place))
        if n == 0:
            yield Clue("moves", f"start {before.family} {rise} {after.family}", after.root, 0.7, (place - 1, place))
    for (name, pc), times in found.items():
        yield Clue("moves", name, pc, (len(times) / max(len(changes) - 1, 4)) ** 0.5 * 1.3, times[0])


def _landmarks(sounds: Sequence[Sound], places: list[int]) -> Iterator[Clue]:
    """The first few bars usually settle the key, before a tune wanders."""
    opening = places[:LONGEST_OPENING]
    for n, place in enumerate(opening[1:10]):
        yield Clue("chords", f"early {sounds[place].family}", sounds[place].root, 0.8 * 0.8**n, (place,))
    arrivals = [n for n in opening[1:] if _resolves(sounds[n - 1], sounds[n])]
    for n, place in enumerate(arrivals[:4]):
        name = "arrival" if sounds[place].kind == "min7" else f"arrival {sounds[place].family}"
        yield Clue("moves", name, sounds[place].root, 0.6**n, (place - 1, place))
    if restful := [place for place in opening if sounds[place].kind in ("maj7", "min6")]:
        yield Clue("chords", f"rest {sounds[restful[0]].kind}", sounds[restful[0]].root, 1, (restful[0],))
    # Where the opening comes round again, the chord before it is most often a dominant.
    start = [sounds[place].root for place in opening[:3]]
    for n in range(3, len(opening) - 2):
        if [sounds[place].root for place in opening[n : n + 3]] == start:
            turn = sounds[opening[n - 1]]
            yield Clue("moves", f"turn {turn.family}", turn.root, 0.8, (opening[n - 1], opening[n]))
            break
    # Jazz tunes open away from the tonic more often than others do.
    if sum(len(sounds[place].pcs) > 3 for place in opening) > 0.75 * len(opening):
        yield Clue("opening", f"jazz first {sounds[0].family}", sounds[0].root, 1, (0,))


def _resolves(before: Sound, after: Sound) -> bool:
    falls_a_fifth = (after.root - before.root) % 12 == 5
    return falls_a_fifth and before.family in ("dom", "sus") and after.family in ("major", "minor")


def rows_for(name: str) -> tuple[str, ...]:
    """The rows of weights that a clue draws on."""
    return (name, name.removeprefix(FEW)) if name.startswith(FEW) else (name,)
