"""Reading articles from the catalog."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
import sqlalchemy as sql

from indexer.article import Article, fold, is_storable
from indexer.errors import Conflict, NotFound
from indexer.stores.catalog import Catalog
from indexer.stores.prepared import Prepared
from indexer.stores.schema.core import articles, bodies

EACH: sql.BindParameter[object] = sql.bindparam("each", expanding=True)
IS_PENDING = articles.c.pending.is_(True)


class Entry(NamedTuple):
    """A live article without its text."""

    key: int
    id: str
    title: str
    url: str
    namespace: str
    version: int
    changed_at: float


class Stored(NamedTuple):
    key: int
    version: int
    article: Article | None
    """None if it is deleted, or now an alias."""
    aliases: Sequence[str]


_ENTRIES = sql.select(*(articles.c[name] for name in Entry._fields)).where(articles.c.live)
_BY_KEYS = Prepared(_ENTRIES.where(articles.c.key.in_(EACH)))
_BY_IDS = Prepared(_ENTRIES.where(articles.c.id.in_(EACH)))
_BY_ID = Prepared(_ENTRIES.where(articles.c.id == sql.bindparam("id")))
_alias = articles.alias()
_BY_NAME = Prepared(_ENTRIES.where(articles.c.name == sql.bindparam("name")).limit(20))
_BY_ALIAS = Prepared(
    _ENTRIES.join(_alias, _alias.c.target == articles.c.name).where(_alias.c.name == sql.bindparam("name")).limit(20)
)
_BODIES = Prepared(
    sql.select(articles.c.key, articles.c.version, articles.c.name, articles.c.revision, bodies.c.article)
    .outerjoin(bodies, bodies.c.key == articles.c.key)
    .where(articles.c.key.in_(EACH))
    .order_by(articles.c.key)
)
_ALIASES = Prepared(
    sql.select(articles.c.target, articles.c.title).where(articles.c.target.in_(EACH)).order_by(articles.c.name)
)
_decode = msgspec.msgpack.Decoder(Article).decode


def entries(catalog: Catalog, keys: Sequence[int]) -> dict[int, Entry]:
    """Deleted articles are left out, which keeps them out of every answer before the indices catch up."""
    return {row[0]: Entry(*row) for row in catalog.read_each(_BY_KEYS, keys)}


def with_ids(catalog: Catalog, ids: Sequence[str]) -> dict[str, Entry]:
    return {row[1]: Entry(*row) for row in catalog.read_each(_BY_IDS, [each for each in ids if is_storable(each)])}


def titled(catalog: Catalog, title: str) -> list[Entry]:
    """The articles with this title, in any case, or failing that with this alias. An exact title comes first."""
    name = fold(title)
    rows = name and is_storable(name) and (catalog.read(_BY_NAME, name=name) or catalog.read(_BY_ALIAS, name=name))
    return sorted({Entry(*row) for row in rows or ()}, key=lambda entry: (entry.title != title, entry.key))


def find(catalog: Catalog, name: str, *, by_title: bool = True) -> Entry:
    """The article with this id or, failing that, title or alias."""
    if is_storable(name) and (rows := catalog.read(_BY_ID, id=name)):
        return Entry(*rows[0])
    found = titled(catalog, name) if by_title else []
    found = [entry for entry in found if entry.title == name] or found
    if not found:
        raise NotFound(f"No article has the id {'or title ' if by_title else ''}{name[:200]!r}.")
    if len(found) > 1:
        raise Conflict(
            f"Several articles have the title {name!r}; name one by its id: {', '.join(each.id for each in found)}."
        )
    return found[0]


def load(catalog: Catalog, keys: Sequence[int]) -> list[Stored]:
    """Whole articles with their aliases, by key."""
    rows = catalog.read_each(_BODIES, sorted(keys))
    aliases: dict[str, list[str]] = {}
    for target, title in catalog.read_each(_ALIASES, list({name for _, _, name, _, _ in rows if name})):
        aliases.setdefault(target, []).append(title)
    return [
        Stored(key, version, body and _with_revision(_decode(body), revision), aliases.get(name, ()))
        for key, version, name, revision, body in rows
    ]


def whole(catalog: Catalog, entry: Entry) -> Article:
    (stored,) = load(catalog, [entry.key])
    if not stored.article:
        raise NotFound(f"The article {entry.id!r} has just been deleted.")
    return stored.article


def keys(catalog: Catalog, *conditions: sql.ColumnElement[bool]) -> list[int]:
    return [key for (key,) in catalog.read(sql.select(articles.c.key).where(*conditions).order_by(articles.c.key))]


def pending(catalog: Catalog, keys: Sequence[int]) -> list[int]:
    """Those of the keys whose last write does not show in every answer yet."""
    marked = sql.select(articles.c.key).where(IS_PENDING, articles.c.key.in_(EACH))
    return [key for (key,) in catalog.read_each(marked, keys)]


def count(catalog: Catalog, *conditions: sql.ColumnElement[bool]) -> int:
    return int(catalog.read(sql.select(sql.func.count()).select_from(articles).where(*conditions))[0][0])


def set_aside(catalog: Catalog) -> Iterator[tuple[str, str]]:
    """The id of each article that could not be indexed, and why."""
    yield from catalog.read(sql.select(articles.c.id, articles.c.problem).where(articles.c.problem.is_not(None)))


def _with_revision(article: Article, revision: int | None) -> Article:
    return article if revision is None else msgspec.structs.replace(article, revision=revision)
