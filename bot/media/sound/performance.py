"""What is heard, and when. This needs no numpy, so the bot's own process may use it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.media.arrangement import arrange
from bot.subjects import Music, Progression, Run, Stack
from core.passage import Clef, Event, Passage, Voice
from core.pitch.pitch import Pitch

# Silence before the first note, since some players fade in or skip their first moments.
LEAD_IN = 0.08

TEMPO = 80
_QUICK = Fraction(1, 2)
_HELD = Fraction(2)


@dataclass(frozen=True, slots=True)
class Tone:
    """One key of the piano, held from `start` for `seconds`."""

    pitch: Pitch
    start: float
    seconds: float


def as_heard(music: Music, clef: Clef | None = None) -> Passage:
    """The pitches that the staff shows, in a rhythm for listening. A passage already has its own."""
    if isinstance(music, Passage):
        return music
    drawn = arrange(music, clef)
    if isinstance(music, Progression):
        voices = [_timed([event.pitches for event in voice.events], Fraction(3, 2)) for voice in drawn.voices]
        return Passage(tuple(voices), drawn.key, (3, 8), tempo=TEMPO)
    drawn_tones = tones(drawn)
    if isinstance(music, Stack):
        chord = tuple(dict.fromkeys(tone.pitch for tone in drawn_tones))
        chord = tuple(sorted(chord, key=lambda pitch: pitch.midi))
        voice = _timed([*((pitch,) for pitch in chord), chord], _QUICK)
    else:
        voice = _run(music, [tone.pitch for tone in drawn_tones[: len(music.pitches)]])
    return Passage((voice,), drawn.key, tempo=TEMPO)


def tones(passage: Passage) -> tuple[Tone, ...]:
    """In order of time, then of pitch. Times are seconds from the start of the MP3."""
    quarter = 60 / passage.tempo
    found = []
    for voice in passage.voices:
        offset = Fraction(0)
        for event in voice.events:
            start, seconds = LEAD_IN + float(offset) * quarter, float(event.quarters) * quarter
            found += [Tone(pitch, start, seconds) for pitch in event.pitches]
            offset += event.quarters
    return tuple(sorted(found, key=lambda tone: (tone.start, tone.pitch.midi)))


def _run(run: Run, pitches: list[Pitch]) -> Voice:
    singly: list[tuple[Pitch, ...]] = [(pitch,) for pitch in pitches]
    each = Fraction(1) if len(pitches) <= 2 else _QUICK
    return _timed([*singly, tuple(pitches)] if run.then_together else singly, each)


def _timed(chords: list[tuple[Pitch, ...]], each: Fraction) -> Voice:
    """The last is held."""
    events = [Event(chord, each) for chord in chords]
    return Voice((*events[:-1], *(replace(event, quarters=_HELD) for event in events[-1:])))
