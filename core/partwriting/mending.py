"""A chord voiced again so that a fault goes away, for passages that are plain rows of chords."""

from core.partwriting.check import Report
from core.partwriting.faults import Fault
from core.partwriting.harmony import harmony_of
from core.partwriting.sonority import BASS, SOPRANO, Sonority
from core.partwriting.voicing import ERROR, connection, voicings
from core.pitch.pitch import Pitch

_CHANGE = 12.0  # for each note altered, against the costs in `taste`


def mended(report: Report, fault: Fault) -> tuple[int, tuple[Pitch, ...]] | None:
    """A moment, and notes for it with no error in the chord or on either side. The fewest notes change."""
    if report.chorale.bars or len(report.spans) < len(report.moments):
        return None
    places = [fault.moment] if fault.next_moment is None else [fault.next_moment, fault.moment]
    options = [(*option, place) for place in places for option in _revoicings(report, place)]
    cost, pitches, place = min(options, key=lambda option: option[0], default=(ERROR, (), 0))
    return (place, pitches) if cost < ERROR else None


def _sonority(report: Report, place: int) -> Sonority | None:
    if not 0 <= place < len(report.spans):
        return None
    span, numeral = report.spans[place], report.numerals[place]
    if not (span.arrival and span.chord and numeral):
        return None
    return Sonority(span.arrival, harmony_of(numeral.chord(report.key), report.keys[place]))


def _revoicings(report: Report, place: int) -> list[tuple[float, tuple[Pitch, ...]]]:
    before, written, after = (_sonority(report, place + step) for step in (-1, 0, 1))
    nearby = report.spans[max(0, place - 1) : place + 2]
    if written is None or any(span.figures or not span.chord or not span.arrival for span in nearby):
        return []
    found = []
    for cost, sonority in voicings(written.harmony, None, None, True):
        changed = [voice for voice, tone in enumerate(sonority.tones) if tone != written.tones[voice]]
        if changed:
            cost += _CHANGE * (len(changed) + (BASS in changed) + (SOPRANO in changed))
            cost += connection(before, sonority, after is None) if before else 0
            cost += connection(sonority, after, place + 2 == len(report.spans)) if after else 0
            found.append((cost, sonority.pitches))
    return found
