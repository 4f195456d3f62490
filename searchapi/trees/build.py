"""From articles and their relatedness to a labelled tree."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from indexer.errors import BadInput, TooLarge
from searchapi.trees.average import average_tree
from searchapi.trees.contrast import contrast
from searchapi.trees.folding import fold_tree
from searchapi.trees.labels import Commonplace, label_tree
from searchapi.trees.odd_one_out import Rows, odd_one_out_tree
from searchapi.trees.tree import Group, Leaf, Tree

Method = Literal["average", "odd-one-out"]
Triplet = tuple[str, str, str]
"""The ids of two articles that belong together, then of the odd one."""

MAX_ARTICLES = 2000
MAX_TRIPLETS = 100_000


def check_size(count: int) -> None:
    """Refuse a set that is too large, before anyone pays for its matrix."""
    if count > MAX_ARTICLES:
        raise TooLarge(f"A tree takes up to {MAX_ARTICLES:,} articles, and this set has {count:,}.")


def build_tree(
    leaves: Sequence[Leaf],
    relatedness: ArrayLike,
    method: Method = "average",
    *,
    levels: int | None = None,
    triplets: Sequence[Triplet] = (),
    seed: int = 0,
    commonplace: Commonplace | None = None,
) -> Tree:
    """The labelled tree of `leaves`, whatever their order. `relatedness` has a row and a column for each, from 0 to 1.

    The tree is binary, or with `levels` has at most that many levels of groups under the root.
    """
    _check_options(method, levels, triplets, seed)
    count = len(leaves)
    check_size(count)
    order = sorted(range(count), key=lambda row: leaves[row].id)
    leaves = [leaves[row] for row in order]
    people = _triplet_rows(leaves, triplets)
    if count < 2:
        return label_tree(Tree(leaves, [Group(tuple(range(count)), 0.0)]))
    scores = np.asarray(relatedness, dtype=np.float32)
    if scores.shape != (count, count) or not np.isfinite(scores).all():
        raise BadInput(f"The relatedness of {count} articles must be {count} rows of {count} numbers.")
    scores = np.clip(scores[np.ix_(order, order)], 0, 1)
    similarity = contrast((scores + scores.T) / 2)
    if method == "average":
        tree = average_tree(leaves, similarity)
    else:
        tree = odd_one_out_tree(leaves, similarity, people, seed)
    tree = _largest_first(tree)
    return label_tree(tree if levels is None else fold_tree(tree, levels), commonplace)


def _check_options(method: Method, levels: int | None, triplets: Sequence[Triplet], seed: int) -> None:
    if method not in get_args(Method):
        raise BadInput(f"The method must be average or odd-one-out, not {method!r}.")
    if levels is not None and levels < 1:
        raise BadInput("A folded tree needs at least one level.")
    if seed < 0:
        raise BadInput("The seed must not be negative.")
    if triplets and method != "odd-one-out":
        raise BadInput("Only the odd-one-out method takes triplets.")
    if len(triplets) > MAX_TRIPLETS:
        raise TooLarge(f"A tree takes up to {MAX_TRIPLETS:,} triplets.")


def _triplet_rows(leaves: Sequence[Leaf], triplets: Sequence[Triplet]) -> Rows:
    rows = {leaf.id: row for row, leaf in enumerate(leaves)}
    if len(rows) < len(leaves):
        raise BadInput("An article is in the set twice.")
    for place, triplet in enumerate(triplets, 1):
        if len(triplet) != 3 or len(set(triplet)) != 3:
            raise BadInput(f"Triplet {place} does not name three different articles.")
        for article in triplet:
            if article not in rows:
                raise BadInput(f"Triplet {place} names {article!r}, which is not among the tree's articles.")
    return np.array([[rows[article] for article in triplet] for triplet in triplets], dtype=np.intp).reshape(-1, 3)


def _largest_first(tree: Tree) -> Tree:
    sizes = tree.sizes()
    names = [leaf.name.casefold() for leaf in tree.leaves] + [""] * len(tree.groups)
    groups = [
        replace(group, children=tuple(sorted(group.children, key=lambda child: (-sizes[child], names[child]))))
        for group in tree.groups
    ]
    return Tree(tree.leaves, groups)
