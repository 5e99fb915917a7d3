"""Normal and prime form."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

Pcs: TypeAlias = tuple[int, ...]
Packing: TypeAlias = Literal["rahn", "forte"]


def rotations(pcs: Iterable[int]) -> list[Pcs]:
    """From the one that starts on the lowest pitch class."""
    ascending = tuple(sorted({pc % 12 for pc in pcs}))
    return [ascending[start:] + ascending[:start] for start in range(len(ascending))]


def compared_places(size: int, packing: Packing) -> list[int]:
    """The members whose distance from the first is compared, in turn. Both packings begin with the last."""
    inner = range(size - 2, 0, -1) if packing == "rahn" else range(1, size - 1)
    return [size - 1, *inner] if size > 1 else []


def contest(candidates: list[Pcs], packing: Packing) -> list[tuple[int, list[Pcs]]]:
    """Each place that had to be compared, with the candidates that were still in afterwards."""
    rounds = []
    for place in compared_places(len(candidates[0]), packing):
        if len(candidates) == 1:
            break
        distances = [(pcs[place] - pcs[0]) % 12 for pcs in candidates]
        least = min(distances)
        candidates = [pcs for pcs, distance in zip(candidates, distances, strict=True) if distance == least]
        rounds.append((place, candidates))
    return rounds


def most_packed(candidates: list[Pcs], packing: Packing) -> Pcs:
    """A tie that lasts goes to the earliest candidate."""
    if not candidates:
        return ()
    rounds = contest(candidates, packing)
    return rounds[-1][1][0] if rounds else candidates[0]


def normal_order(pcs: Iterable[int], packing: Packing = "rahn") -> Pcs:
    return most_packed(rotations(pcs), packing)


def from_zero(pcs: Pcs) -> Pcs:
    return tuple([(pc - pcs[0]) % 12 for pc in pcs])


def prime_candidates(pcs: Pcs, packing: Packing) -> list[Pcs]:
    """The normal forms of the set and of its inversion, each moved to start on 0."""
    return [from_zero(normal_order(pcs, packing)), from_zero(normal_order([-pc for pc in pcs], packing))]


def prime_form(pcs: Pcs, packing: Packing = "rahn") -> Pcs:
    return most_packed(prime_candidates(pcs, packing), packing)


def normal_form(pcs: list[int]) -> list[int] | None:
    """The normal form of a list of integers, taken modulo 12, by Rahn's packing. None for any other argument.

    >>> normal_form([0, 4, 11])
    [11, 0, 4]
    """
    if not isinstance(pcs, list | tuple) or not all(isinstance(pc, int) and not isinstance(pc, bool) for pc in pcs):
        return None
    return list(normal_order(pcs))
