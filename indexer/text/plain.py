"""Finds the sections of plain text."""

from indexer.text.document import Document, Section


def parse_plain(text: str) -> Document:
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    sections = []
    heading, start = "", 0
    for at in range(1, len(lines) - 1):
        if len(lines[at]) <= 50 and len(lines[at + 1]) > 80 and lines[at].count(" ") < 5:
            sections.append(Section(heading, "\n".join(lines[start:at]), 2 if heading else 0))
            heading, start = lines[at].rstrip("."), at + 1
    sections.append(Section(heading, "\n".join(lines[start:]), 2 if heading else 0))
    return Document(sections)
