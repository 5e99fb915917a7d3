"""The weights file. Member `n` never saw fold `n % FOLDS`, so the shipped weights can be cross-validated."""

import numpy as np

from core.score.network import Ensemble
from tests.accuracy._score_model.corpus import FOLDS


def packed(members):
    """The reverse of `core.score.network.unpacked`."""
    stored = {}
    for name in members[0]:
        weights = np.stack([member[name] for member in members])
        if weights.ndim == 3:
            scale = stored[f"{name}.scale"] = (abs(weights).max(1, keepdims=True) / 127 + 1e-9).astype(np.float32)
            weights = np.round(weights / scale).astype(np.int8)
        stored[name] = weights
    return stored


def blind_to(fold, ensemble):
    return Ensemble({name: weights[fold::FOLDS] for name, weights in ensemble.weights.items()})
