"""How a chord is used: what a player may leave out, the keys that hold it, and what can stand in for it."""

from core.pitch.interval import M3, P1, P5, Interval, m3, m7
from core.pitch.spelling import spell
from core.tonal.chord import Chord
from core.tonal.chord_suffix import ALTERED, M9, M13, P11
from core.tonal.key import Key, Mode

# Where the notes of a key lie on the line of fifths, counted from its tonic.
_MAJOR = frozenset(range(-1, 6))
_NATURAL_MINOR = frozenset(range(-4, 3))
_HARMONIC_MINOR = _NATURAL_MINOR - {-2} | {5}
_MELODIC_MINOR = _HARMONIC_MINOR - {-4} | {3}
_FORMS = {"major": _MAJOR, "natural": _NATURAL_MINOR, "harmonic": _HARMONIC_MINOR, "melodic": _MELODIC_MINOR}


def optional_tones(chord: Chord) -> tuple[Interval, ...]:
    """The tones that can go without changing the chord's name. An altered chord needs any one of its alterations."""
    intervals = chord.intervals
    if intervals == ALTERED:
        return ALTERED[3:]
    if len(intervals) < 4:
        return ()
    optional, figure = [P5], chord.suffix.figure
    if figure == "11":
        optional += [M9, M3]  # The major third clashes with the eleventh.
    elif figure == "13" and M13 in intervals:
        optional += [M9, P11] if m3 in intervals else [M9]
    return tuple([tone for tone in intervals if tone in optional and chord.root + tone != chord.bass])


def home_keys(chord: Chord) -> list[tuple[Key, str]]:
    """Each standard key whose scale has every note as spelled, with the form of the scale that is needed.

    The melodic minor is offered only when nothing else holds the chord.
    """
    root = chord.root.fifths
    places = {root + interval.fifths for interval in chord.intervals} | {chord.bass.fifths}
    found: dict[Key, str] = {}
    for form, scale in _FORMS.items():
        if form == "melodic" and found:
            break
        mode, sharpest = (Mode.MAJOR, 7) if form == "major" else (Mode.MINOR, 10)
        tonics = set.intersection(*[{place - step for step in scale} for place in places])
        for tonic in sorted(tonics, key=lambda tonic: 4 * (root - tonic) % 7):
            if sharpest - 14 <= tonic <= sharpest:
                found.setdefault(Key(chord.root + Interval.of_fifths(tonic - root), mode), form)
    return list(found.items())


def tritone_substitute(chord: Chord) -> Chord | None:
    """The dominant seventh a tritone away, which has the same third and seventh with their roles swapped."""
    if not chord.is_dominant:
        return None
    root = spell((chord.root.pc + 6) % 12, -0.5)
    return Chord(root, (P1, M3, P5, m7), root)
