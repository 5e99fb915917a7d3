"""Reads a typed answer, with the readers that the look-ups use, into what marking compares."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from core.conventions import Conventions
from core.errors import InputError, quoted
from core.parse.interval import find_semitones, read_interval
from core.parse.key import read_key
from core.parse.note import find_pitch, read_note
from core.parse.signature import find_signature
from core.parse.tokens import join_sign_words
from core.tonal.key import Key


@dataclass(frozen=True, slots=True)
class Meaning:
    spelling: Hashable
    sound: Hashable


@dataclass(frozen=True, slots=True)
class Context:
    conventions: Conventions
    key: Key | None
    by_ear: bool


@dataclass(frozen=True, slots=True)
class Kind:
    read: Callable[[str, Context], Meaning]
    hint: str  # how to type one; it is the same for every answer
    lettered: bool = False  # a lone letter could be an answer


def _note(text: str, context: Context) -> Meaning:
    pitch = find_pitch(text, context.conventions)
    note = pitch.note if pitch else read_note(text, context.conventions)
    return Meaning(note, note.pc)


def _pitch(text: str, context: Context) -> Meaning:
    pitch = find_pitch(join_sign_words(text).replace(" ", ""), context.conventions)
    if pitch is None:
        read_note(text, context.conventions)
        raise InputError(f"{quoted(text)} needs its octave number too. Octave 4 starts on middle C.")
    return Meaning(pitch, pitch.midi)


def _interval(text: str, context: Context) -> Meaning:
    if not context.by_ear and find_semitones(text) is not None:
        raise InputError(f"{quoted(text)} is a size, which has several spellings. Give a quality and a number.")
    interval = read_interval(re.sub(r"(?i)\s+(up|down|ascending|descending)$", "", text))
    return Meaning(interval, interval.semitones)


def _key(text: str, context: Context) -> Meaning:
    """A bare tonic takes the mode that the question gave."""
    try:
        key = Key(read_note(text, context.conventions), context.key.mode) if context.key else None
    except InputError:
        key = None
    key = key or read_key(text, context.conventions)
    return Meaning(key, (key.tonic.pc, key.mode))


def _signature(text: str, context: Context) -> Meaning:
    if found := find_signature(text, context.conventions):
        return Meaning(found[0], found[0] % 12)
    try:
        note = read_note(text, context.conventions)
    except InputError:
        note = None
    if note is None or note.fifths not in (6, -2):
        raise InputError(f"{quoted(text)} is not a key signature. Give the number of sharps or flats, or list them.")
    return Meaning(note.alter, note.alter % 12)


def _words(text: str, context: Context) -> Meaning:
    words = " ".join(text.casefold().split())
    return Meaning(words, words)


KINDS = {
    "note": Kind(_note, "A note name", lettered=True),
    "pitch": Kind(_pitch, "A note name and its octave number", lettered=True),
    "interval": Kind(_interval, "A quality and a number, in words or short"),
    "key": Kind(_key, "A key", lettered=True),
    "signature": Kind(_signature, "How many sharps or flats, or a list of them", lettered=True),
    "words": Kind(_words, "One of the choices"),
}
