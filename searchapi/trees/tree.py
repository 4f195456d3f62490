"""A tree of articles, held in flat lists so that no depth meets a recursion limit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Leaf:
    """An article, with what a tree needs to name it and its groups."""

    id: str
    title: str = ""
    phrases: Sequence[str] = ()
    """From `key_phrases`, best first."""
    categories: Sequence[str] = ()
    duplicate: bool = False
    """Whether to mark the article as a likely duplicate."""

    @property
    def name(self) -> str:
        return " ".join(self.title.split() or self.id.split())


@dataclass(frozen=True, slots=True)
class Group:
    """An inner node."""

    children: tuple[int, ...]
    height: float
    """How unlike its children are, from 0 to 1. Never less than a child's."""
    label: str = ""


@dataclass(frozen=True, slots=True)
class Tree:
    """Nodes are numbers: first the leaves, then the groups, each after its children. The root is always a group."""

    leaves: Sequence[Leaf]
    groups: Sequence[Group]

    @property
    def root(self) -> int:
        return len(self.leaves) + len(self.groups) - 1

    def node(self, number: int) -> Leaf | Group:
        count = len(self.leaves)
        return self.leaves[number] if number < count else self.groups[number - count]

    def children(self, number: int) -> tuple[int, ...]:
        return () if number < len(self.leaves) else self.groups[number - len(self.leaves)].children

    def sizes(self) -> list[int]:
        """The number of leaves under each node."""
        sizes = [1] * len(self.leaves)
        for group in self.groups:
            sizes.append(sum(sizes[child] for child in group.children))
        return sizes

    def heights(self) -> list[float]:
        return [0.0] * len(self.leaves) + [group.height for group in self.groups]

    def depth(self) -> int:
        """The most groups above any leaf."""
        return max(depth for _, depth in self.walk())

    def leaves_under(self, top: int) -> Iterator[int]:
        return (number for number, _ in self.walk(top) if number < len(self.leaves))

    def walk(self, top: int | None = None) -> Iterator[tuple[int, int]]:
        """Each node and its depth, in reading order, from the root or from `top`."""
        stack = [(self.root if top is None else top, 0)]
        while stack:
            number, depth = stack.pop()
            yield number, depth
            stack += [(child, depth + 1) for child in reversed(self.children(number))]


def from_top(leaves: Sequence[Leaf], groups: Sequence[Group]) -> Tree:
    """The tree whose groups were numbered root first, each before its children."""
    count = len(leaves)
    mirror = 2 * count + len(groups) - 1
    heights = [0.0] * count
    turned = []
    for group in reversed(groups):
        children = tuple(child if child < count else mirror - child for child in group.children)
        heights.append(max([group.height, *(heights[child] for child in children)]))
        turned.append(Group(children, heights[-1]))
    return Tree(leaves, turned)
