"""Names with a root (`b flat`, `F#m7`, `d harmonic minor`), and the English words that only look like them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from core.conventions import Conventions
from core.errors import InputError
from core.parse.chat.everyday import AUXILIARIES, DETERMINERS
from core.parse.chat.lexicon import CARDINALS, ORDINALS, SIGNS, known_words, phrase_at, quality_words
from core.parse.chat.sizes import counted_at, interval_at
from core.parse.chat.tags import Kind, Name, Tag, Word
from core.parse.chord_suffix import suffix_intervals
from core.parse.chord_symbol import find_chord
from core.parse.key import find_mode
from core.parse.note import find_note, leading_notes
from core.parse.scale_name import find_scale_type
from core.pitch.note import Note
from core.pitch.pitch import Pitch
from core.tonal.chord import Chord
from core.tonal.key import Key
from core.tonal.modes import MAJOR
from core.tonal.scale import Scale, ScaleType

LONGEST_QUALITY = 6  # words

_GERMAN = Conventions(note_names="german")
_SYLLABLES = frozenset(("do", "re", "mi", "fa", "sol", "la", "si", "ti"))
_MODE_WORDS = frozenset(("major", "minor", "mayor", "menor", "majeur", "mineur", "dur", "moll"))
_FIGURE = re.compile(r"(?:maj|min|m|dim|aug|sus|add|no|dom|[#b]|)\d{1,2}(?:[#b/]\d{1,2}|sus\d?)*|\(.+\)")
_FLAT_FIGURE = re.compile(r"b\d+")
_PLACES = frozenset(("note", "degree", "step", "tone", "chords", "fret", "mode", "above", "below"))
_NOUNS = frozenset(("chord", "triad", "scale", "mode", "key", "progression", "note", "arpeggio", "loop", "vamp"))
_AFTER_A_NOTE = frozenset(("up", "down", "above", "below", "please", "pls", "what", "whats", "have", "has"))
_AFTER_A_NOTE |= {"transposed", "concert", "using", "shapes", "chords", "make", "makes", "thanks", "as", "so", "but"}
_BEFORE_A_LIST = frozenset(("between", "interval", "from", "notes", "chords"))
_TOO_ENGLISH = frozenset(("ah", "eh", "ago", "ado", "ami", "ama", "as", "es", "des", "ces", "bo", "co", "fo", "ch"))


def name_at(words: Sequence[Word], start: int, conventions: Conventions, shouted: bool) -> Tag | None:
    word = words[start]
    if word.plain == "middle" and start + 1 < len(words) and words[start + 1].plain == "c":
        return Tag(Kind.NAME, "C4", start, start + 2, name=Name(Note("C"), "note", pitch=Pitch(Note("C"), 4)))
    if not _could_be_root(words, start, conventions, shouted):
        return None
    if _following(words, start) in ("dur", "moll"):
        conventions = _GERMAN
    typed = word.text.lower() if shouted or (word.text.isupper() and word.text[1:].isalpha()) else word.text
    if not shouted and word.text[1:] in ("M", "#M"):
        typed = word.text
    whole = find_note(typed, conventions)
    for root, attached in [(whole, "")] if whole else leading_notes(typed, conventions):
        if tag := _named(words, start, root, attached, conventions):
            if shouted and tag.name and attached[:1] == "m" and attached[1:2] in ("7", "9"):
                tag.name.rival = find_chord(f"{root}M{attached[1:]}")
            return tag
    return None


def quality_at(words: Sequence[Word], start: int) -> Tag | None:
    """A kind of scale or chord with no root. A lone `major` is left for a cue, and `dominant` for a degree."""
    if words[start].plain in ORDINALS or words[start].plain in CARDINALS or words[start].plain == "sus":
        return None
    for end in range(_quality_end(words, start), start, -1):
        text = " ".join([word.plain for word in words[start:end]])
        if text in ("major", "minor", "maj", "min", "m", "dominant", "tritone", "yo", "whole", "half", "natural"):
            return None
        if not text.isdecimal() and (scale_kind(text) or suffix_intervals(text)):
            return Tag(Kind.QUALITY, text, start, end)
    return None


def name_of(root: Note, suffix: str, conventions: Conventions, *, spaced: bool) -> Name | None:
    if not suffix:
        triad = suffix_intervals("")
        assert triad is not None
        return Name(root, "note", root, None, Chord(root, triad, root), Key(root), Scale(root, MAJOR))
    if "/" in suffix:
        chord = find_chord(f"{root.written(conventions)} {suffix}", conventions)
    else:
        chord = Chord(root, intervals, root) if (intervals := suffix_intervals(suffix)) else None
    mode = find_mode(suffix)
    kind = scale_kind(mode.value if mode and suffix in ("-", "M") else suffix)
    if mode is None and kind:
        mode = find_mode(kind.name)
    pitch = Pitch(root, int(suffix)) if suffix in tuple("012345678") else None
    if not (chord or kind or pitch):
        return None
    is_chord = chord and not (mode and spaced)
    key, scale = Key(root, mode) if mode else None, Scale(root, kind) if kind else None
    return Name(root, "chord" if is_chord else "scale" if kind else "note", None, pitch, chord, key, scale, suffix)


@lru_cache(maxsize=1024)
def scale_kind(name: str) -> ScaleType | None:
    try:
        return find_scale_type(name)
    except InputError:
        return None


def _named(words: Sequence[Word], start: int, root: Note, attached: str, conventions: Conventions) -> Tag | None:
    place = start + 1
    if not attached and (not root.alter or len(words[start].plain) == 1):  # In German, B alone is already flat.
        root, place = _signed(words, place, root)
    joins = place < len(words) and not words[place].pause
    last = _quality_end(words, place) if joins else place
    # In `E7 b9` the b9 alters the chord, but in `e b7` it is the next one.
    if (
        last > place
        and _FLAT_FIGURE.fullmatch(words[place].plain)
        and (attached in ("", "2", "3", "4", "5") or words[place].plain == "b7")
    ):
        last = place
    for end in range(last, place - 1, -1):
        spelled_out = [
            word.text if word.text[:1] == "M" and _is_short(word) else word.plain for word in words[place:end]
        ]
        suffix = " ".join([attached, *spelled_out]).strip()
        if name := name_of(root, suffix, conventions, spaced=not attached):
            gap = " " if end > place and not attached else ""
            return Tag(Kind.NAME, root.written(conventions) + gap + suffix, start, end, name=name)
    return None


def _is_short(word: Word) -> bool:
    return not word.text[1:2].isalpha()


def _signed(words: Sequence[Word], place: int, root: Note) -> tuple[Note, int]:
    times = 2 if _following(words, place - 1) == "double" else 1
    sign = _following(words, place + times - 2)
    if sign not in SIGNS or (sign == "natural" and _following(words, place) in ("minor", "min")):
        return root, place
    return Note(root.letter, SIGNS[sign] * times), place + times


def _quality_end(words: Sequence[Word], start: int) -> int:
    """Where the words that could name a quality stop, as they do before `first inversion` or `2 semitones`."""
    end, qualities = start, quality_words()
    while end < min(len(words), start + LONGEST_QUALITY) and (end == start or not words[end].pause):
        word, following = words[end], _following(words, end)
        if not (word.plain in qualities or _FIGURE.fullmatch(word.plain)) or _FLAT_FIGURE.match(word.text.swapcase()):
            break
        if word.plain in ORDINALS and following in _PLACES:
            break
        if (found := phrase_at(words, end)) and found[1] > end + 1 and following not in ("minor", "major"):
            break
        if counted_at(words, end) or (word.plain == "tritone" and following != "scale"):
            break
        end += 1
    return end


def _following(words: Sequence[Word], place: int) -> str:
    return words[place + 1].plain if place + 1 < len(words) and not words[place + 1].pause else ""


def _preceding(words: Sequence[Word], place: int) -> str:
    return words[place - 1].plain if place and not words[place].pause else ""


def _is_symbol(words: Sequence[Word], place: int) -> bool:
    if not 0 <= place < len(words):
        return False
    plain = words[place].plain
    if plain in ("a", "am"):
        return True
    return plain[0] in "abcdefg" and plain not in known_words() and find_chord(plain) is not None


def _could_be_root(words: Sequence[Word], place: int, conventions: Conventions, shouted: bool) -> bool:
    plain = words[place].plain
    if plain == "a":
        return _a_is_a_note(words, place, shouted)
    if plain == "am":
        return _am_is_a_chord(words, place)
    if plain == "e" and _is_among_numbers(words, place):
        return False
    if plain in _SYLLABLES:
        return _syllable_is_a_note(words, place, conventions)
    if plain in known_words() or plain in _TOO_ENGLISH:
        return _following(words, place) in ("dur", "moll")
    if plain == "dm" and _following(words, place) in ("me", "you", "u", "him", "her", "them", "us"):
        return False
    if plain == "gm" and not place and len(words) > 1:  # good morning
        return words[1].plain not in known_words() or words[1].plain in _NOUNS | _AFTER_A_NOTE - {"what", "whats"}
    return True


def _is_among_numbers(words: Sequence[Word], place: int) -> bool:
    """There `e` is eleven."""
    is_number = [word.plain.isdecimal() or word.plain == "t" for word in words[max(0, place - 2) : place + 4]]
    return sum(is_number) >= min(3, len(is_number) - 2) > 1


def _a_is_a_note(words: Sequence[Word], place: int, shouted: bool) -> bool:
    before, after = _preceding(words, place), _following(words, place)
    capital = words[place].text == "A" and not shouted
    if not after or before in DETERMINERS - {"that", "this", "a"}:
        return True
    if capital and before:
        return True
    if after in _MODE_WORDS and _following(words, place + 1) == "or" and _following(words, place + 2) in _MODE_WORDS:
        return _is_symbol(words, place - 1) and _following(words, place + 3) not in ORDINALS
    if after in SIGNS:
        return _following(words, place + 1) not in ORDINALS or _following(words, place + 2) == "chord"
    if size := interval_at(words, place + 1):
        # `a minor 7` is a chord, unless it is above something.
        is_figure = words[size.end - 1].plain in ("6", "7", "9", "11", "13")
        is_scale = _following(words, size.end - 1) == "scale" and size.end > place + 2
        return is_scale or (is_figure and _following(words, size.end - 1) not in ("above", "below", "up", "down"))
    if _is_symbol(words, place + 1):
        return capital or _a_is_in_a_list(words, place)
    if after in quality_words() and after not in ORDINALS and after not in CARDINALS:
        return _a_is_a_root(words, place)
    if after == "capo":
        return _is_symbol(words, place - 1) or before in ("in", "of")
    if after in _NOUNS:
        return before == "a"
    found = phrase_at(words, place + 1)
    return after in _AFTER_A_NOTE or after in AUXILIARIES or (found is not None and found[0].kind is Kind.LINK)


def _a_is_in_a_list(words: Sequence[Word], place: int) -> bool:
    if words[place + 1].text[0].isupper() and words[place].text == "a":
        return False
    if _is_symbol(words, place - 1) or _preceding(words, place) in _BEFORE_A_LIST:
        return True
    if _preceding(words, place) in SIGNS and _is_symbol(words, place - 2):
        return True
    end = place + 1
    while end < place + 12 and (_is_symbol(words, end) or (end < len(words) and words[end].plain in (*SIGNS, "and"))):
        end += 1
    count = sum(_is_symbol(words, other) for other in range(place + 1, end))
    return count > 1 and _following(words, end - 1) not in ("progression", "loop", "vamp")


def _a_is_a_root(words: Sequence[Word], place: int) -> bool:
    """Not in `a blues scale in E` or `a diminished chord on B`, which have another."""
    end = _quality_end(words, place + 1)
    if words[place + 1].plain == "power" or not (find_mode(words[place + 1].plain) or quality_at(words, place + 1)):
        return False
    if _following(words, end - 1) not in _NOUNS and words[end - 1].plain in _MODE_WORDS:
        return True
    end += _following(words, end - 1) in _NOUNS
    found = phrase_at(words, end) if end < len(words) else None
    has_root = found and found[0].kind is Kind.LINK and found[0].text in ("in", "on", "from")
    return not (found and has_root and _is_symbol(words, found[1]))


def _am_is_a_chord(words: Sequence[Word], place: int) -> bool:
    before, after = _preceding(words, place), _following(words, place)
    if before == "i" or after == "i" or (before.isdecimal() and words[place].text != "Am" and not after):
        return False
    return not after.endswith("ing") or words[place].text == "Am"


def _syllable_is_a_note(words: Sequence[Word], place: int, conventions: Conventions) -> bool:
    before, after = _preceding(words, place), _following(words, place)
    if words[place].plain == "do" and before in ("how", "what", "why", "where", "notes", "chords", "keys", "sharps"):
        return False
    if after in _MODE_WORDS or after in SIGNS or after in _SYLLABLES or before in _SYLLABLES:
        return True
    return conventions.note_names == "fixed-do" and after not in ("i", "you", "u", "we", "they", "the", "these")
