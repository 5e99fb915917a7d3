"""A scale: spelled intervals above a tonic."""

from dataclasses import dataclass, field
from itertools import pairwise

from core.conventions import Conventions
from core.pitch.accidental import accidental
from core.pitch.interval import P8, Interval
from core.pitch.note import Note
from core.text import Written


@dataclass(frozen=True, slots=True)
class ScaleType(Written):
    """A scale with no tonic yet, such as harmonic minor."""

    name: str
    intervals: tuple[Interval, ...]
    parent: "ScaleType | None" = field(default=None, compare=False, repr=False)
    degree: int = field(default=1, compare=False)  # the parent's degree on which it starts
    aliases: tuple[str, ...] = field(default=(), compare=False)

    @property
    def steps(self) -> tuple[int, ...]:
        """Semitones from each note to the next, up to the octave."""
        return tuple([high.semitones - low.semitones for low, high in pairwise((*self.intervals, P8))])

    @property
    def pcs(self) -> frozenset[int]:
        """With the tonic as 0."""
        return frozenset([interval.semitones % 12 for interval in self.intervals])

    @property
    def uses_each_letter(self) -> bool:
        return [interval.steps for interval in self.intervals] == [0, 1, 2, 3, 4, 5, 6]

    def mode(self, degree: int, name: str, *aliases: str) -> "ScaleType":
        """The same notes, begun on another degree."""
        start = self.intervals[degree - 1]
        turned = self.intervals[degree - 1 :] + self.intervals[: degree - 1]
        return ScaleType(name, tuple([(interval - start).simple for interval in turned]), self, degree, aliases)

    def written(self, conventions: Conventions) -> str:
        if conventions.accidentals == "letters":
            return self.name
        words = self.name.split()
        for place, word in enumerate(words):
            if (number := word.lstrip("#b")).isdigit():
                words[place] = accidental(word.count("#") - word.count("b"), conventions) + number
        return " ".join(words)


@dataclass(frozen=True, slots=True)
class Scale(Written):
    tonic: Note
    type: ScaleType

    @property
    def notes(self) -> tuple[Note, ...]:
        """Rising, without the octave. This is the strict spelling, which may not be writable."""
        tonic = self.tonic
        return tuple([tonic + interval for interval in self.type.intervals])

    @property
    def pcs(self) -> frozenset[int]:
        tonic = self.tonic.pc
        return frozenset([(tonic + interval.semitones) % 12 for interval in self.type.intervals])

    @property
    def parent(self) -> "Scale | None":
        """The scale of which this is a mode."""
        parent = self.type.parent
        return parent and Scale(self.tonic - parent.intervals[self.type.degree - 1], parent)

    def written(self, conventions: Conventions) -> str:
        return f"{self.tonic.written(conventions)} {self.type.written(conventions)}"
