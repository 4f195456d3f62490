"""A tree as JSON, Newick, or a nested wikitext or Markdown list."""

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


def to_newick(tree: Tree) -> str:
    """Newick with quoted names. A branch's length is the drop in height along it."""
    heights, pieces = tree.heights(), []
    path: list[tuple[int, str]] = []  # the nodes that are open, each with the text that closes it
    for number, depth in tree.walk():
        if depth < len(path):
            pieces += [closing for _, closing in reversed(path[depth:])] + [","]
            del path[depth:]
        node, parent = tree.node(number), path[-1][0] if path else number
        name = one_line(node.name if isinstance(node, Leaf) else node.label).replace("'", "''")
        opening, closing = ("(", ")") if tree.children(number) else ("", "")
        pieces.append(opening)
        path.append((number, f"{closing}'{name}':{heights[parent] - heights[number]:.4f}"))
    return "".join(pieces + [closing for _, closing in reversed(path)]) + ";\n"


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
