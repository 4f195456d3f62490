"""Headings, paragraphs, lists and tables."""

import re
from collections.abc import Iterator

from indexer.text.wikitext import marks

_HEADING = re.compile(r"\n(={1,6}+)([^\n]*)=[ \t\x01\x030-9]*+(?=\n)")
_CELL_SEPARATOR = re.compile(r"\|\||!!")
_ATTRIBUTES = re.compile(
    r"(?:\s*+(?:colspan|rowspan|style|align|class|bgcolor|width|scope) ?= ?(?:\"[^\"]*+\"|[^\s|]++))++\s*\|?"
)
_BLOCK_STARTS = frozenset("*#:; -|!{" + marks.BOX)


def split_sections(text: str) -> Iterator[tuple[str, int, str]]:
    """Each section's heading, level and markup, starting with the lead."""
    heading, level, start = "", 0, 0
    text = f"\n{text}\n".replace(f"\n{marks.BOX}=", "\n=")
    for found in _HEADING.finditer(text):
        yield heading, level, text[start : found.start()]
        heading, level, start = found[2].rstrip("="), len(found[1]), found.end()
    yield heading, level, text[start:]


def flatten(markup: str, is_lead: bool) -> str:
    """One paragraph, list item or table row a line. Boxes and tables above the lead's prose move below it."""
    prose: list[str] = []
    held: list[str] = []
    # Until the lead's first words, `boxes` is not where prose goes.
    boxes = held if is_lead else prose
    tables = 0
    for line in markup.split("\n"):
        if not line:
            (boxes if tables else prose).append(" " if tables else "\n")
        elif line[0] not in _BLOCK_STARTS and not tables:
            prose.append(line + " ")
            if boxes is held and any(map(str.isalpha, line)):
                boxes = prose
        else:
            is_box = line[0] == marks.BOX
            line = line.lstrip(" \t:" + marks.BOX)
            if line.startswith("{|"):
                tables += 1
                boxes.append("\n")
            elif line.startswith("|}"):
                tables = max(tables - 1, 0)
                boxes.append("\n" + line[2:])
            elif line.startswith(("|-", "----")):
                boxes.append("\n" + (line.lstrip("-") if line[0] == "-" else ""))
            # A template may have opened the table, so a row is a row even outside one.
            elif line.startswith(("|", "!")):
                boxes.append(_cells(line[1:].removeprefix("+")) + " ")
            elif tables:
                boxes.append(_without_attributes(line.lstrip("*#:;")) + " ")
            elif is_box:
                boxes.append(f"\n{line.lstrip('*#:;')}\n")
            else:
                prose.append(f"\n{line.lstrip('*#:;')}\n")
                if line.strip("*#:; "):
                    boxes = prose
    return "".join((*prose, "\n", *held))


def _cells(row: str) -> str:
    if "|" not in row and "!" not in row and "=" not in row:
        return row
    return " ".join([_cell(cell) if "|" in cell or "=" in cell else cell for cell in _CELL_SEPARATOR.split(row)])


def _cell(cell: str) -> str:
    return _without_attributes(cell.split("|", 1)[-1])


def _without_attributes(text: str) -> str:
    """Finds attributes by their names, because the bar before or after them may have been a template's to write."""
    found = _ATTRIBUTES.match(text)
    return text[found.end() :] if found else text
