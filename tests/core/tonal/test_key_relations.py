from itertools import product

from music21 import key as peer

from core.pitch.note import Note
from core.tonal.key import STANDARD_KEYS, Key, Mode
from core.tonal.key_relations import close_keys, diatonic_chords, enharmonic_key, key_triads, pivot_chords


def test_signatures_and_relatives_agree_with_music21():
    for key in STANDARD_KEYS:
        theirs = peer.KeySignature(key.fifths).asKey(key.mode.value)
        assert Note(theirs.tonic.step, theirs.tonic.alter) == key.tonic
        assert tuple(Note(pitch.step, pitch.alter) for pitch in theirs.alteredPitches) == key.signature
        assert Note(theirs.relative.tonic.step, theirs.relative.tonic.alter) == key.relative.tonic


def test_a_signature_is_the_altered_notes_of_its_key():
    for fifths, mode in product(range(-14, 15), Mode):
        key = Key.of_fifths(fifths, mode)
        assert set(key.signature) == {note for note in key.notes if note.alter}


def test_close_keys_are_those_of_the_major_and_minor_triads():
    for key in STANDARD_KEYS:
        triads = [entry.chord for entry in diatonic_chords(key)[1:] if entry.chord.triad != "diminished"]
        assert close_keys(key) == tuple(Key(chord.root, Mode(chord.triad.value)) for chord in triads)


def test_numerals_give_their_chords_back_in_every_mode():
    for fifths, mode in product(range(-7, 8), Mode):
        key = Key.of_fifths(fifths, mode)
        assert all(entry.numeral.chord(key) == entry.chord for entry in key_triads(key) + diatonic_chords(key, 4))


def test_a_pivot_is_one_chord_in_both_keys():
    for start, goal in product(STANDARD_KEYS[::3], STANDARD_KEYS):
        pivots = pivot_chords(start, goal)
        assert pivots or goal not in close_keys(start)
        assert all(pivot.before.chord(start) == pivot.after.chord(goal) == pivot.chord for pivot in pivots)


def test_twelve_standard_keys_have_an_enharmonic_twin():
    twins = {key: twin for key in STANDARD_KEYS if (twin := enharmonic_key(key))}
    assert len(twins) == 12
    assert all(twins[twin] == key and twin.tonic.pc == key.tonic.pc for key, twin in twins.items())
