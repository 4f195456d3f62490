"""Average-linkage clustering: join the two groups with the highest mean similarity until one is left."""

import heapq
from collections.abc import Sequence

from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from indexer.arrays import Floats
from searchapi.trees.tree import Group, Leaf, Tree

TIE = 1e-3
"""Joins whose heights differ by less than this say nothing about their order."""
MAX_DEPTH = 100
"""Well under the depth at which clients' JSON parsers give up (Python's takes about 490 nodes)."""


def average_tree(leaves: Sequence[Leaf], similarity: Floats) -> Tree:
    """The binary tree of two or more articles."""
    joins = linkage(squareform(1 - similarity, checks=False), "average").tolist()
    exact = Tree(leaves, [Group((int(left), int(right)), height) for left, right, height, _ in joins])
    tie = TIE
    while (tree := _balance_ties(exact, tie)).depth() > MAX_DEPTH:
        tie *= 2
    return tree


def _balance_ties(tree: Tree, tie: float) -> Tree:
    """Redo each run of tied joins, smallest groups first. SciPy chains them, one level an article."""
    count = len(tree.leaves)
    heights = tree.heights()
    runs: dict[int, list[int]] = {}
    tops = [tree.root]
    while tops:
        top = tops.pop()
        runs[top], inside = [], list(tree.children(top))
        while inside:
            node = inside.pop()
            if node >= count and heights[top] - heights[node] < tie:
                inside += tree.children(node)
            else:
                runs[top].append(node)
        tops += [node for node in runs[top] if node >= count]

    sizes = tree.sizes()
    renumbered = {leaf: leaf for leaf in range(count)}
    groups: list[Group] = []
    for top in sorted(runs):
        waiting = sorted((sizes[node], renumbered[node]) for node in runs[top])
        while len(waiting) > 1:
            (small, first), (large, second) = heapq.heappop(waiting), heapq.heappop(waiting)
            heapq.heappush(waiting, (small + large, count + len(groups)))
            groups.append(Group((first, second), heights[top]))
        renumbered[top] = waiting[0][1]
    return Tree(tree.leaves, groups)
