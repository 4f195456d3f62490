"""What a live wiki says about itself and its pages, in this project's terms."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Any, TypeVar

from indexer.article import Article, Dialect
from indexer.errors import BadInput
from indexer.sources.dump_site import CATEGORY, FILE
from indexer.sources.items import Problem
from indexer.sources.mediawiki_api import Reply, WikiApi

Page = dict[str, Any]
T = TypeVar("T")

PAGES_PER_REQUEST = 50
FORMATS: dict[str, Any] = {"wikitext": "wikitext", "markdown": "markdown", "text": "text"}
"""The content models that hold prose. Styles, scripts and data are left out."""

_REVISION_IDS = 2**31


def seconds(timestamp: str) -> int:
    return int(datetime.fromisoformat(timestamp).timestamp())


def revision_at(time: int, revision_id: int = 0) -> int:
    """Time comes first, because a restored page comes back with the revision id that it had before its deletion."""
    return time * _REVISION_IDS + revision_id % _REVISION_IDS


def revision_of(page: Page) -> int:
    return revision_at(seconds(page["touched"]), page["lastrevid"])


def is_same_revision(page: Page, revision: int | None) -> bool:
    """The time is left out: a wiki touches a page whenever one of its templates changes."""
    return revision is not None and (revision - page["lastrevid"]) % _REVISION_IDS == 0


def exists(page: Page) -> bool:
    return bool(page.get("lastrevid")) and not page.get("missing")


def chunks(values: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(values)
    while chunk := list(islice(remaining, PAGES_PER_REQUEST)):
        yield chunk


@dataclass
class PageSet:
    pages: list[Page] = field(default_factory=list)
    redirects: dict[str, str] = field(default_factory=dict)
    time: int = 0
    """The wiki's clock when it answered."""


def page_sets(api: WikiApi, **parameters: Any) -> Iterator[PageSet]:
    """The pages that a query gives. One page's facts may be spread over several replies, which are joined here."""
    pages: dict[object, Page] = {}
    redirects: dict[str, str] = {}
    for reply in api.query(**parameters):
        found = reply.get("query", {})
        redirects |= {row["from"]: row.get("to", "") for row in found.get("redirects", ())}
        for part in found.get("pages", ()):
            page = pages.setdefault(part.get("pageid") or part.get("title"), {})
            page |= {
                key: page.get(key, []) + value if isinstance(value, list) else value for key, value in part.items()
            }
        if reply.get("batchcomplete") or "continue" not in reply:
            yield PageSet(list(pages.values()), redirects, seconds(reply["curtimestamp"]))
            pages, redirects = {}, {}


@dataclass(frozen=True)
class Site:
    language: str
    names: dict[int, tuple[str, ...]]
    """Each namespace's names, the local one first."""
    content: frozenset[int]
    """The namespaces that the wiki counts as articles."""

    @classmethod
    def fetch(cls, api: WikiApi) -> "Site":
        info: Reply = next(api.query(meta="siteinfo", siprop="general|namespaces|namespacealiases"))["query"]
        spaces = [space for space in info["namespaces"].values() if space["id"] >= 0]
        names: dict[int, tuple[str, ...]] = {s["id"]: (s["name"], s.get("canonical", s["name"])) for s in spaces}
        for alias in info["namespacealiases"]:
            if alias["id"] in names:
                names[alias["id"]] += (alias["alias"],)
        return cls(info["general"]["lang"], names, frozenset(space["id"] for space in spaces if space.get("content")))

    def namespace(self, name: int | str) -> int:
        wanted = str(name).strip().replace("_", " ").casefold()
        for number, names in self.names.items():
            if wanted in (str(number), *map(str.casefold, names)) or (number == 0 and wanted == "main"):
                return number
        raise BadInput(f"The wiki has no namespace {name!r}.")

    def local_names(self, number: int, english: Sequence[str]) -> tuple[str, ...]:
        return tuple(name for name in dict.fromkeys(self.names.get(number, ())) if name not in english)

    def article(self, page: Page) -> Article | Problem:
        text = page.get("revisions", [{}])[0].get("slots", {}).get("main", {}).get("content")
        if text is None:
            return Problem(page["title"], "The wiki hides this page's text, or has lost it.")
        try:
            return Article(
                id=str(page["pageid"]),
                title=page["title"],
                text=text,
                format=FORMATS[page["contentmodel"]],
                url=page.get("canonicalurl", ""),
                namespace=page["title"].partition(":")[0] if page["ns"] else "",
                language=page.get("pagelanguage", self.language),
                # The text's own revision: in a long reply it may be older or newer than the page's `lastrevid`.
                revision=revision_at(seconds(page["touched"]), page["revisions"][0]["revid"]),
                dialect=Dialect(self.local_names(FILE, ["File", "Image"]), self.local_names(CATEGORY, ["Category"])),
            )
        except BadInput as error:
            return Problem(page["title"], str(error))
