"""Fits the linear part of the affinity to editors' merges."""

import numpy as np
from scipy.optimize import minimize

from indexer.arrays import Bools, Floats
from indexer.matching.affinity import length_of
from indexer.matching.fitting import Examples
from indexer.matching.network import Inputs, sigmoid

DECAY = 0.08
MERGE_AT_ALL = 0.1
"""The weight of the probability's loss beside that of the ranking."""


def fit_belonging(inputs: Inputs, examples: Examples, kept: Bools | bool = True) -> tuple[Floats, Floats]:
    """Weights and offsets. The inputs that are not `kept` get none."""
    matrix, forward = examples.matrix, examples.targets[:, 0] >= examples.targets[:, 1]
    counted = np.flatnonzero(examples.weights)
    # For "merge at all", a merge counts in its own direction, and the other pairs in one direction each.
    turned = np.where(examples.targets.any(axis=1), ~forward, np.arange(len(matrix)) % 2 == 0)[counted]
    merges = examples.targets[counted].any(axis=1)
    weights = examples.weights[counted] * np.where(merges, 1, 2) / examples.weights[counted][merges].sum()
    present = examples.lists >= 0
    rows = matrix[np.concatenate([examples.lists[present], counted])]
    turned = np.concatenate([examples.turned[present], turned])
    rows[turned] = rows[turned][:, inputs.swapped]
    listed = int(present.sum())
    mean, scale = rows[:listed].mean(axis=0), rows[:listed].std(axis=0) + np.float32(0.02)
    lengths = length_of(rows[:, inputs.places("size")[0]])
    rows = np.column_stack([(rows - mean) / scale * kept, np.full(len(rows), 10, dtype=np.float32)])
    list_weights = (examples.list_weights / examples.list_weights.sum())[:, None]

    def loss(flat: Floats) -> tuple[float, Floats]:
        both = rows @ flat.reshape(2, -1).T.astype(np.float32)
        logits = both[:, 0] + lengths * both[:, 1]
        grid = np.full(present.shape, -np.inf)
        grid[present] = logits[:listed]
        chances = np.exp(grid - grid.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        value = -(list_weights[:, 0] * np.log(chances[:, 0] + 1e-12)).sum()
        value += MERGE_AT_ALL * (weights * np.logaddexp(0, np.where(merges, -1, 1) * logits[listed:])).sum()
        chances[:, 0] -= 1
        errors = np.concatenate(
            [(list_weights * chances)[present], MERGE_AT_ALL * weights * (sigmoid(logits[listed:]) - merges)]
        )
        gradient = (np.stack([errors, errors * lengths]).astype(np.float32) @ rows).ravel()
        return value + DECAY * flat @ flat / 2, gradient + DECAY * flat

    found = minimize(loss, np.zeros(2 * rows.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 40}).x.reshape(
        2, -1
    )
    plain = found[:, :-1] / scale
    return plain.astype(np.float32), (10 * found[:, -1] - plain @ mean).astype(np.float32)
