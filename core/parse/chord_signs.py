"""The signs and words that may follow the root of a chord symbol, in every dialect."""

import re
from dataclasses import dataclass

from core.pitch.interval import DEGREE_NUMBERS
from core.text import NUMBER_WORDS, ORDINAL_WORDS

_NUMBERS = {"root": 1} | {
    word: number for number in DEGREE_NUMBERS for word in (ORDINAL_WORDS[number - 1], NUMBER_WORDS[number])
}
# The first that matches wins. Case matters only in a lone M or m.
_KINDS = {
    "number": rf"(?:1[0-5]|[1-9])(?:th|nd|rd)?|{'|'.join(_NUMBERS)}",
    "open": r"[(\[]",
    "close": r"[)\]]",
    "filler": r"[ ,.]|/(?=.)|-(?=(?:major|minor|dur|moll)$)|(?<=[a-z]{3})-(?=[a-z])|chord|triad|with(?!out)|and|fully",
    "half_diminished": r"half[ -]?dim(?:inished)?|hdim|[ø∅⌀h]",
    "add": r"add(?:ed)?",
    "omit": r"omit(?:ted)?|without|no",
    "major": r"major|maj|dur|ma(?!dd|ug|lt)|(?-i:M)(?!i|oll)|j(?=7|9)",
    "minor": r"minor|min|moll|mi|m",
    "delta": r"[Δ∆△▵^]",
    "diminished": r"diminished|dim|[°o]|(?<![0-9])0(?=7)",
    "augmented": r"augmented|aug|\+",
    "dominant": r"dominant|dom",
    "suspended": r"suspended|sus",
    "alt": r"altered|alt",
    "power": r"power",
    "dash": r"-",
    "accidental": r"(?:double[ -]?)?(?:flat(?:ted|tened)?|sharp(?:ened|ed)?)|natural|nat|[b#x♮]",
}
_SIGN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Sign:
    kind: str
    value: int = 0  # a number, or the semitones of an accidental
    bracketed: bool = False  # or after a slash, as in C/9


def split_signs(suffix: str) -> tuple[list[Sign], str]:
    """The signs, and the text from the first thing that is not one."""
    signs: list[Sign] = []
    place = depth = 0
    while match := _SIGN.match(suffix, place):
        kind, text = match.lastgroup or "", match[0].casefold()
        if kind in ("open", "close"):
            depth += 1 if kind == "open" else -1
            if depth < 0:
                break
        elif kind == "accidental" and signs and signs[-1].kind == kind:
            signs[-1] = Sign(kind, signs[-1].value + _alteration(text))
        elif kind == "accidental":
            signs.append(Sign(kind, _alteration(text)))
        elif kind == "number":
            number = int(text.rstrip("thndr")) if text[0].isdigit() else _NUMBERS.get(text)
            if number is None:
                break
            signs.append(Sign(kind, number, depth > 0 or suffix[place - 1 : place] == "/"))
        elif kind != "filler":
            signs.append(Sign(kind))
        place = match.end()
    return signs, suffix[place:]


def _alteration(text: str) -> int:
    size = 2 if text == "x" or text.startswith("double") else 1
    if text == "b" or "flat" in text:
        return -size
    return 0 if text[0] in "n♮" else size
