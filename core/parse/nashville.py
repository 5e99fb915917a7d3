"""Nashville numbers: `1`, `6m`, `b7`, `5/7`, `2m7`, `57`. The text is already clean."""

import re

from core.parse.chord_suffix import suffix_intervals
from core.pitch.note import Note
from core.tonal.chord import Chord
from core.tonal.key import Key
from core.tonal.numeral_degree import own_chord, signed_root

_NUMBER = re.compile(r"([b#]?)([1-7])(.*?)(?:/([b#]?)([1-7]))?")
_FIGURES = ("6", "7", "9", "11", "13", "69")
_SIGNS = {"b": -1, "": 0, "#": 1}


def find_nashville(text: str, key: Key, diatonic: bool = False) -> Chord | None:
    """A bare number is a major triad or, with `diatonic`, the key's own triad on that degree."""
    match = _NUMBER.fullmatch(text)
    # `15` and `145` are numbers that lack their spaces, more likely than a power chord and a suspended one.
    if match is None or (match[3].isdigit() and match[3] not in _FIGURES):
        return None
    if not (intervals := suffix_intervals(match[3])):
        return None
    sign, degree, suffix, bass_sign, bass_degree = match.groups()
    if diatonic and not sign and not suffix:
        intervals = own_chord(int(degree) - 1, key.mode, 3, False)[1]
    root = _note(sign, degree, key, diminished=suffix.startswith(("°", "o", "dim")))
    return Chord(root, intervals, _note(bass_sign, bass_degree, key) if bass_degree else root)


def states_quality(text: str) -> bool:
    """Whether it is marked minor or diminished, which shows that its writer leaves only major chords bare."""
    return re.match(r"[b#]?[1-7](?:m(?!aj)|-|°|o|ø|dim)", text) is not None


def _note(sign: str, degree: str, key: Key, diminished: bool = False) -> Note:
    return key.tonic + signed_root(int(degree) - 1, _SIGNS[sign], key.mode, False, diminished)
