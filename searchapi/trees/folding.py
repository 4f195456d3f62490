"""A binary tree folded into the few levels of a few groups that people browse."""

import math
from collections import deque

from searchapi.trees.tree import Group, Tree, from_top

MIN_WIDTH = 3
MAX_WIDTH = 12
LIST_LENGTH = 6
"""So few articles are easier to read as one list than as groups."""
ALIKE = 0.01
"""A group this low holds copies of one text, and dividing it would tell the reader nothing."""


def fold_tree(tree: Tree, levels: int) -> Tree:
    """The tree with at most `levels` levels of groups between the root and the articles, not yet labelled."""
    count, sizes = len(tree.leaves), tree.sizes()
    heights = tree.heights()
    groups: list[Group] = []
    waiting = deque([(tree.root, levels)])
    while waiting:
        top, left = waiting.popleft()
        if left == 0 or sizes[top] <= LIST_LENGTH or heights[top] < ALIKE:
            parts = list(tree.leaves_under(top))
        else:
            parts = _open(tree, top, _width(sizes[top], left), sizes, heights)
            # One group and a few strays would only name the same articles twice.
            if sum(part >= count for part in parts) == 1 and sizes[top] <= 3 * LIST_LENGTH:
                parts = list(tree.leaves_under(top))
        children = []
        for part in parts:
            if part < count:
                children.append(part)
            else:
                children.append(count + len(groups) + 1 + len(waiting))
                waiting.append((part, left - 1))
        groups.append(Group(tuple(children), heights[top]))
    return from_top(tree.leaves, groups)


def _width(size: int, levels: int) -> int:
    """About as many groups at each level as there are articles in the last, and more at the top than below."""
    return min(MAX_WIDTH, max(MIN_WIDTH, round(1.5 * size ** (1 / (min(levels, 2) + 1)))))


def _open(tree: Tree, top: int, width: int, sizes: list[int], heights: list[float]) -> list[int]:
    """Replace the largest and loosest part by its children until there are `width` groups."""
    count = len(tree.leaves)
    parts = list(tree.children(top))
    # Stray articles are not groups, but they too take a line each.
    while sum(part >= count for part in parts) < width and len(parts) < 2 * width:
        loose = [part for part in parts if sizes[part] > 3 and heights[part] >= max(ALIKE, heights[top] / 2)]
        if not loose:
            break
        place = parts.index(max(loose, key=lambda part: heights[part] ** 2 * math.log(sizes[part])))
        parts[place : place + 1] = tree.children(parts[place])
    return sorted(parts, key=lambda part: -sizes[part])
