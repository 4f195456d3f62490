"""Writing articles, aliases and tombstones. One transaction holds the article, its version and its "to do" mark."""

import re
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import msgspec
import sqlalchemy as sql
from msgspec.structs import astuple, replace
from xxhash import xxh3_64_intdigest

from indexer.article import Article, fold
from indexer.errors import BadInput
from indexer.sources.items import Alias, Removal
from indexer.stores.articles import EACH
from indexer.stores.catalog import Catalog, batches
from indexer.stores.prepared import Prepared
from indexer.stores.schema import core
from indexer.stores.schema.core import articles, bodies

Write = Article | Alias | Removal
Outcome = Literal["added", "changed", "removed", "unchanged", "stale", "clash", "alias"]
"""`stale`: a later revision is stored. `clash`: another source's page has the id. Neither was written."""

DIRECT = ""
"""The source of what is written by id, as through the API. Such a write is meant for the page that has the id."""


class Row(msgspec.Struct, frozen=True, gc=False):
    key: int
    id: str
    title: str = ""
    name: str = ""
    namespace: str = ""
    url: str = ""
    source: str = DIRECT
    live: bool = False
    target: str | None = None
    digest: int = 0
    text_digest: int = 0
    revision: int | None = None
    version: int = 0
    changed_at: float = 0
    pending: bool = False
    problem: str | None = None


@dataclass(slots=True)
class Written:
    outcomes: list[Outcome] = field(default_factory=list)
    """One for each write."""
    keys: list[int] = field(default_factory=list)
    """The articles that are left to match, including those that an earlier, equal write left."""
    clashes: dict[str, str] = field(default_factory=dict)
    """The source that holds each id that clashed."""
    shared: dict[str, str] = field(default_factory=dict)
    """The source that first brought each page that this one turns out to hold too."""
    job: str | None = None
    """The id of the job that matches them, if the writer did not wait for that."""

    @property
    def counts(self) -> Counter[Outcome]:
        return Counter(self.outcomes)


_BY_IDS = Prepared(sql.select(articles).where(articles.c.id.in_(EACH)))
_WIKI = re.compile(r"https?://([^/?#]+(?:/[^/?#]+)*?)/(?:wiki/|index\.php[/?])")
_encode = msgspec.msgpack.Encoder().encode


def rows_of(catalog: Catalog, ids: Sequence[str]) -> list[Row]:
    return [Row(*row) for row in catalog.read_each(_BY_IDS, ids)]


def digest(content: bytes) -> int:
    return xxh3_64_intdigest(content) >> 1


def _draft(write: Write, source: str) -> tuple[Row, bytes | None]:
    """The row that a write asks for, without key or version, and the body."""
    if isinstance(write, Removal):
        return Row(0, write.id, source=source, revision=write.revision), None
    id, title, name, revision = write.id, write.title, fold(write.title), write.revision
    if isinstance(write, Alias):
        target = fold(write.target)
        whole = digest(_encode((name, target)))
        return Row(0, id, title, name, source=source, target=target, digest=whole, revision=revision), None
    body = _encode(write if revision is None else replace(write, revision=None))
    whole, text = digest(body), digest(write.text.encode())
    return Row(0, id, title, name, write.namespace, write.url, source, True, None, whole, text, revision), body


def draft_row(article: Article) -> Row:
    return _draft(article, DIRECT)[0]


def _is_same_page(old: Row, new: Row) -> bool:
    """Whether two sources hold one page, as do two dumps of one wiki, or a dump and the wiki itself."""
    if old.digest == new.digest or (old.name == new.name and not (old.live and new.live)):
        return True
    if old.url and old.url == new.url:
        return True
    # A page that is moved keeps its page id.
    here, there = _WIKI.match(old.url), _WIKI.match(new.url)
    return bool(old.id.isdigit() and here and there and here[1] == there[1])


def _outcome(old: Row, new: Row) -> Outcome:
    if old.digest and new.source not in (DIRECT, old.source) and not _is_same_page(old, new):
        return "clash"
    # A delete outranks a write of the same revision, which can only be a late repeat.
    if (
        old.revision is not None
        and new.revision is not None
        and (new.revision < old.revision or (new.revision == old.revision and new.digest and not old.digest))
    ):
        return "stale"
    if old.digest == new.digest:
        return "unchanged"
    if new.live:
        return "changed" if old.live else "added"
    return "removed" if old.live else "alias"


def write(catalog: Catalog, writes: Sequence[Write], source: str = DIRECT) -> Written:
    """Apply the writes in order. They are durable on return, and show in answers once their keys are matched."""
    try:
        drafts = [_draft(each, source) for each in writes]
    except UnicodeEncodeError:
        raise BadInput("An article holds half of a surrogate pair, which is not text.") from None
    written, now = Written(), time.time()
    with catalog.writing() as (connection, state):
        rows = {row.id: row for row in rows_of(catalog, [each.id for each in writes])}
        last_key, version = state.last_key, state.version
        changed: dict[int, Row] = {}
        contents: dict[int, bytes | None] = {}
        renamed: set[str | None] = set()
        for new, body in drafts:
            old = rows.get(new.id) or Row(last_key + 1, new.id)
            if not old.digest and old.source not in (DIRECT, source) and source != DIRECT:
                # The tombstone of another source's page, whose revisions say nothing about this one's.
                old = replace(old, revision=None)
            outcome = _outcome(old, new)
            written.outcomes.append(outcome)
            if outcome == "clash":
                written.clashes[new.id] = old.source
            elif old.digest and source != old.source and DIRECT not in (source, old.source):
                written.shared[new.id] = old.source
            if outcome in ("clash", "stale"):
                continue
            # Once a source without revisions changes the text, the stored revision no longer describes it.
            keeps_revision = new.revision is None and (source == DIRECT or outcome == "unchanged" or not new.digest)
            revision = old.revision if keeps_revision else new.revision
            owner = old.source if old.digest and old.source != DIRECT else source
            if outcome == "unchanged":
                row = replace(old, revision=revision, source=owner)
            else:
                version += 1
                pending = old.pending or old.live or new.live
                row = replace(
                    new, key=old.key, source=owner, revision=revision, version=version, changed_at=now, pending=pending
                )
                contents[row.key] = body
                renamed |= {old.target, new.target}
            if row != old:
                rows[row.id] = changed[row.key] = row
                last_key = max(last_key, row.key)
        catalog.upsert(connection, articles, list(map(astuple, changed.values())))
        catalog.upsert(connection, bodies, [(key, body) for key, body in contents.items() if body])
        for gone in batches([key for key, body in contents.items() if not body and key <= state.last_key]):
            connection.execute(bodies.delete().where(bodies.c.key.in_(gone)))
        written.keys = [row.key for row in rows.values() if row.pending]
        # An article's aliases are part of its fingerprint.
        for names in batches([name for name in renamed if name]):
            version += 1
            touch = articles.update().where(articles.c.live, articles.c.name.in_(names))
            touch = touch.values(version=version, pending=True)
            written.keys += connection.scalars(touch.returning(articles.c.key))
        if changed:
            connection.execute(core.state.update().values(last_key=last_key, version=version))
    return written
