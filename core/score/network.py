"""A small network that gives each frame its chances of every chord and key. tests/accuracy/_score_model fits it.

All twelve pitch classes share its weights. Layers that mix them, by interval, take turns with layers that run
through time, so it treats every transposition alike. Several networks are evaluated at once and averaged.
"""

from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from core.score.arrays import Floats, log_softmax
from core.score.grammar import Grammar
from core.score.vocabulary import LABELS, QUALITIES, SHAPES

# What the last layer says of each pitch class: as root of each quality and inversion, as bass, tonic and chord tone.
INVERSION = len(QUALITIES)
BASS, MAJOR, MINOR, CHANGE, MEMBER, OUTPUTS = range(INVERSION + 4, INVERSION + 10)
INTERVALS = (np.arange(12)[:, None] - np.arange(12)) % 12
DEPTH = 2


class Opinion(NamedTuple):
    """For each frame: the log chance of each label and of each key, and the log odds that the label has changed."""

    labels: Floats
    keys: Floats
    changes: Floats


class Ensemble:
    """Each weight has the members on its first axis. So has each activation: members x (frames x 12) x channels."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self.weights = weights
        self.grammar = Grammar(weights)
        self._rings = [_ring(weights[f"mix{layer}.ring"]) for layer in range(DEPTH + 1)]

    def opinion(self, features: Floats) -> Opinion:
        state = self._mixed(self._linear(features.reshape(1, -1, features.shape[-1]), "entry"), 0)
        for layer in range(1, DEPTH + 1):
            state = self._mixed(self._remembered(state, layer), layer)
        outputs = self._linear(_normal(state), "exit").mean(0).reshape(len(features), 12, OUTPUTS)
        labels = outputs.reshape(len(features), -1) @ terms() + np.tile(self.weights["shapes"].mean(0), 12)
        keys = outputs[..., MAJOR : MINOR + 1].reshape(len(features), -1)
        return Opinion(log_softmax(labels), log_softmax(keys), outputs[..., CHANGE].mean(1))

    def _linear(self, state: Floats, name: str) -> Floats:
        result: Floats = state @ self.weights[f"{name}.weight"]
        result += self.weights[f"{name}.bias"][:, None]
        return result

    def _mixed(self, state: Floats, layer: int) -> Floats:
        normal, ring = _normal(state), self._rings[layer]
        hidden = self._linear(normal, f"mix{layer}.own")
        offered = self._linear(normal, f"mix{layer}.offer").reshape(len(state), -1, ring.shape[1])
        hidden += (offered @ ring).reshape(hidden.shape)
        return state + self._linear(np.maximum(hidden, 0, out=hidden), f"mix{layer}.out")

    def _remembered(self, state: Floats, layer: int) -> Floats:
        """An LSTM in each direction. Arrays are kept as frames x gates x directions x members x 12 x cells."""
        members, name, normal = len(state), f"time{layer}", _normal(state)
        recurrent = np.stack([self.weights[f"{name}.{way}.recurrent"] for way in ("ahead", "back")])
        cells = recurrent.shape[2]
        recurrent = np.ascontiguousarray(recurrent.reshape(2, members, cells, 4, cells).transpose(3, 0, 1, 2, 4))
        ahead, back = (
            self._linear(normal, f"{name}.{way}").reshape(members, -1, 12, 4, cells).transpose(1, 3, 0, 2, 4)
            for way in ("ahead", "back")
        )
        outputs = np.zeros((len(ahead) + 1, 2, members, 12, cells), np.float32)
        memory = np.zeros_like(outputs[0])
        for frame in range(len(ahead)):
            gates = outputs[frame] @ recurrent
            gates[:, 0] += ahead[frame]
            gates[:, 1] += back[-1 - frame]
            np.tanh(gates, out=gates)
            gates[:3] += 1  # twice the logistic function: the weights of these gates are stored halved
            admit, keep, show, news = gates
            memory = (keep * memory + admit * news) / 2
            outputs[frame + 1] = show * np.tanh(memory) / 2
        both = np.concatenate([outputs[1:, 0], outputs[:0:-1, 1]], -1).swapaxes(0, 1)
        return state + self._linear(both.reshape(members, -1, 2 * cells), f"{name}.out")


@cache
def terms() -> Floats:
    """Which outputs add up to each label's score. Rare chords learn from common ones through their members."""
    table = np.zeros((12, OUTPUTS, LABELS), np.float32)
    for label in range(LABELS):
        root, shape = label // len(SHAPES), SHAPES[label % len(SHAPES)]
        table[root, [shape.quality, INVERSION + shape.inversion], label] = 1
        table[(root + shape.bass.semitones) % 12, BASS, label] = 1
        table[[(root + interval.semitones) % 12 for interval in shape.intervals], MEMBER, label] = 0.5
    return table.reshape(-1, LABELS)


@cache
def shipped() -> Ensemble:
    with resources.files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as stored:
        return Ensemble(unpacked(stored))


def unpacked(stored: Mapping[str, Floats]) -> dict[str, Floats]:
    """A matrix is stored as bytes, with a scale for each column."""
    names = [name for name in stored if not name.endswith(".scale")]
    return {name: stored[name].astype(np.float32) * stored.get(f"{name}.scale", np.float32(1)) for name in names}


def _ring(by_interval: Floats) -> Floats:
    """From a matrix for each interval to one matrix between all pitch classes."""
    members, rows, columns = by_interval.shape
    blocks = by_interval.reshape(members, 12, -1, columns)[:, INTERVALS]
    return blocks.transpose(0, 1, 3, 2, 4).reshape(members, rows, 12 * columns)


def _normal(state: Floats) -> Floats:
    mean = np.full((state.shape[-1], 1), 1 / state.shape[-1], np.float32)  # a product is faster than a short sum
    centred: Floats = state - state @ mean
    centred /= np.sqrt(np.square(centred) @ mean + 1e-5)
    return centred
