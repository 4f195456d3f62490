"""A live MediaWiki: everything that it holds, and what has changed since a cursor."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import xxhash

from indexer.errors import BadInput
from indexer.sources.items import Alias, Item, Removal, Unchanged
from indexer.sources.mediawiki_api import Reply, WikiApi
from indexer.sources.mediawiki_pages import (
    FORMATS,
    Page,
    PageSet,
    Site,
    chunks,
    exists,
    is_same_revision,
    page_sets,
    revision_at,
    revision_of,
    seconds,
)
from indexer.sources.mediawiki_scope import Scope, resolve_scope

Cursor = dict[str, Any]
"""`time` is how far the feed has been read, by the wiki's clock. `seen` holds the times of its last rows, by id."""

OVERLAP = 120
"""Seconds of the feed that are listed again. A row is stamped before it is saved, so it can turn up late."""

SHORTEST_FEED = 3600
"""Seconds for which any wiki is trusted to keep a row. The API does not tell; the default is 90 days."""

ROWS_PER_BATCH = 200


@dataclass(frozen=True)
class Changes:
    items: list[Item]
    cursor: Cursor
    """Store it once the items are stored."""


class MediaWikiSource:
    """Ids are page ids, as in dumps. Without `namespaces`, those that the wiki counts as content are read."""

    def __init__(
        self,
        api: WikiApi,
        *,
        namespaces: Sequence[int | str] | None = None,
        category: str = "",
        depth: int = 0,
        titles: Sequence[str] | None = None,
        list_name: str = "",
    ) -> None:
        """`depth` is how many levels of subcategories count. A list with a `list_name` stays one source when edited."""
        self._api, self._list_name = api, list_name
        self._namespaces, self._category, self._depth = tuple(namespaces or ()), category.strip(), depth
        self._titles = sorted({title.strip() for title in titles or ()} - {""})
        if titles is not None and not self._titles:
            raise BadInput("The list of titles is empty.")

    @property
    def origin(self) -> str:
        """The same for every part of one wiki. Sources of one origin mean the same page by the same id."""
        return self._api.url

    @property
    def name(self) -> str:
        """Each part of a wiki is a source of its own, so that reading one part does not remove another."""
        name = self.origin
        if self._category:
            name += f" category:{self._category.replace('_', ' ')}"
        if self._titles:
            name += f" titles:{self._list_name or xxhash.xxh32_hexdigest('|'.join(self._titles).encode())}"
        return name

    @property
    def titles(self) -> list[str]:
        return self._titles

    def leaves_out(self, title: str) -> bool:
        prefix, colon, _ = title.partition(":")
        number = next((number for number, names in self._site.names.items() if colon and prefix in names), 0)
        return number not in self._scope.namespaces and not self._titles

    def read(self, known: Mapping[str, int | None] | None = None) -> Iterator[Item]:
        """Every page. One that still has the revision given for its id in `known` is `Unchanged`, and not fetched."""
        known = known or {}
        # The category tree may have changed since the last reading.
        self.__dict__.pop("_scope", None)
        listed: set[str] = set()
        for pages in self._scope.pages(self._api):
            new = [page for page in pages if exists(page) and str(page["pageid"]) not in listed]
            listed.update(str(page["pageid"]) for page in new)
            yield from self._contents(new, known)
        # Listings go by title, so they miss a page that is moved behind their position while they run.
        for found in self._describe("pageids", (id for id in known if id.isdecimal() and id not in listed)):
            yield from self._contents(self._wanted(found.pages), known)

    def start_cursor(self) -> Cursor:
        """The present. Take it before `read`, so that what changes during the import is read afterwards."""
        return {"time": seconds(next(self._api.query())["curtimestamp"]), "seen": {}}

    def has_expired(self, cursor: Cursor) -> bool:
        """Whether the feed may have dropped rows since `cursor`. If so, take a new cursor and `read` again."""
        reply = next(self._api.query(list="recentchanges", rcdir="newer", rclimit=1, rcprop="timestamp"))
        reaches_back = any(seconds(row["timestamp"]) < cursor["time"] for row in reply["query"]["recentchanges"])
        return not reaches_back and seconds(reply["curtimestamp"]) - cursor["time"] > SHORTEST_FEED

    def changes(self, cursor: Cursor) -> Iterator[Changes]:
        """What has changed from `cursor` until now, in one batch or more. Removals may name ids never read."""
        time, seen, now = cursor["time"], cursor["seen"], None
        for reply in self._api.query(
            list="recentchanges",
            rcdir="newer",
            rcstart=max(time - OVERLAP, 1),
            rcprop="ids|title|timestamp|loginfo",
            rctype="new|edit|log|categorize" if self._scope.categories else "new|edit|log",
            rclimit=ROWS_PER_BATCH,
        ):
            now = now or seconds(reply["curtimestamp"])
            listed = reply["query"]["recentchanges"]
            # The current second waits. A removal is then dated after the page's last edit, and not after its restoring.
            past = [row for row in listed if seconds(row["timestamp"]) < now]
            rows = [row for row in past if str(row["rcid"]) not in seen and self._concerns_us(row)]
            done = "continue" not in reply or len(past) < len(listed)
            time = max([time, now] if done else [time, *(seconds(row["timestamp"]) for row in past)])
            seen = seen | {str(row["rcid"]): seconds(row["timestamp"]) for row in rows}
            seen = {id: stamp for id, stamp in seen.items() if stamp >= time - OVERLAP}
            yield Changes(list(self._read_again(rows)), {"time": time, "seen": seen})
            if done:
                return

    @cached_property
    def _site(self) -> Site:
        return Site.fetch(self._api)

    @cached_property
    def _scope(self) -> Scope:
        return resolve_scope(self._api, self._site, self._namespaces, self._category, self._depth, self._titles)

    def _concerns_us(self, row: Reply) -> bool:
        if row["type"] == "categorize":
            return row.get("title") in self._scope.categories
        details = row.get("logparams", {})
        return not self._scope.namespaces.isdisjoint((row.get("ns"), details.get("target_ns"), details.get("dest_ns")))

    def _read_again(self, rows: list[Reply]) -> Iterator[Item]:
        """A row only says which pages to look at. Whatever the event was, their present state is the answer."""
        ids = {row["pageid"] for row in rows if row.get("pageid")}
        # The redirect that a move leaves behind has no row of its own.
        logs = [row for row in rows if row["type"] == "log"]
        titles = {row.get("title") for row in logs}
        titles |= {row.get("logparams", {}).get(key) for row in logs for key in ("target_title", "dest_title")}
        handled: set[int] = set()
        for found in (*self._describe("pageids", sorted(ids)), *self._describe("titles", sorted(filter(None, titles)))):
            pages = {page["pageid"]: page for page in found.pages if page.get("pageid") not in {None, *handled}}
            handled |= pages.keys()
            wanted = self._wanted(list(pages.values()))
            for id in sorted(pages.keys() - {page["pageid"] for page in wanted}):
                # A page that is merely unwanted keeps its own revision, as it can become wanted without an edit.
                yield Removal(str(id), revision_of(pages[id]) if exists(pages[id]) else revision_at(found.time))
            yield from self._contents(wanted, {})

    def _describe(self, key: str, values: Iterable[object], **more: Any) -> Iterator[PageSet]:
        for chunk in chunks(values):
            yield from page_sets(self._api, **{key: chunk}, **self._scope.facts, **more)

    def _wanted(self, pages: list[Page]) -> list[Page]:
        """The pages in scope and the redirects to such pages. A page that is merged away leaves its categories."""
        scope = self._scope
        pages = [page for page in pages if exists(page) and page["ns"] in scope.namespaces and _is_prose(page)]
        outside = (page["pageid"] for page in pages if page.get("redirect") and not scope.covers(page))
        aliases: set[str] = set()
        for found in self._describe("pageids", outside, redirects=1):
            targets = {page["title"] for page in found.pages if scope.covers(page)}
            aliases |= {title for title, target in found.redirects.items() if target in targets}
        return [page for page in pages if scope.covers(page) or page["title"] in aliases]

    def _contents(self, pages: list[Page], known: Mapping[str, int | None]) -> Iterator[Item]:
        changed = []
        for page in filter(_is_prose, pages):
            if is_same_revision(page, known.get(str(page["pageid"]))):
                yield Unchanged(str(page["pageid"]))
            else:
                changed.append(page)
        redirects = [page for page in changed if page.get("redirect")]
        text = {"prop": "info|revisions", "inprop": "url", "rvprop": "ids|content", "rvslots": "main"}
        for ids in chunks(page["pageid"] for page in changed if not page.get("redirect")):
            for found in page_sets(self._api, pageids=ids, **text):
                for page in filter(_is_prose, filter(exists, found.pages)):
                    if page.get("redirect"):
                        redirects.append(page)
                    else:
                        yield self._site.article(page)
        for some in chunks(redirects):
            targets = next(page_sets(self._api, pageids=[page["pageid"] for page in some], redirects=1)).redirects
            for page in some:
                if target := targets.get(page["title"]):
                    yield Alias(str(page["pageid"]), page["title"], target, revision_of(page))


def _is_prose(page: Page) -> bool:
    return page.get("contentmodel") in FORMATS
