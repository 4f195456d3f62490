"""The odd-one-out tree of Supaniratisai, Bhumiwat and Pongsiri (2015).

In each triplet, the article outside the most similar pair (a, b) is the odd one, with
`oddity = log(S(a, b) / sqrt(S(a, odd) * S(b, odd)))`. A division earns that oddity if it parts the odd one from both
others, which is `oddity * (cut(a, odd) + cut(b, odd) - cut(a, b)) / 2`. So all the triplets of a group fold into one
weight for each pair, and the best division is the maximum cut of those weights.

On its own that reward favours equal halves, and cuts through a subject to get them. So, as the paper's last section
suggests, a division also pays `PENALTY * oddity * cut(a, b)` for a triplet that no lower node can put right.
"""

from collections import deque
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from indexer.arrays import Bools, Floats
from searchapi.trees.cut import Weights, maximum_cut
from searchapi.trees.tree import Group, Leaf, Tree, from_top

Rows = NDArray[np.intp]

PENALTY = 2
FLOOR = 1.0
"""Added to each similarity. Oddity is undefined at zero, and near zero it would mostly measure noise."""
ALL_TRIPLETS_UP_TO = 128
SAMPLED_THIRDS = 40
"""In a larger group, every pair meets this many third articles."""
TIE = 1e-4
"""A mean oddity below this is rounding error."""
LARGEST_SIDE, SHRINK = 2500, 0.9
"""The most articles on one side, and its factor at each level. Shedding one article a level would take cubic time."""
LOOSE_GROUP = 16
BLOCK_CELLS = 100_000


def odd_one_out_tree(leaves: Sequence[Leaf], similarity: Floats, people: Rows, seed: int) -> Tree:
    """The binary tree of two or more articles. Each row of `people` is a person's triplet: (a, b, odd)."""
    random = np.random.default_rng(seed)
    groups: list[Group] = []
    waiting = deque([(np.arange(len(leaves)), people, 0)])
    while waiting:
        members, triplets, depth = waiting.popleft()
        inside = similarity[members[:, None], members]
        largest = min(len(members) - 1, max(int(LARGEST_SIDE * SHRINK**depth), len(members) // 2 + 1))
        side = _divide(inside, triplets, largest, random)
        children = []
        for part in (side, ~side):
            if part.sum() == 1:
                children.append(int(members[part][0]))
            else:
                children.append(len(leaves) + len(groups) + 1 + len(waiting))
                undecided = triplets[part[triplets].all(axis=1)]
                waiting.append((members[part], (np.cumsum(part) - 1)[undecided], depth + 1))
        groups.append(Group(tuple(children), 1 - float(inside[side][:, ~side].mean())))
    return from_top(leaves, groups)


def fold_triplets(similarity: Floats, thirds: Rows) -> Weights:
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
        oddity *= (1 + PENALTY) * np.sign(lead) - PENALTY
        weights[rows, start:] = np.einsum("tab,ta,tb->ab", oddity, counts[:, rows], counts[:, start:]) / 4
    weights = np.triu(weights, 1)
    return weights + weights.T


def _fold_people(count: int, triplets: Rows) -> Weights:
    weights = np.zeros((count, count))
    a, b, odd = triplets.T
    for pair, weight in (((a, odd), 0.5), ((b, odd), 0.5), ((a, b), -0.5 - PENALTY)):
        np.add.at(weights, pair, weight)
    return weights + weights.T


def _divide(similarity: Floats, people: Rows, largest: int, random: np.random.Generator) -> Bools:
    """Which articles go to the first side. Neither side is empty."""
    count = len(similarity)
    if count == 2:
        return np.array([True, False])
    thirds = np.arange(count) if count <= ALL_TRIPLETS_UP_TO else random.choice(count, SAMPLED_THIRDS, replace=False)
    weights = fold_triplets(similarity, thirds) / len(thirds)
    if np.abs(weights).max() < TIE:
        weights[:] = 0
    if not len(people):
        side = maximum_cut(weights, np.ones(count), largest, random)
        # Where no division pays, the least bad is to shed one article, which says nothing and makes a chain.
        if count > LOOSE_GROUP and weights[side][:, ~side].sum() <= 0:
            side = maximum_cut(weights, np.ones(count), min(largest, 3 * count // 4), random)
        return side
    # While each person's pair moves as one block, no triplet of theirs is broken (Aho and others, 1981).
    pairs = csr_array((np.ones(len(people)), (people[:, 0], people[:, 1])), shape=(count, count))
    _, block = connected_components(pairs, directed=False)
    sizes = np.bincount(block).astype(np.float64)
    if sizes.max() <= largest:
        blocks = csr_array((np.ones(count), (block, np.arange(count))))
        weights = blocks @ (blocks @ weights).T
        np.fill_diagonal(weights, 0)
        return np.isin(block, np.flatnonzero(maximum_cut(weights, sizes, largest, random)))
    # People contradict each other. Each of their triplets is then worth more than all the computed ones together.
    weights += (2 * np.abs(weights).sum() + 1) * _fold_people(count, people)
    return maximum_cut(weights, np.ones(count), largest, random)
