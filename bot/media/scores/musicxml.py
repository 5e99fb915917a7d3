"""Reads MusicXML, plain or zipped, into a `Score`."""

import io
import re
import zipfile
from dataclasses import dataclass, field, replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from core.pitch.interval import P1, Interval
from core.pitch.note import Note
from core.pitch.pitch import Pitch
from core.score.model import Bar, Score, ScoreNote


@dataclass(slots=True)
class _Measure:
    """One part's bar. Onsets count from its own start, since its offset depends on the other parts."""

    number: str
    metre: tuple[int, int]
    fifths: int | None
    length: Fraction = Fraction(0)
    notes: list[tuple[ScoreNote, bool]] = field(default_factory=list)  # each with whether a tie leads into it


def read_musicxml(content: bytes) -> Score:
    root = fromstring(_unpacked(content))
    parts = [_PartReader(index).read(part) for index, part in enumerate(root.findall("part"))]
    bars = _bars(parts)
    notes = sorted((note for part in parts for note in _placed(part, bars)), key=lambda note: note.onset)
    names = tuple(part.findtext("part-name", "") for part in root.iterfind("part-list/score-part"))
    return Score(tuple(notes), bars, names, root.findtext("movement-title") or root.findtext("work/work-title", ""))


def _unpacked(content: bytes) -> bytes:
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        container = fromstring(archive.read("META-INF/container.xml"))
        return archive.read(container.findall(".//{*}rootfile")[0].attrib["full-path"])


class _PartReader:
    def __init__(self, part: int) -> None:
        self._part = part
        self._divisions = Fraction(1)
        self._metre = (4, 4)
        self._fifths: int | None = None
        self._to_sounding = P1

    def read(self, part: Element) -> list[_Measure]:
        return [self._measure(element) for element in part.iterfind("measure")]

    def _measure(self, source: Element) -> _Measure:
        measure = _Measure(source.get("number", ""), self._metre, None)
        cursor = onset = Fraction(0)
        for element in source:
            if element.tag == "attributes":
                self._attributes(element)
            elif element.tag == "backup":
                cursor = max(cursor - self._duration(element), Fraction(0))
            elif element.tag == "forward":
                cursor += self._duration(element)
            elif element.tag == "note" and element.find("grace") is None:
                duration = self._duration(element)
                if element.find("chord") is None:
                    onset, cursor = cursor, cursor + duration
                if duration and element.find("cue") is None and (pitch := element.find("pitch")) is not None:
                    tied = any(tie.get("type") == "stop" for tie in element.iterfind("tie"))
                    measure.notes.append((self._note(element, pitch, onset, duration), tied))
            measure.length = max(measure.length, cursor)
        measure.metre = self._metre
        measure.fifths = None if self._fifths is None else self._fifths + self._to_sounding.fifths
        return measure

    def _duration(self, element: Element) -> Fraction:
        return Fraction(element.findtext("duration", "0")) / self._divisions

    def _attributes(self, element: Element) -> None:
        if divisions := element.findtext("divisions"):
            self._divisions = Fraction(divisions)
        if (beats := element.findtext("time/beats")) and (unit := element.findtext("time/beat-type")):
            self._metre = (sum(map(int, beats.split("+"))), int(unit))
        if fifths := element.findtext("key/fifths"):
            self._fifths = int(fifths)
        if (transpose := element.find("transpose")) is not None:
            octaves = int(transpose.findtext("octave-change", "0"))
            steps, semitones = (int(transpose.findtext(name, "0")) for name in ("diatonic", "chromatic"))
            self._to_sounding = Interval(steps + 7 * octaves, semitones + 12 * octaves)

    def _note(self, element: Element, pitch: Element, onset: Fraction, duration: Fraction) -> ScoreNote:
        note = Note(pitch.findtext("step", ""), round(float(pitch.findtext("alter", "0"))))
        sounding = Pitch(note, int(pitch.findtext("octave", ""))) + self._to_sounding
        staff, voice = (int(element.findtext(name, "1")) - 1 for name in ("staff", "voice"))
        fermata = element.find("notations/fermata") is not None
        return ScoreNote(onset, duration, sounding, self._part, staff, voice, fermata)


def _bars(parts: list[list[_Measure]]) -> tuple[Bar, ...]:
    bars: list[Bar] = []
    for index in range(max(map(len, parts))):
        measures = [part[index] for part in parts if index < len(part)]
        first, last = measures[0], bars[-1] if bars else None
        digits = re.match(r"[0-9]{1,6}", first.number)
        number = int(digits[0]) if digits else last.number if last else 0
        offset = last.offset + last.length if last else Fraction(0)
        bar = Bar(number, offset, max(measure.length for measure in measures), first.metre, first.fifths)
        short = bar.full_length - bar.length
        if not bar.length:
            bar = replace(bar, length=bar.full_length)
        elif short > 0 and (last is None or (not last.missing and last.length <= short)):
            bar = replace(bar, missing=short)
        bars.append(bar)
    return tuple(bars)


def _placed(part: list[_Measure], bars: tuple[Bar, ...]) -> list[ScoreNote]:
    notes: list[ScoreNote] = []
    ending: dict[tuple[int, Fraction], int] = {}  # the note that a tie could continue, by its sound and its end
    for measure, bar in zip(part, bars, strict=False):
        for note, tied in sorted(measure.notes, key=lambda entry: entry[0].onset):
            onset = bar.offset + note.onset
            index = ending.pop((note.pitch.midi, onset), None) if tied else None
            if index is None:
                index = len(notes)
                notes.append(replace(note, onset=onset))
            else:
                notes[index] = replace(
                    notes[index], duration=notes[index].duration + note.duration, fermata=note.fermata
                )
            ending[note.pitch.midi, onset + note.duration] = index
    return notes
