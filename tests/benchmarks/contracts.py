"""The three contracts and `/pcset`, against music21."""

import random
from itertools import product

from music21 import chord, key, roman, scale

import core
from tests.asking import text
from tests.benchmarks.measure import cpu_seconds_each, speedup

MODES = {
    "ionian": scale.MajorScale,
    "dorian": scale.DorianScale,
    "phrygian": scale.PhrygianScale,
    "lydian": scale.LydianScale,
    "mixolydian": scale.MixolydianScale,
    "aeolian": scale.MinorScale,
    "locrian": scale.LocrianScale,
}
TRIADS = {"maj": (0, 4, 7), "min": (0, 3, 7), "dim": (0, 3, 6), "aug": (0, 4, 8)}
SAMPLE = 150


def music21_scale(tonic, mode):
    return [pitch.name for pitch in MODES[mode](tonic[0] + tonic[1:].replace("b", "-")).getPitches()]


def music21_numeral(tonic, mode, root, quality):
    in_key = key.Key(chord.Chord([tonic]).pitches[0], mode)
    return roman.romanNumeralFromChord(chord.Chord([60 + root + size for size in TRIADS[quality]]), in_key).figure


def music21_set(pcs):
    sonority = chord.Chord(pcs)
    return sonority.normalOrder, sonority.primeForm, sonority.forteClass, sonority.intervalVector


def compare(name, ours, theirs, inputs, at_least):
    random.Random(1).shuffle(inputs)
    ours(*inputs[0]), theirs(*inputs[0])
    mine = cpu_seconds_each(lambda arguments: ours(*arguments), inputs[1:])
    return speedup(name, mine, cpu_seconds_each(lambda arguments: theirs(*arguments), inputs[1:SAMPLE]), at_least)


def run():
    scales = [(letter + sign, mode) for letter, sign, mode in product("CDEFGAB", ("", "#", "b"), MODES)]
    sets = [([pc for pc in range(12) if bits >> pc & 1],) for bits in range(1, 4096)]
    triads = list(product(range(12), ("major", "minor"), range(12), TRIADS))
    yield compare("spell_mode against music21", core.spell_mode, music21_scale, scales, 100)
    yield compare("normal_form against music21", core.normal_form, lambda pcs: chord.Chord(pcs).normalOrder, sets, 100)
    yield compare("roman_numeral against music21", core.roman_numeral, music21_numeral, triads, 100)
    yield compare("/pcset, text to reply, against music21", lambda pcs: text(f"/pcset {pcs}"), music21_set, sets, 10)
