"""Dividing items in two so that the weights between the sides sum to as much as possible."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Bools

Weights = NDArray[np.float64]

ALL_DIVISIONS_UP_TO = 10
STARTS = 16


def maximum_cut(weights: Weights, sizes: Weights, largest: int, random: np.random.Generator) -> Bools:
    """Which items go to the first side: the best division of a few items, or the best that a greedy search finds.

    The search never fills a side past a total size of `largest`, which must be less than the size of all items.
    """
    if not weights.any():
        halves: Bools = np.cumsum(sizes) - sizes / 2 < sizes.sum() / 2
        return halves
    few = len(weights) <= ALL_DIVISIONS_UP_TO
    sides = _all_divisions(len(weights)) if few else _greedy_divisions(weights, sizes, largest, random)
    best: Bools = sides[np.argmin(((sides @ weights) * sides).sum(axis=1))] > 0
    return best


@cache
def _all_divisions(count: int) -> Weights:
    return (np.arange(1, 2 ** (count - 1))[:, None] >> np.arange(count) & 1) * 2.0 - 1


def _greedy_divisions(weights: Weights, sizes: Weights, largest: int, random: np.random.Generator) -> Weights:
    """From several random halves, move the item that gains most until none gains. A row is a division, as ±1."""
    starts = np.arange(STARTS)
    sides: Weights = random.permuted(np.tile(np.arange(len(weights)) % 2 * 2.0 - 1, (STARTS, 1)), axis=1)
    pull = sides @ weights
    rounding = np.abs(weights).max() * 1e-13 * len(weights)
    # An item fits across if the other side's size, (total - side * imbalance) / 2, leaves room for it.
    needed = sizes.sum() + 2 * (sizes - largest)
    while True:
        gains = sides * pull
        gains *= sides * (sides @ sizes)[:, None] >= needed
        best = gains.argmax(axis=1)
        moving = starts[gains[starts, best] > rounding]
        if not len(moving):
            return sides
        moved = best[moving]
        sides[moving, moved] *= -1
        pull[moving] += 2 * sides[moving, moved][:, None] * weights[moved]
