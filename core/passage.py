"""Short music with its octaves and rhythm settled: what is engraved, played and checked."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from core.pitch.pitch import Pitch
from core.text import Text
from core.tonal.key import Key

Clef = Literal["treble", "alto", "tenor", "bass"]


@dataclass(frozen=True, slots=True)
class Event:
    """A note, a chord or, with no pitches, a rest."""

    pitches: tuple[Pitch, ...]
    quarters: Fraction = Fraction(1)
    above: Text = ""
    below: Text = ""
    marked: bool = False  # drawn so that it stands out, as a fault is


@dataclass(frozen=True, slots=True)
class Voice:
    events: tuple[Event, ...]
    staff: int = 0  # counted from the top; of two voices on one staff, the first has its stems up


@dataclass(frozen=True, slots=True)
class Passage:
    voices: tuple[Voice, ...]
    key: Key | None = None  # None draws no signature
    metre: tuple[int, int] | None = None  # None draws no time signature
    pickup: Fraction = Fraction(0)  # quarters before the first full bar
    clefs: tuple[Clef, ...] = ()  # one for each staff; empty lets the range decide
    tempo: int = 100  # quarters a minute
    first_bar: int | None = None  # the number of the first full bar, if bars are to be numbered
