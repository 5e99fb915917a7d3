from hypothesis import given, settings
from hypothesis import strategies as st
from music21 import serial

from core.posttonal.row import KINDS, Row, RowForm

FORMS = [RowForm(kind, n) for kind in KINDS for n in range(12)]
ROWS = st.permutations(range(12)).map(tuple)


@given(ROWS)
def test_every_form_is_in_the_matrix(pcs):
    row = Row(pcs)
    lines, columns = row.matrix, tuple(zip(*row.matrix, strict=True))
    assert lines[0] == pcs
    for form in FORMS:
        forwards = row.form(form)[::-1] if form.reverses else row.form(form)
        assert forwards[0] == form.n
        assert forwards in (columns if form.inverts else lines)


@given(ROWS, st.sampled_from(FORMS))
@settings(max_examples=30)
def test_forms_agree_with_music21(pcs, form):
    expected = serial.pcToToneRow(pcs).zeroCenteredTransformation(form.kind, form.n)
    assert list(Row(pcs).form(form)) == expected.pitchClasses()


@given(ROWS, st.integers(0, 11))
def test_combinatorial_forms_are_those_that_complete_the_aggregate(pcs, zero):
    row = Row(pcs, zero)
    assert set(row.combinatorial_forms) == {form for form in FORMS if len({*pcs[:6], *row.form(form)[:6]}) == 12}
