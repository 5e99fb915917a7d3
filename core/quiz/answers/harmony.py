"""Answers that are chords. Any name for the right notes over the right bass is right. The text is clean."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.errors import InputError, quoted
from core.parse.chord_suffix import suffix_intervals
from core.parse.chord_symbol import find_chord, read_chord
from core.parse.note import find_note
from core.parse.numeral import read_numeral
from core.quiz.answers.meaning import Context, Meaning, of_name, of_notes
from core.quiz.answers.terms import split_position
from core.text import Text
from core.tonal.chord import Chord

_BETWEEN = re.compile(r"(?:\s-\s|->|[\s,;|→])+")
_BETWEEN_NUMERALS = re.compile(r"[\s,;|→>-]+")


def of_chord(chord: Chord) -> Meaning:
    return of_notes(chord.notes_from_bass, chord.bass)


def _of_chords(found: Sequence[Chord], names: Sequence[Text]) -> Meaning:
    meanings = [of_chord(member) for member in found]
    return Meaning(tuple(meanings), tuple(meaning.sound for meaning in meanings), row=tuple(names))


def _inverted(found: Chord, inversion: int | None, text: str) -> Chord:
    if inversion is None:
        return found
    if inversion >= len(found.notes):
        raise InputError(f"{quoted(text)} cannot be: that chord has only {len(found.notes)} notes.")
    return replace(found, bass=found.notes[inversion])


def chord(text: str, context: Context) -> Meaning:
    name, inversion = split_position(text)
    return of_chord(_inverted(read_chord(name, context.conventions), inversion, text))


def chords(text: str, context: Context) -> Meaning:
    tokens = _BETWEEN.split(text.strip(" ,;|"))
    tokens = tokens[0].split("-") if len(tokens) == 1 else tokens
    if len(tokens) < 2:
        raise InputError(f"{quoted(text)} is not a list of chords. Give them all, with spaces between.")
    found = [read_chord(token, context.conventions) for token in tokens]
    return _of_chords(found, found)


def quality(text: str, context: Context) -> Meaning:
    """A root may be given, but is not asked for."""
    if find_note(text, context.conventions) or text in ("1", "2", "3", "4", "5"):
        raise InputError(f"{quoted(text)} does not say what kind of chord it is.")
    intervals = suffix_intervals(text)
    if intervals is None and (found := find_chord(f"C {text}") or find_chord(text, context.conventions)):
        intervals = found.intervals
    if intervals is None:
        raise InputError(f"{quoted(text)} is not a kind of chord. Name it as a chord symbol would, or in words.")
    return of_name(frozenset(interval.semitones % 12 for interval in intervals))


def numeral(text: str, context: Context) -> Meaning:
    assert context.key is not None
    name, inversion = split_position(text)
    return of_chord(_inverted(read_numeral(name, context.key, context.conventions).chord(context.key), inversion, text))


def numerals(text: str, context: Context) -> Meaning:
    assert context.key is not None
    tokens = [token for token in _BETWEEN_NUMERALS.split(text) if token]
    if len(tokens) < 2:
        raise InputError(f"{quoted(text)} is not a list of numerals. Give them all, with spaces between.")
    found = [read_numeral(token, context.key, context.conventions) for token in tokens]
    return _of_chords([member.chord(context.key) for member in found], found)
