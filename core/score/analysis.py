"""From a score to its keys and numerals."""

from collections import defaultdict
from fractions import Fraction

from core.pitch.pitch import Pitch
from core.progression.key_finding import find_key
from core.score.model import Score
from core.score.segment import Segment
from core.tonal.chord import Chord
from core.tonal.chord_naming import name_notes
from core.tonal.numeral_naming import numeral_of


def analyze_score(score: Score) -> tuple[Segment, ...]:
    """Segments that cover the score from 0 to its end, or none if it has no notes."""
    struck: defaultdict[Fraction, list[Pitch]] = defaultdict(list)
    for note in score.notes:
        struck[note.onset].append(note.pitch)
    chords: list[tuple[Fraction, Chord]] = []
    for onset, pitches in struck.items():
        notes = list(dict.fromkeys(pitch.note for pitch in sorted(pitches, key=lambda pitch: pitch.midi)))
        if len(notes) > 2 and (names := name_notes(notes)) and (not chords or chords[-1][1] != names[0].chord):
            chords.append((onset if chords else Fraction(0), names[0].chord))
    if not chords:
        return ()
    key = find_key([chord for _, chord in chords])
    ends = [onset for onset, _ in chords[1:]] + [score.length]
    return tuple(
        Segment(onset, end, key, numeral_of(chord, key), chord, 0.5, 0.5)
        for (onset, chord), end in zip(chords, ends, strict=True)
    )
