from itertools import combinations

import pytest
from music21.chord import tables

from core.posttonal.normal_form import normal_order, prime_form
from core.posttonal.operation import Operation, mappings
from core.posttonal.set_class import classes_of_size, complement, interval_vector, set_class

SETS = [pcs for size in range(13) for pcs in combinations(range(12), size)]
OPERATIONS = [Operation(n, inverts) for inverts in (False, True) for n in range(12)]


def test_every_set_has_a_class_that_holds_it():
    for pcs in SETS:
        assert mappings(pcs, set_class(pcs).prime)
    assert [len(classes_of_size(size)) for size in range(13)] == [1, 1, 6, 12, 29, 38, 50, 38, 29, 12, 6, 1, 1]


@pytest.mark.parametrize("size", range(1, 13))
def test_forte_names_agree_with_music21(size):
    for found in classes_of_size(size):
        address = (size, found.number)
        assert prime_form(found.prime, "forte") == tables.addressToPrimeForm(address)
        assert interval_vector(found.prime) == tables.addressToIntervalVector(address)
        partner = tables.addressToZAddress(address)
        assert found.z_number == (partner and partner.forteClass)


def test_the_two_packings_differ_where_the_literature_says():
    assert sum(normal_order(pcs) != normal_order(pcs, "forte") for pcs in SETS) == 204
    classes = [found for size in range(13) for found in classes_of_size(size)]
    differing = [found.name for found in classes if prime_form(found.prime, "forte") != found.prime]
    assert differing == ["5-20", "6-Z29", "6-31", "7-Z18", "7-20", "8-26"]


def test_mappings_agree_with_trying_every_operation():
    for pcs in SETS[::13]:
        for target in (pcs, complement(pcs), Operation(5, inverts=True).apply(pcs)):
            assert mappings(pcs, target) == [each for each in OPERATIONS if set(each.apply(pcs)) == set(target)]
