"""Voices that cross from one staff to another."""

from collections import Counter
from dataclasses import replace

from core.score.model import Score


def on_home_staves(score: Score) -> Score:
    """Each voice on the staff where most of its notes are. Some programs number each staff's voices from 1, so a
    number that is struck on two staves at once is two voices, and stays where it is."""
    counts = Counter((note.part, note.voice, note.staff) for note in score.notes)
    struck = Counter(place[:3] for place in {(note.part, note.voice, note.onset, note.staff) for note in score.notes})
    shared = {(part, voice) for (part, voice, _), staves in struck.items() if staves > 1}
    homes = {(part, voice): staff for (part, voice, staff), _ in reversed(counts.most_common())}
    notes = [
        note if (note.part, note.voice) in shared else replace(note, staff=homes[note.part, note.voice])
        for note in score.notes
    ]
    return replace(score, notes=tuple(notes))
