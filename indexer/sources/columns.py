"""Which column of a table, or key of a JSON record, holds which part of an article."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from indexer.article import Article, Format
from indexer.errors import BadInput
from indexer.sources.items import Problem
from indexer.sources.records import to_article

_USUAL_NAMES: dict[str, tuple[str, ...]] = {
    "id": ("pageid", "articleid", "docid", "documentid"),
    "text": ("body", "content", "contents", "bodyhtml", "html", "markdown", "wikitext"),
    "title": ("pagetitle", "name", "subject", "headline"),
    "url": ("htmlurl", "permalink", "link"),
    "categories": ("category", "tags", "labels", "labelnames"),
    "language": ("lang", "locale"),
    "format": (),
    "links": (),
    "namespace": (),
    "edition": (),
    "revision": (),
}
_STAND_INS_FOR_ID = ("path", "slug", "url")
_FORMAT_OF_COLUMN = {"html": "html", "bodyhtml": "html", "markdown": "markdown", "wikitext": "wikitext"}
_OPENS_AS_HTML = re.compile(r"\s*<(?:!doctype|html|body|div|p|h[1-6]|ul|ol|table|section|article)[\s>]", re.IGNORECASE)


@dataclass(frozen=True)
class Columns:
    names: Mapping[str, str] = field(default_factory=dict)
    """The column for a field, such as {"text": "Answer"}. An empty name leaves the field out."""
    format: Format | None = None
    """The markup of the records that do not state theirs."""

    def __post_init__(self) -> None:
        if unknown := self.names.keys() - _USUAL_NAMES.keys():
            raise BadInput(f"An article has no field {min(unknown)!r}; the fields are {', '.join(_USUAL_NAMES)}.")

    def choose(self, header: Iterable[str]) -> dict[str, str]:
        """Each field's column as `header` spells it. Raises `BadInput` if one is missing or in doubt."""
        header = [name for name in header if name.strip()]
        by_key: dict[str, list[str]] = {}
        for name in header:
            by_key.setdefault(column_key(name), []).append(name)
        chosen = {}
        for part, usual in _USUAL_NAMES.items():
            given = self.names.get(part)
            found = by_key.get(column_key(part if given is None else given), [])
            if given is None and not found:
                found = [name for key in usual for name in by_key.get(key, ())]
                if part == "id" and not found:
                    found = next((by_key[key] for key in _STAND_INS_FOR_ID if key in by_key), [])
            found = [name for name in found if name == (given or part)] or found
            needed = bool(given) or part in ("id", "text")
            if needed and not found:
                wanted = f"named {given!r}" if given else f"for the {part}"
                raise BadInput(f"There is no column {wanted} among {_listed(header)}; name one as {part}=COLUMN.")
            if needed and len(found) > 1:
                raise BadInput(f"The {part} could be any of the columns {_listed(found)}; name one as {part}=COLUMN.")
            if found:
                chosen[part] = found[0]
        return chosen

    def article(self, chosen: Mapping[str, str], record: Mapping[str, object]) -> Article:
        fields = {part: record.get(name) for part, name in chosen.items()}
        for part, value in fields.items():
            if isinstance(value, str):
                fields[part] = _cell(part, chosen[part], value)
            elif isinstance(value, list):
                # Many APIs give a tag as an object.
                names = (x.get("name", x.get("title")) if isinstance(x, dict) else x for x in value)
                fields[part] = [name for name in names if name is not None]
        if not fields.get("format"):
            is_html = _OPENS_AS_HTML.match(str(fields["text"]))
            evident = _FORMAT_OF_COLUMN.get(column_key(chosen["text"]), "html" if is_html else "text")
            fields["format"] = self.format or evident
        return to_article(fields)


def column_key(name: str) -> str:
    """`Page ID`, `page_id` and `pageId` are one name."""
    return re.sub(r"[\s_\-\ufeff]", "", name).casefold()


def without_repeats(items: Iterable[tuple[str, Article | Problem]]) -> Iterator[Article | Problem]:
    """The items, given with their places. Of two different articles with one id, the second is a problem."""
    contents: dict[str, int] = {}
    for place, item in items:
        if isinstance(item, Problem):
            yield item
        elif item.id not in contents:
            contents[item.id] = hash(item)
            yield item
        elif contents[item.id] != hash(item):
            yield Problem(place, f"The id {item.id!r} already belongs to a different record.")


def _cell(part: str, column: str, value: str) -> object:
    if part == "text":
        return value.replace("\r\n", "\n")
    # Fixed-width exports pad with NUL.
    value = value.rstrip("\0").strip()
    if part == "title":
        return " ".join(value.split())
    if part == "id" and re.fullmatch(r"\d[.,]\d+E\+\d\d", value):
        raise BadInput(f"A spreadsheet has rounded the id to {value}; format the column as text and export again.")
    if part not in ("links", "categories"):
        return value
    if re.match(r'\[\s*["\]]', value):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            raise BadInput(f"The {part} look like a JSON list, but are not one.") from None
    # Titles and categories often hold a comma; tags do not.
    separator = r"[|;,\n]" if column_key(column) in ("tags", "labels") else r"[|;\n]"
    return [name.strip() for name in re.split(separator, value) if name.strip()]


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:20]) + (" and more" if len(names) > 20 else "")
