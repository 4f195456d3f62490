"""Finds the sections of plain text, and tells a disambiguation page by its opening."""

import re

from indexer.text.document import Document, Section

_LONGEST_HEADING = 60
_MOST_HEADING_WORDS = 7
_SHORTEST_PARAGRAPH = 80
_CLOSERS = frozenset(".:!?。")
_SPACES = re.compile(r"   *")

# Words and light punctuation only, which rules out code, list items and most data.
_HEADING = re.compile(r"(?:\d[\d.]* )?[^\W_a-z](?:[\w ,'’\"&/()–-]|[:.] |[^\0-\x7f。、])*+[.?]?")
_SENTENCE = re.compile(r" (?:is|are|was|were|has|have|had|can|will) |^(?:He|She|It|They|This|See(?! [Aa]lso)) ")
_MARKED_HEADING = re.compile(r"(#{1,6}|={2,6}) ?([^\W_][^=#]*)=*")

_LIST_OF_MEANINGS = re.compile(
    r"(?:\b(?:may|can|could|might) (?:refer to|mean|stand for)|\brefers? to|\bpuò (?:riferirsi a|indicare)"
    r"|\bsteht für|\bpeut (?:désigner|faire référence à)|\bpuede referirse a|\bpode referir-se a|\bkan verwijzen naar"
    r"|\bможет означать|可以指|可能指)"
    r"(?: (?:any of |one of |either of )?(?:the following|(?:several|many|two|three)(?: different)?)(?: \w+)?)? ?[:：]"
    r"|\bis an? (?:[\w-]+ ){0,3}(?:surname|given name|family name)\b.{0,200}"
    r"(?:\b[Pp]eople (?:with|named)\b[^.:]{0,60}|\brefers? to[^.:]{0,30}|\bfollowing people):"
)


def parse_plain(text: str) -> Document:
    """Every line ends up in a section, as its heading or in its text."""
    lines = list(filter(None, map(str.strip, text.splitlines() if "\r" in text else text.split("\n"))))
    sections = []
    heading, level, start = "", 0, 0
    for at in range(1, len(lines) - 1):
        if len(lines[at]) <= _LONGEST_HEADING and (found := _heading(lines, at)):
            sections.append(Section(heading, "\n".join(lines[start:at]), level))
            (heading, level), start = found, at + 1
    sections.append(Section(heading, "\n".join(lines[start:]), level))
    return Document(sections, disambiguation=bool(lines) and lists_meanings(lines[0]))


def clean_lines(text: str) -> str:
    """Without blank lines, runs of spaces, or spaces at either end of a line."""
    text = text.replace("\t", " ").replace("\xa0", " ").strip()
    if "  " in text:
        text = _SPACES.sub(" ", text)
    if "\n" not in text:
        return text
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def lists_meanings(opening: str) -> bool:
    """Whether a page's first line announces a list of namesakes, as "Mercury may refer to:" does."""
    if len(opening) > 400 or (":" not in opening and "：" not in opening):
        return False
    found = _LIST_OF_MEANINGS.search(opening)
    if not found:
        return False
    # After a first sentence the page has a subject of its own, and "refers to: a, b" within a line is a definition.
    if re.search(r"[^\W\d_]{3}\. ", opening[: found.start()]):
        return False
    return found.end() == len(opening) or not found[0].startswith("refer")


def _heading(lines: list[str], at: int) -> tuple[str, int] | None:
    line = lines[at]
    following = lines[at + 1]
    if line[0] in "#=":
        # One `#` is as often a comment or a root prompt.
        marked = _MARKED_HEADING.fullmatch(line)
        return (marked[2].strip(), len(marked[1])) if marked and len(marked[1]) > 1 else None
    if len(following) < _SHORTEST_PARAGRAPH:
        opens_prose = following[-1] in _CLOSERS and following.count(" ") >= _MOST_HEADING_WORDS
        opens_subsection = (
            len(lines[at - 1]) >= _SHORTEST_PARAGRAPH
            and at + 2 < len(lines)
            and len(lines[at + 2]) >= _SHORTEST_PARAGRAPH
        )
        if not (opens_prose or opens_subsection):
            return None
    if line.count(" ") >= _MOST_HEADING_WORDS or lines[at - 1][-1] == ":" or not _HEADING.fullmatch(line):
        return None
    if line[-1] == "." and " " in line and _SENTENCE.search(line):
        return None
    return line.removesuffix("."), 2
