"""Commands on which other music software has been reported wrong. The right values are model-labelled."""

import json
from pathlib import Path

import pytest

from tests.asking import data

CASES = [json.loads(line) for line in Path(__file__).with_name("reported_cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["line"])
def test_a_reported_case(case):
    found, expected = data(case["line"]), dict(case["expect"])
    if "note_set" in expected:
        assert {*found["notes"], found["bass"]} == set(expected.pop("note_set"))
    assert {field: found[field] for field in expected} == expected
