"""A tree as a self-contained SVG picture.

It uses presentation attributes only, so it shows the same inline under a strict content security policy and as a file.
"""

import unicodedata
from html import escape

from searchapi.escaping import one_line
from searchapi.trees.tree import Leaf, Tree

ROW = 24
MARGIN = 16
FONT = 13
LABEL_FONT = 11
GAP = 14
MAX_TITLE = 70
INK, LINE, LABEL, MARK = "#1f2328", "#8c959f", "#0a58a8", "#b3261e"
DUPLICATE = "likely duplicate"


def to_svg(tree: Tree) -> str:
    """The dendrogram, root on the left. Each label sits on the branch that leads to its group."""
    count = len(tree.leaves)
    order = [number for number, _ in tree.walk()]
    y = {number: MARGIN + (row + 0.5) * ROW for row, number in enumerate(tree.leaves_under(tree.root))}
    for number, group in enumerate(tree.groups, count):
        y[number] = (y[group.children[0]] + y[group.children[-1]]) / 2 if group.children else MARGIN + ROW / 2

    start = {tree.root: MARGIN}
    end = {}
    for number in order:
        node = tree.node(number)
        end[number] = start[number] + GAP + (0 if isinstance(node, Leaf) else _width(node.label, LABEL_FONT))
        start |= dict.fromkeys(tree.children(number), end[number])
    edge = max(end.values())

    lines, texts, right = [], [], edge
    for number in order:
        node = tree.node(number)
        lines.append(f"M{start[number]} {y[number]:.1f}H{edge if number < count else end[number]}")
        if isinstance(node, Leaf):
            title = node.name if len(node.name) <= MAX_TITLE else node.name[: MAX_TITLE - 1] + "…"
            mark = f' <tspan fill="{MARK}">● {DUPLICATE}</tspan>' if node.duplicate else ""
            texts.append(f'<text x="{edge + 6}" y="{y[number] + 4:.1f}">{_text(title)}{mark}</text>')
            right = max(right, edge + 6 + _width(f"{title} ● {DUPLICATE}" if mark else title, FONT))
        else:
            if node.children:
                lines.append(f"M{end[number]} {y[node.children[0]]:.1f}V{y[node.children[-1]]:.1f}")
            place = f'x="{start[number] + GAP // 2}" y="{y[number] - 4:.1f}"'
            texts.append(f'<text {place} font-size="{LABEL_FONT}" fill="{LABEL}">{_text(node.label)}</text>')

    width, height = right + MARGIN, max(count, 1) * ROW + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
            f' role="img" font-family="sans-serif" font-size="{FONT}" fill="{INK}">',
            f"<title>{_text(tree.groups[-1].label)}</title>",
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            f'<path d="{"".join(lines)}" fill="none" stroke="{LINE}"/>',
            *texts,
            "</svg>\n",
        ]
    )


def _text(text: str) -> str:
    # XML allows neither of the last two characters of the basic plane.
    return escape(one_line(text), quote=False).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def _width(text: str, font: int) -> int:
    """A generous guess, since the viewer chooses the font."""
    ems = (1 if unicodedata.east_asian_width(c) in "WF" else 0.75 if c.isupper() else 0.6 for c in text)
    return round(font * sum(ems))
