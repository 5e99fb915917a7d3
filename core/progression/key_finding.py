"""Ranks the 24 keys for a row of chords: each clue gives points to each key, and the points become chances."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import exp
from operator import itemgetter, mul

from core.pitch.spelling import spellings
from core.progression.evidence import Clue, clues_in, rows_for, sound_of
from core.progression.repeats import once_each
from core.progression.weights import WEIGHTS
from core.tonal.chord import Chord
from core.tonal.key import Key, Mode

FAIR = 1 / 3  # a key with this share of the first one's chance is a fair reading too

# For a clue on each pitch class, which of its weights applies in each key.
_COLUMNS = [itemgetter(*[(pc - number) % 12 + 12 * (number // 12) for number in range(24)]) for pc in range(12)]


@dataclass(frozen=True, slots=True)
class Candidate:
    key: Key
    chance: float


@dataclass(frozen=True, slots=True)
class Ranking:
    candidates: tuple[Candidate, ...]  # the likeliest first
    clues: tuple[Clue, ...]

    @property
    def best(self) -> Key:
        return self.candidates[0].key

    @property
    def fair(self) -> tuple[Candidate, ...]:
        return tuple(other for other in self.candidates[:3] if other.chance >= FAIR * self.candidates[0].chance)


def rank_keys(chords: Sequence[Chord], most: int = 5) -> Ranking:
    """There must be at least one chord. Each key is spelled as the chords are."""
    clues = clues_in(once_each(sound_of, chords))
    amounts = [clue.amount for clue in clues]
    by_key = zip(*[_points_by_key(clue.name, clue.pc) for clue in clues], strict=True)
    scores = [sum(map(mul, amounts, weights)) for weights in by_key]
    highest = max(scores)
    odds = [exp(score - highest) for score in scores]
    total = sum(odds)
    order = sorted(range(24), key=odds.__getitem__, reverse=True)[:most]
    return Ranking(tuple(Candidate(spelled_key(n, chords), odds[n] / total) for n in order), tuple(clues))


def find_key(chords: Sequence[Chord]) -> Key:
    return rank_keys(chords, 1).best


def leads_of(clues: Sequence[Clue], key: Key, other: Key) -> list[float]:
    """How many more points each clue gives to `key` than to `other`. One point makes a key e times as likely."""
    first, second = number_of(key), number_of(other)
    rows = [_points_by_key(clue.name, clue.pc) for clue in clues]
    return [clue.amount * (row[first] - row[second]) for clue, row in zip(clues, rows, strict=True)]


def number_of(key: Key) -> int:
    """0 to 11 for the major keys by pitch class, and 12 to 23 for the minor."""
    return key.tonic.pc + 12 * key.mode.is_minor


def spelled_key(number: int, chords: Sequence[Chord]) -> Key:
    """The spelling that has most of the chords' roots in it, among those that have a signature."""
    keys = _usable_keys(number)
    if len(keys) == 1:
        return keys[0]
    roots = [chord.root.fifths for chord in chords]
    return max(keys, key=lambda key: (sum(map(range(key.fifths - 1, key.fifths + 6).count, roots)), -abs(key.fifths)))


@cache
def _usable_keys(number: int) -> tuple[Key, ...]:
    keys = (Key(tonic, Mode.MINOR if number >= 12 else Mode.MAJOR) for tonic in spellings(number % 12))
    return tuple(key for key in keys if abs(key.fifths) <= 7)


@cache
def _rows() -> dict[str, str]:
    return dict(line.split(":") for line in WEIGHTS.splitlines())


@cache
def _points_by_key(name: str, pc: int) -> tuple[float, ...]:
    return tuple(_COLUMNS[pc](_weights(name)))


@cache
def _weights(name: str) -> list[float]:
    """A clue that was too rare to fit counts for nothing."""
    rows = [map(int, _rows().get(row, "0 " * 24).split()) for row in rows_for(name)]
    return [sum(column) / 100 for column in zip(*rows, strict=True)]
