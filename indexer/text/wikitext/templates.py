"""Replaces each template with the facts in its arguments, or with nothing."""

import calendar
import re
from functools import lru_cache
from typing import Literal

from indexer.article import Article
from indexer.text.document import Document, MergeTag
from indexer.text.wikitext import marks
from indexer.text.wikitext.names import MEDIA_SUFFIX, SYMBOLS, Kind, kind_of
from indexer.text.wikitext.tags import Stash

# Family trees nest dozens deep. Each level costs a pass, so a huge page gets fewer.
_DEEPEST = 40
_PASS_BUDGET = 16_000_000
_INNERMOST = re.compile(r"\{\{(?!\{)([^{}]*+(?:(?:\{(?!\{)|\}(?!\}))[^{}]*+)*+)\}\}")
_PARAMETER = re.compile(r"\{\{\{[^{}|]*+\|?([^{}]*+)\}\}\}")
# A bar inside a link, or inside a caption's link, separates no arguments.
_ARGUMENT = re.compile(
    r"\|(?:\s*+([^|=\[<\n\0-\x07]++)=)?"
    r"((?:[^|\[]++|\[\[(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+\]\]|\[)*+)"
)
_SETTING_NAME = re.compile(
    r"(?:^|[ _-])(?:alt|pos|ref|id|df|mf|lk|abbr|url|link|lat(?:[dms]|ns)?|long?(?:[dms]|ew))(?:$|[ _\d-])"
    r"|(?:image|img|logo|map|flag|font|col|total)[ _-]?(?:size|width)|style$|[a-z]class$|colou?r$|align|upright"
    r"|pushpin|mapframe|zoom|padding|collaps|^(?:image\d*|img|float|direction|sesso|bg|nocat|display)$"
)
_SETTING_VALUE = re.compile(
    r"yes|no|y|n|on|off|true|false|none|auto|left|right|center|thumb|sì|si|[\dx.]+ ?(?:px|em)(?: solid .*)?"
    rf"|#[0-9a-f]{{3,6}}|[^\[\n]*{MEDIA_SUFFIX}(?:\0.*)?",
    re.I,
)
_BANNER_ARGUMENTS = frozenset(("date", "reason", "section", "talk", "discuss", "small", "bot"))
_MONTH_AND_YEAR = re.compile(r"[^\W\d]+ \d{4}|\d{4}年\d+月.*")
_PAGE_NAME = re.compile(r"(?:\[\[)?:?([^\[\]{}<>|#\n\0-\x07]*+)")
_NOT_A_TITLE = re.compile(r"^(?:talk|section)\b|[.!?]$|\[\[|^(?:\S*+ ){7}", re.I)
_MOST_MERGED = 20
_RANGE_WORDS = frozenset(("to", "and", "or", "by", "x", "×", "-", "–", "+/-", "to(-)", "and(-)"))
_DIRECTIONS: dict[Kind, Literal["to", "from", "with"]] = {
    Kind.MERGE_TO: "to",
    Kind.MERGE_FROM: "from",
    Kind.MERGE_WITH: "with",
}
_ITALIAN_DIRECTIONS = {"a": Kind.MERGE_TO, "da": Kind.MERGE_FROM}

Named = dict[str, str]


class Templates:
    """Notes a page's merge tags, see-also links and disambiguation mark in `document` as it meets them."""

    def __init__(self, article: Article, document: Document, stash: Stash) -> None:
        self.article = article
        self.document = document
        self.stash = stash
        self.rendered: dict[str, str] = {}

    def replace(self, text: str) -> str:
        """Works from the inside out. What is nested too deep, or left open, stays as text without its braces."""
        if "{{{" in text:
            text = _PARAMETER.sub(r"\1", text)
        for _ in range(min(_DEEPEST, _PASS_BUDGET // (len(text) + 1) + 2)):
            text, count = _INNERMOST.subn(self._replace_one, text)
            if not count or "{{" not in text:
                break
        return text.replace("{{", " ").replace("}}", " ").replace(marks.BAR, "|")

    def _replace_one(self, found: re.Match[str]) -> str:
        body = found[1]
        text = self.rendered.get(body)
        if text is None:
            text = self.rendered[body] = self._render(body)
        if text:
            start, end = found.span()
            if (not start or found.string[start - 1] in "\n}") and found.string[end : end + 1] in ("\n", "{"):
                return marks.BOX + text.replace("\n", "\n" + marks.BOX)
        return text

    def _render(self, body: str) -> str:
        head, bar, _ = body.partition("|")
        name = _normal_name(head[:100])
        if name in SYMBOLS:
            return SYMBOLS[name]
        if ":" in name:
            return _parser_function(head, body)
        kind = kind_of(name, self.article.language)
        if kind is Kind.CLUTTER:
            return ""
        if kind is Kind.CITATION:
            return self.stash.reference("{{" + body + "}}")
        if kind is Kind.DISAMBIGUATION:
            self.document.disambiguation = True
            return ""
        if kind is Kind.REFERENCE_LIST:
            return "".join(found[0] for found in marks.REFERENCES.finditer(body))
        if not bar:
            return self.article.title if name == "pagename" and len(self.article.title) < 100 else ""
        return self._render_arguments(kind, *arguments(body))

    def _render_arguments(self, kind: Kind, values: list[str], named: Named) -> str:
        if kind is Kind.UNKNOWN:
            return _unknown(values, named)
        if kind is Kind.INFOBOX:
            return marks.aside(marks.BREAK.join(_facts(values, named)))
        if kind is Kind.PROSE:
            return " ".join(_facts(values, named))
        if kind in _DIRECTIONS or kind is Kind.DELETION:
            self._note_merge(kind, values, named)
            return ""
        if not values:
            return named.get("text", "")
        match kind:
            case Kind.SEE_ALSO:
                self.document.links += map(_page_name, values)
                return ""
            case Kind.FOOTNOTE:
                return marks.aside(values[0])
            case Kind.QUANTITY:
                return _quantity(values)
            case Kind.DATE:
                return _date(values)
            case Kind.LINK:
                return f"[[{values[0]}|{named.get('lt') or named.get('label') or values[0]}]]"
        return values[0] if kind is Kind.FIRST else values[-1]

    def _note_merge(self, kind: Kind, values: list[str], named: Named) -> None:
        if kind is Kind.DELETION:
            kind, values = Kind.MERGE_TO, [named.get("target", "")] if "merg" in named.get("outcome", "") else []
        elif self.article.language == "it":
            # There the later arguments are a topic and a date.
            kind, values = _ITALIAN_DIRECTIONS.get(named.get("verso", ""), kind), values[:1]
        # Some wikis list more pages after the first, and others give a reason.
        others = [value for value in values[1:_MOST_MERGED] if not _NOT_A_TITLE.search(value[:200])]
        for value in (*values[:1], *others):
            if title := _page_name(value):
                self.document.merge_tags.append(MergeTag(_DIRECTIONS[kind], title))


def arguments(body: str) -> tuple[list[str], Named]:
    """A template's positional and named arguments that are not empty."""
    values = []
    named = {}
    for name, value in _ARGUMENT.findall(body):
        if value := value.strip():
            name = name.strip()
            if not name or name.isdigit():
                values.append(value)
            else:
                named[name.lower()] = value
    return values, named


@lru_cache(maxsize=16384)
def _normal_name(head: str) -> str:
    name = " ".join(head.replace("_", " ").lower().split())
    return name.removeprefix("safe").removeprefix("subst:").removeprefix("template:") if ":" in name else name


def _page_name(value: str) -> str:
    found = _PAGE_NAME.match(value)
    return found[1].replace("_", " ").strip() if found else ""


def _parser_function(head: str, body: str) -> str:
    name, _, first = head.partition(":")
    name = name.strip().lower()
    if name in ("formatnum", "lc", "uc", "lcfirst", "ucfirst"):
        return first
    if name == "#if":
        branches: list[str] = [value for _, value in _ARGUMENT.findall(body)] + ["", ""]
        return branches[0 if first.strip() else 1]
    return ""


@lru_cache(maxsize=16384)
def _is_setting(name: str) -> bool:
    return bool(_SETTING_NAME.search(name))


def _facts(values: list[str], named: Named) -> list[str]:
    if named:
        values = values + [value for name, value in named.items() if not _is_setting(name[:60])]
    return [value for value in values if not _SETTING_VALUE.fullmatch(value)]


def _unknown(values: list[str], named: Named) -> str:
    if not named and len(values) == 1:
        return values[0]
    # Whatever it is called, a template with just a month and a reason is a maintenance tag.
    if "date" in named and _MONTH_AND_YEAR.fullmatch(named["date"]) and named.keys() <= _BANNER_ARGUMENTS:
        return ""
    facts = _facts(values, named)
    return marks.aside(marks.BREAK.join(facts)) if len(named) > 3 else " ".join(facts)


def _quantity(values: list[str]) -> str:
    """The amount as it was given, without the units to convert it to: `5 to 8 km`, `6 ft 2 in`."""
    end = 1
    while end + 1 < len(values) and values[end] in _RANGE_WORDS:
        end += 2
    if end + 2 < len(values) and values[end + 1][0].isdigit():
        end += 2
    return " ".join(values[: end + 1])


def _date(values: list[str]) -> str:
    year, month, day = (*values, "", "")[:3]
    if month.isdecimal() and len(month) <= 2 and 1 <= int(month) <= 12:
        return f"{day.lstrip('0')} {calendar.month_name[int(month)]} {year}".strip()
    return year
