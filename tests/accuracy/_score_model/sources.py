"""All that the networks are fitted on, and the share of each kind."""

import random
from typing import NamedTuple

from tests.accuracy._score_model.examples import example_of
from tests.accuracy._score_model.variants import charts, exercise_of, melody_of, retold, textbook


class Source(NamedTuple):
    share: float
    examples: list  # each with the fold of the piece that it was made from, or -1


def sources_of(pieces, data):
    chance = random.Random(0)

    def made(variant, times):
        return [(piece.fold, example_of(variant(piece, chance))) for piece in pieces for _ in range(times)]

    return [
        Source(0.34, [(piece.fold, example_of(piece)) for piece in pieces]),
        Source(0.47, made(retold, 4)),
        Source(0.04, made(melody_of, 1)),
        Source(0.03, made(exercise_of, 3)),
        Source(0.06, [(-1, example_of(chart)) for chart in charts(data, chance)]),
        Source(0.06, [(-1, example_of(textbook(chance))) for _ in range(600)]),
    ]
