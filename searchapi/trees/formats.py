"""A tree as JSON, Newick, or a nested wikitext or Markdown list."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from searchapi.escaping import markdown_text, one_line, terminal_text, wikitext_link, wikitext_text
from searchapi.trees.dendrogram import to_svg
from searchapi.trees.tree import Leaf, Tree


def to_dict(tree: Tree) -> dict[str, Any]:
    """The root, as nested `{"label", "children"}` groups and `{"id", "title"}` leaves."""
    nodes = [_leaf_fields(leaf) for leaf in tree.leaves]
    for group in tree.groups:
        nodes.append({"label": group.label, "children": [nodes[child] for child in group.children]})
    return nodes[-1]


def to_json(tree: Tree) -> str:
    """`to_dict` as JSON text. Unlike `json.dumps`, it takes a tree of any depth."""

    def ends(number: int, parent: int) -> tuple[str, str]:
        node = tree.node(number)
        if isinstance(node, Leaf):
            return json.dumps(_leaf_fields(node)), ""
        return f'{{"label": {json.dumps(node.label)}, "children": [', "]}"

    return _nest(tree, ends)


def to_newick(tree: Tree) -> str:
    """Newick with quoted names. A branch's length is the drop in height along it."""
    heights = tree.heights()

    def ends(number: int, parent: int) -> tuple[str, str]:
        node = tree.node(number)
        name = one_line(node.name if isinstance(node, Leaf) else node.label).replace("'", "''")
        tail = f"'{name}':{heights[parent] - heights[number]:.4f}"
        return ("(", f"){tail}") if tree.children(number) else (tail, "")

    return _nest(tree, ends) + ";\n"


def to_wikitext(tree: Tree) -> str:
    """A bulleted list of bold labels and links to the articles."""
    lines = []
    for number, depth in tree.walk():
        node = tree.node(number)
        if isinstance(node, Leaf):
            item = wikitext_link(node.title) if node.title.strip() else wikitext_text(node.id)
        else:
            item = f"'''{wikitext_text(node.label)}'''"
        lines.append(f"{'*' * (depth + 1)} {item}\n")
    return "".join(lines)


def to_markdown(tree: Tree) -> str:
    """A bulleted list of bold labels and the articles' titles."""
    lines = []
    for number, depth in tree.walk():
        node = tree.node(number)
        item = markdown_text(node.name) if isinstance(node, Leaf) else f"**{markdown_text(node.label)}**"
        lines.append(f"{'  ' * depth}- {item}\n")
    return "".join(lines)


def to_text(tree: Tree) -> str:
    """An outline for a terminal."""
    lines = []
    # For each depth of the path so far, the last child of the node above.
    lasts, path = list[int](), list[int]()
    for number, depth in tree.walk():
        node = tree.node(number)
        del lasts[depth:], path[depth:]
        path.append(number)
        ends = [step == last for step, last in zip(path[1:], lasts, strict=True)]
        rails = ["   " if end else "│  " for end in ends[:-1]] + ["└─ " if end else "├─ " for end in ends[-1:]]
        name = node.name + "  [likely duplicate]" * node.duplicate if isinstance(node, Leaf) else node.label
        lines.append(f"{''.join(rails)}{terminal_text(name)}\n")
        lasts += tree.children(number)[-1:]
    return "".join(lines)


class Export(NamedTuple):
    write: Callable[[Tree], str]
    media_type: str
    extension: str


EXPORTS = {
    "text": Export(to_text, "text/plain", "txt"),
    "newick": Export(to_newick, "text/plain", "nwk"),
    "wikitext": Export(to_wikitext, "text/plain", "wiki"),
    "markdown": Export(to_markdown, "text/markdown", "md"),
    "svg": Export(to_svg, "image/svg+xml", "svg"),
}
"""The formats besides JSON."""


def _leaf_fields(leaf: Leaf) -> dict[str, Any]:
    return {"id": leaf.id, "title": leaf.title} | ({"duplicate": True} if leaf.duplicate else {})


def _nest(tree: Tree, ends: Callable[[int, int], tuple[str, str]]) -> str:
    """Each node's children, with commas between them, inside the two strings that `ends(node, parent)` gives."""
    pieces = []
    opened: list[tuple[int, str]] = []
    for number, depth in tree.walk():
        if depth < len(opened):
            pieces += [closing for _, closing in reversed(opened[depth:])] + [","]
            del opened[depth:]
        opening, closing = ends(number, opened[-1][0] if opened else number)
        pieces.append(opening)
        opened.append((number, closing))
    return "".join(pieces + [closing for _, closing in reversed(opened)])
