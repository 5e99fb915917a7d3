"""The three contracts: the owner's cases, then every input against a method that shares no code with `core`."""

import json
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from tests.asking import data

CASES = [json.loads(line) for line in Path(__file__).with_name("contract_cases.jsonl").read_text("utf-8").splitlines()]
MODES = ["ionian", "dorian", "phrygian", "lydian", "mixolydian", "aeolian", "locrian"]
LINE_OF_FIFTHS = [letter + sign for sign in ("bb", "b", "", "#", "x") for letter in "FCGDAEB"]
TRIADS = list(product(range(12), ("major", "minor"), range(12), ("maj", "min", "dim", "aug")))
DEGREES = {
    "major": ["I", "bII", "II", "bIII", "III", "IV", "bV", "V", "bVI", "VI", "bVII", "VII"],
    "minor": ["I", "#I", "II", "III", "#III", "IV", "#IV", "V", "VI", "#VI", "VII", "VII"],
}


def mode_as_a_window_on_the_fifths(tonic, mode):
    darkness = ["lydian", "ionian", "mixolydian", "dorian", "aeolian", "phrygian", "locrian"].index(mode)
    start = LINE_OF_FIFTHS.index(tonic) - darkness
    if not 0 <= start <= len(LINE_OF_FIFTHS) - 7:
        return None
    return sorted(LINE_OF_FIFTHS[start : start + 7], key=lambda name: (ord(name[0]) - ord(tonic[0])) % 7)


def normal_form_as_the_least_binary_number(pcs):
    start = min(pcs, key=lambda first: (sum(2 ** ((pc - first) % 12) for pc in pcs), first), default=0)
    return sorted(pcs, key=lambda pc: (pc - start) % 12)


def numeral_from_a_table(tonic, mode, root, quality):
    degree = DEGREES[mode][(root - tonic) % 12]
    return {"maj": degree, "min": degree.lower(), "dim": degree.lower() + "°", "aug": degree + "+"}[quality]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['function']}{case['args']}")
def test_the_owners_cases(case):
    assert getattr(core, case["function"])(*case["args"]) == case["result"]


def test_all_245_scales():
    for tonic, mode in product(LINE_OF_FIFTHS, MODES):
        expected = mode_as_a_window_on_the_fifths(tonic, mode)
        assert core.spell_mode(tonic, mode) == expected
        if expected:
            assert data(f"/scale {tonic} {mode}")["notes"] == expected


def test_all_4096_sets():
    for bits in range(4096):
        pcs = [pc for pc in range(12) if bits >> pc & 1]
        expected = normal_form_as_the_least_binary_number(pcs)
        assert core.normal_form(pcs) == core.normal_form([pc - 24 for pc in reversed(pcs * 2)]) == expected
        assert data(f"/pcset {pcs}")["normal"] == expected


def test_all_1152_triads():
    for tonic, mode, root, quality in TRIADS:
        expected = numeral_from_a_table(tonic, mode, root, quality)
        assert core.roman_numeral(tonic, mode, root, quality) == expected
        assert core.roman_numeral(tonic - 12, mode, root + 120, quality) == expected


@pytest.mark.parametrize("tonic", ["c", "C##", "C♯", "Cbbb", " C", "C\n", "", "Do", None, 0, ["C"]])
def test_spell_mode_takes_only_its_own_spelling(tonic):
    assert core.spell_mode(tonic, "ionian") is None


@pytest.mark.parametrize("pcs", [[0, 1.0], [0, "1"], [None], [True], [[0]], "047", None, 7])
def test_normal_form_takes_only_integers(pcs):
    assert core.normal_form(pcs) is None


@pytest.mark.parametrize(
    "arguments",
    [(0.0, "major", 7, "maj"), (0, "dorian", 7, "maj"), (0, "major", "7", "maj"), (0, "major", 7, "major")],
)
def test_roman_numeral_takes_only_its_own_words(arguments):
    assert core.roman_numeral(*arguments) is None


JUNK = st.recursive(
    st.none() | st.floats() | st.binary(max_size=3), lambda inner: st.lists(inner, min_size=1, max_size=3), max_leaves=3
)


@given(JUNK, JUNK)
def test_nothing_makes_a_contract_raise(first, second):
    assert core.spell_mode(first, "ionian") is core.spell_mode("C", second) is None
    assert core.normal_form(first) is None
    assert core.roman_numeral(first, "major", second, "maj") is core.roman_numeral(0, first, 0, second) is None
