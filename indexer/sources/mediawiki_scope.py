"""Which of a live wiki's pages are wanted: all of them, a category's, or those on a list."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from indexer.errors import BadInput
from indexer.sources.dump_site import CATEGORY
from indexer.sources.mediawiki_api import WikiApi
from indexer.sources.mediawiki_pages import Page, Site, chunks, exists, page_sets

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Scope:
    namespaces: frozenset[int]
    categories: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()
    """A title that is a redirect stands for its target too, so a listed page is followed through a move."""

    @property
    def is_whole(self) -> bool:
        return not (self.categories or self.titles)

    @property
    def facts(self) -> dict[str, Any]:
        """The query parameters that fetch what `covers` needs to know."""
        if self.is_whole:
            return {"prop": "info"}
        return {"prop": "info|categories|redirects", "cllimit": "max", "rdlimit": "max", "rdprop": "title"}

    def covers(self, page: Page) -> bool:
        if not exists(page) or page["ns"] not in self.namespaces:
            return False
        return (
            self.is_whole
            or any(category["title"] in self.categories for category in page.get("categories", ()))
            or any(name["title"] in self.titles for name in (page, *page.get("redirects", ())))
        )

    def pages(self, api: WikiApi) -> Iterator[list[Page]]:
        """Every wanted page and the redirects to it, without text. A page may come more than once."""
        spaces = "|".join(map(str, sorted(self.namespaces)))
        for query in self._listings(spaces):
            for found in page_sets(api, prop="info", **query):
                pages = [page for page in found.pages if exists(page) and page["ns"] in self.namespaces]
                yield pages
                for ids in chunks(() if self.is_whole else (page["pageid"] for page in pages)):
                    redirects = {"generator": "redirects", "grdnamespace": spaces, "grdlimit": "max"}
                    yield from (more.pages for more in page_sets(api, prop="info", pageids=ids, **redirects))

    def _listings(self, spaces: str) -> Iterator[dict[str, Any]]:
        for number in sorted(self.namespaces) if self.is_whole else ():
            yield {"generator": "allpages", "gapnamespace": number, "gaplimit": "max"}
        for category in sorted(self.categories):
            yield {"generator": "categorymembers", "gcmtitle": category, "gcmnamespace": spaces, "gcmlimit": "max"}
        for titles in chunks(sorted(self.titles)):
            yield {"titles": titles, "redirects": 1}


def resolve_scope(
    api: WikiApi, site: Site, namespaces: Sequence[int | str], category: str, depth: int, titles: Sequence[str]
) -> Scope:
    """The scope with every name spelled as the wiki spells it."""
    listed = _listed_pages(api, titles) if titles else []
    numbers = frozenset(map(site.namespace, namespaces)) or site.content | {page["ns"] for page in listed}
    categories = _category_tree(api, site, category, depth) if category else ()
    return Scope(numbers, frozenset(categories), frozenset(page["title"] for page in listed))


def _listed_pages(api: WikiApi, titles: Sequence[str]) -> list[Page]:
    pages = [page for some in chunks(titles) for found in page_sets(api, titles=some) for page in found.pages]
    absent = [page["title"] for page in pages if "pageid" not in page]
    if len(absent) == len(pages):
        raise BadInput(f"The wiki has none of the listed titles, such as {titles[0]!r}.")
    if absent:
        # Not a `Problem`: that would keep a listed page in the index for ever after its deletion.
        _log.warning("The wiki has no page for %d of the listed titles, such as %r.", len(absent), absent[0])
    return [page for page in pages if page.get("ns", -1) >= 0]


def _category_tree(api: WikiApi, site: Site, name: str, depth: int) -> set[str]:
    prefix, _colon, rest = name.partition(":")
    bare = rest if prefix.strip().casefold() in map(str.casefold, site.names[CATEGORY]) else name
    [root] = next(page_sets(api, titles=[f"Category:{bare}"], prop="categoryinfo")).pages
    if not root.get("categoryinfo", {}).get("size") and "pageid" not in root:
        raise BadInput(f"The wiki has no category {bare!r}.")
    tree, level = {root["title"]}, {root["title"]}
    for _ in range(depth):
        level = {
            member["title"]
            for parent in level
            for reply in api.query(list="categorymembers", cmtitle=parent, cmtype="subcat", cmlimit="max")
            for member in reply["query"]["categorymembers"]
        } - tree
        tree |= level
    return tree
