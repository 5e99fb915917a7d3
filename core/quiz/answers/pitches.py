"""Answers that are notes, intervals, degrees, keys and scales. The text is clean."""

import re

from core.errors import InputError, quoted
from core.parse.interval import find_interval, find_semitones, read_interval
from core.parse.key import join_loose_sign, read_key
from core.parse.note import find_note, find_pitch, read_note, run_together
from core.parse.scale import find_scale_reading
from core.parse.scale_name import find_scale_type, is_loose, unknown_scale
from core.parse.signature import find_signature
from core.parse.tokens import items, join_sign_words
from core.pitch.interval import M7, Interval, degrees
from core.pitch.note import Note
from core.quiz.answers.meaning import Context, Meaning, of_name, of_notes
from core.tonal.key import Key, Mode
from core.tonal.numeral_function import DEGREE_NAMES
from core.tonal.scale import Scale

_DIRECTION = re.compile(r"\s+(?:up|down|ascending|descending|rising|falling)$", re.IGNORECASE)
_DEGREE = re.compile(r"(?:degree )?(b|#|♮|flat|sharp|raised|lowered|)[ -]?\^?([1-8])\^?(?:st|nd|rd|th)?(?: degree)?")
_SIGNS = {"b": -1, "flat": -1, "lowered": -1, "#": 1, "sharp": 1, "raised": 1, "♮": 0}
_DEGREE_NUMBERS = {name: number for number, name in enumerate(DEGREE_NAMES, 1)} | {"leading note": 7, "root": 1}
_MOVABLE_DO = dict(
    zip(
        ("do", "di", "ra", "re", "ri", "me", "mi", "fa", "fi", "se", "so", "sol", "le", "la", "li", "te", "ti"),
        degrees("1 #1 b2 2 #2 b3 3 4 #4 b5 5 5 b6 6 #6 b7 7"),
        strict=True,
    )
)


def _named(token: str, context: Context) -> Note:
    """An octave that was not asked for is passed over."""
    found = find_pitch(token, context.conventions)
    return found.note if found else read_note(token, context.conventions)


def _list(text: str, context: Context) -> tuple[Note, ...]:
    tokens = [token for token in items(text) if token.lower() != "and"]
    if len(tokens) == 1 and not find_note(tokens[0], context.conventions):
        tokens = run_together(tokens[0]) or tokens
    if len(tokens) < 2:
        raise InputError(f"{quoted(text)} is not a list of notes. Give them all, with spaces between.")
    return tuple(_named(token, context) for token in tokens)


def note(text: str, context: Context) -> Meaning:
    found = _named(join_sign_words(join_loose_sign(text)), context)
    return Meaning(found, found.pc)


def pitch(text: str, context: Context) -> Meaning:
    name = re.sub(r"(?i)^middle (c|do)$", r"\g<1>4", join_sign_words(text))
    found = find_pitch(name.replace(" ", ""), context.conventions)
    if found is None:
        read_note(text, context.conventions)
        raise InputError(f"{quoted(text)} needs its octave number too.")
    return Meaning(found, found.midi)


def notes(text: str, context: Context) -> Meaning:
    return of_notes(_list(text, context))


def voicing(text: str, context: Context) -> Meaning:
    found = _list(text, context)
    return of_notes(found, found[0])


def melody(text: str, context: Context) -> Meaning:
    """With a key, its degrees or movable-do syllables will do too, and 7 is the leading tone."""
    syllables = items(text.lower())
    is_movable = context.conventions.note_names != "fixed-do" and set(syllables) <= _MOVABLE_DO.keys()
    if context.key and is_movable and len(syllables) > 1:
        if context.key.mode is not Mode.MAJOR:
            raise InputError("In a minor key the tonic may be sung as do or as la. Give note names or degree numbers.")
        found = tuple(context.key.tonic + _MOVABLE_DO[syllable] for syllable in syllables)
    elif context.key and re.fullmatch(r"[1-8][1-8 ,-]+", text):
        scale = (*context.key.notes[:6], context.key.tonic + M7)
        found = tuple(scale[(int(digit) - 1) % 7] for digit in text if digit.isdigit())
    else:
        found = _list(text, context)
    return Meaning(found, tuple(member.pc for member in found), row=found)


def interval(text: str, context: Context) -> Meaning:
    text = _DIRECTION.sub("", text)
    # A half step and a whole step are the usual names of the two seconds.
    is_step = find_semitones(text) in (1, 2) and not re.search(r"\d|two", text)
    if not context.by_ear and find_semitones(text) is not None and not is_step:
        raise InputError(f"{quoted(text)} is a size, which has several spellings. Give a quality and a number.")
    found = read_interval(text)
    return Meaning(found, found.semitones)


def number(text: str, context: Context) -> Meaning:
    name = re.sub(r"(?i)^an? ", "", text)
    bare = find_interval(f"augmented {name}")
    return of_name(("number", bare.number)) if bare else interval(text, context)


def degree(text: str, context: Context) -> Meaning:
    """A bare number is the key's own degree. With a sign it is measured from the major scale, or raised from minor."""
    mode = context.key.mode if context.key else Mode.MAJOR
    name = text.lower().removeprefix("the ")
    if name in _MOVABLE_DO and mode is Mode.MAJOR and context.conventions.note_names != "fixed-do":
        found = _MOVABLE_DO[name]
    elif name in _DEGREE_NUMBERS:
        step = _DEGREE_NUMBERS[name]
        found = Interval.of_degree(7) if step == 7 else mode.intervals[step - 1]
    elif match := _DEGREE.fullmatch(name):
        own, sign = mode.intervals[(int(match[2]) - 1) % 7], _SIGNS.get(match[1])
        found = own if sign is None else Interval.of_degree(own.number, sign + (own.alter if sign > 0 else 0))
    else:
        raise InputError(f"{quoted(text)} is not a scale degree. Give a number from 1 to 7, with b or # if needed.")
    return Meaning(found, found.semitones % 12)


def key(text: str, context: Context) -> Meaning:
    """A bare tonic takes the mode that the question gave."""
    tonic = find_note(join_sign_words(join_loose_sign(text)), context.conventions)
    found = Key(tonic, context.key.mode) if tonic and context.key else read_key(text, context.conventions)
    return Meaning(found, (found.tonic.pc, found.mode))


def signature(text: str, context: Context) -> Meaning:
    if found := find_signature(text, context.conventions):
        return Meaning(found[0], found[0] % 12)
    alone = find_note(join_sign_words(text), context.conventions)
    for fifths in (1, -1):
        if (alone,) == Key.of_fifths(fifths).signature:
            return Meaning(fifths, fifths % 12)
    raise InputError(f"{quoted(text)} is not a key signature. Give the number of sharps or flats, or list them.")


def scale(text: str, context: Context) -> Meaning:
    """The tonic may be left out, and an ear is not asked for it."""
    assert context.key is not None
    tonic, name = context.key.tonic, _DIRECTION.sub("", text)
    kind = find_scale_type(name)
    if kind is None:
        reading = find_scale_reading(text, context.conventions)
        if reading is None or not reading.name:
            raise unknown_scale(text)
        tonic, kind, name = tonic if context.by_ear else reading.scale.tonic, reading.scale.type, reading.name
    if is_loose(name):
        raise InputError(f"More than one scale is called {quoted(name)}. Give its full name.")
    return of_notes(Scale(tonic, kind).notes, tonic)
