"""The odd-one-out tree of Supaniratisai, Bhumiwat and Pongsiri (2015).

In each triplet, the article outside the most similar pair (a, b) is the odd one, with
`oddity = log(S(a, b) / sqrt(S(a, odd) * S(b, odd)))`. A division earns that oddity if it parts the odd one from both
others, which is `oddity * (cut(a, odd) + cut(b, odd) - cut(a, b)) / 2`. So all the triplets of a group fold into one
weight for each pair, and the best division is the maximum cut of those weights.
"""

from collections import deque
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from searchapi.trees.contrast import Matrix
from searchapi.trees.tree import Group, Leaf, Tree, from_top

Rows = NDArray[np.intp]
Weights = NDArray[np.float64]

FLOOR = 0.3
"""Added to each similarity. Oddity is undefined at zero, and near zero it would mostly measure noise."""
ALL_TRIPLETS_UP_TO = 128
SAMPLED_THIRDS = 40
"""In a larger group, every pair meets this many third articles."""
ALL_DIVISIONS_UP_TO = 10
STARTS = 16
TIE = 1e-4
"""A mean oddity below this is rounding error."""
BLOCK_CELLS = 100_000


def odd_one_out_tree(leaves: Sequence[Leaf], similarity: Matrix, people: Rows, seed: int) -> Tree:
    """The binary tree of two or more articles. Each row of `people` is a person's triplet: (a, b, odd)."""
    random = np.random.default_rng(seed)
    groups: list[Group] = []
    waiting = deque([(np.arange(len(leaves)), people)])
    while waiting:
        members, triplets = waiting.popleft()
        inside = similarity[members[:, None], members]
        side = _divide(inside, triplets, random)
        children = []
        for part in (side, ~side):
            if part.sum() == 1:
                children.append(int(members[part][0]))
            else:
                children.append(len(leaves) + len(groups) + 1 + len(waiting))
                waiting.append((members[part], (np.cumsum(part) - 1)[triplets[part[triplets].all(axis=1)]]))
        groups.append(Group(tuple(children), 1 - float(inside[side][:, ~side].mean())))
    return from_top(leaves, groups)


def fold_triplets(similarity: Matrix, thirds: Rows) -> Weights:
    """Each pair's weight, summed over the triplets that it forms with `thirds`.

    Where two pairs of a triplet tie as the most similar, each reading gets half of the oddity.
    """
    pair = np.log(similarity + FLOOR)
    count = len(pair)
    weights = np.zeros((count, count))
    step = max(1, BLOCK_CELLS // (count * len(thirds)))
    to_third = pair[thirds]
    # An article is not its own third.
    counts = (thirds[:, None] != np.arange(count)).astype(np.float32)
    for start in range(0, count, step):
        rows = slice(start, start + step)
        own, first, second = pair[rows, start:], to_third[:, rows, None], to_third[:, None, start:]
        lead = np.maximum(first, second)
        lead -= own
        # Twice the oddity is three times the largest logarithm less the sum of all three.
        oddity = 3 * np.maximum(lead, 0) + 2 * own - first - second
        oddity *= np.sign(lead)
        weights[rows, start:] = np.einsum("tab,ta,tb->ab", oddity, counts[:, rows], counts[:, start:]) / 4
    weights = np.triu(weights, 1)
    return weights + weights.T


def _fold_people(count: int, triplets: Rows) -> Weights:
    weights = np.zeros((count, count))
    a, b, odd = triplets.T
    for pair, weight in (((a, odd), 0.5), ((b, odd), 0.5), ((a, b), -0.5)):
        np.add.at(weights, pair, weight)
    return weights + weights.T


def _divide(similarity: Matrix, people: Rows, random: np.random.Generator) -> NDArray[np.bool_]:
    """Which articles go to the first side. Neither side is empty."""
    count = len(similarity)
    halves = np.arange(count) < count // 2
    if count == 2:
        return halves
    thirds = np.arange(count) if count <= ALL_TRIPLETS_UP_TO else random.choice(count, SAMPLED_THIRDS, replace=False)
    weights = fold_triplets(similarity, thirds) / len(thirds)
    if np.abs(weights).max() < TIE:
        weights[:] = 0
    if len(people):
        # One person's triplet is worth more than all the computed ones together.
        weights += (np.abs(weights).sum() + 1) * _fold_people(count, people)
    if not weights.any():
        return halves
    sides = _all_divisions(count) if count <= ALL_DIVISIONS_UP_TO else _greedy_divisions(weights, random)
    best = sides[np.argmin(((sides @ weights) * sides).sum(axis=1))] > 0
    return best if 0 < best.sum() < count else halves


@cache
def _all_divisions(count: int) -> Weights:
    return (np.arange(1, 2 ** (count - 1))[:, None] >> np.arange(count) & 1) * 2.0 - 1


def _greedy_divisions(weights: Weights, random: np.random.Generator) -> Weights:
    """From several random starts, move the article that gains most until none gains. A row is a division, as ±1."""
    starts = np.arange(STARTS)
    sides = random.choice([-1.0, 1.0], (STARTS, len(weights)))
    pull = sides @ weights
    least = np.abs(weights).max() * 1e-13 * len(weights)
    while True:
        gains = sides * pull
        best = gains.argmax(axis=1)
        moving = starts[gains[starts, best] > least]
        if not len(moving):
            return sides
        moved = best[moving]
        sides[moving, moved] *= -1
        pull[moving] += 2 * sides[moving, moved][:, None] * weights[moved]
