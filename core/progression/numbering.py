"""The numerals of a row of chords in one key."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from core.pitch.interval import Interval
from core.pitch.note import Note
from core.pitch.spelling import spell
from core.tonal.chord import Chord
from core.tonal.key import Key
from core.tonal.numeral import Numeral
from core.tonal.numeral_naming import numeral_of

# On the line of fifths from the tonic, the roots that a key has a use for: b5 to #2, and #5 and #6 under a diminished chord.
_FLATTEST_ROOT, _SHARPEST_ROOT, _SHARPEST_LEADING_TONE = -6, 6, 10


def numerals_in(chords: Sequence[Chord], key: Key) -> tuple[Numeral, ...]:
    """Each chord is named by where it leads: to the next chord that has another root."""
    name = cache(lambda chord, following: numeral_of(chord, key, following))
    numerals: list[Numeral] = []
    following = None
    for place in reversed(range(len(chords))):
        if place + 1 < len(chords) and chords[place + 1].root != chords[place].root:
            following = chords[place + 1]
        numerals.append(name(chords[place], following))
    return tuple(reversed(numerals))


def respelled(chords: Sequence[Chord], key: Key) -> tuple[Chord, ...]:
    """Charts often write A# for the Bb of F major, or D/Gb for D/F#. A spelling that makes sense in the key is kept."""
    spelled = {chord: _respelled(chord, key) for chord in set(chords)}
    return tuple([spelled[chord] for chord in chords])


def _respelled(chord: Chord, key: Key) -> Chord:
    distance = chord.root.fifths - key.tonic.fifths
    is_diminished = Interval(2, 3) in chord.intervals and Interval(4, 6) in chord.intervals
    own = next((note for note in key.notes if note.pc == chord.root.pc), None)
    if own or not _FLATTEST_ROOT <= distance <= (_SHARPEST_LEADING_TONE if is_diminished else _SHARPEST_ROOT):
        root = own or spell(chord.root.pc, key.spelling_centre + 4 * is_diminished)
        # Bb's flat sixth is Gb, but nobody writes Db's as Bbb.
        if root != chord.root and abs(root.alter) < 2:
            chord = Chord(root, chord.intervals, root if chord.bass == chord.root else chord.bass)
    return chord if chord.bass == chord.root else replace(chord, bass=_bass(chord, key))


def _bass(chord: Chord, key: Key) -> Note:
    known = (*chord.notes, *key.notes)
    return next((note for note in known if note.pc == chord.bass.pc and abs(note.alter) < 2), chord.bass)
