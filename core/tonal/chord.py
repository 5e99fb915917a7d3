"""A chord: spelled intervals above a root, and a bass."""

from dataclasses import dataclass, replace

from core.conventions import Conventions
from core.pitch.interval import Interval
from core.pitch.note import Note
from core.text import Written


@dataclass(frozen=True, slots=True)
class Chord(Written):
    """`intervals` run from the root up the stack, so a ninth is `Interval.of_degree(9)`. The bass may be foreign."""

    root: Note
    intervals: tuple[Interval, ...]
    bass: Note

    @property
    def notes(self) -> tuple[Note, ...]:
        return tuple([self.root + interval for interval in self.intervals])

    @property
    def notes_from_bass(self) -> tuple[Note, ...]:
        notes = self.notes
        if self.bass not in notes:
            return (self.bass, *notes)
        start = notes.index(self.bass)
        return notes[start:] + notes[:start]

    @property
    def pcs(self) -> frozenset[int]:
        """The bass included."""
        root = self.root.pc
        return frozenset([(root + interval.semitones) % 12 for interval in self.intervals] + [self.bass.pc])

    def member(self, number: int) -> Interval | None:
        """Its third, fifth, ninth... of whatever quality."""
        return next((interval for interval in self.intervals if interval.steps == number - 1), None)

    def __add__(self, interval: Interval) -> "Chord":
        return replace(self, root=self.root + interval, bass=self.bass + interval)

    def written(self, conventions: Conventions) -> str:
        return " ".join(note.written(conventions) for note in self.notes_from_bass)
