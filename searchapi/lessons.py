"""What learning keeps in the catalog: the measures of decided pairs, and the models that were fitted to them."""

from collections.abc import Iterable, Mapping

import msgspec
import numpy as np
import sqlalchemy as sql

from indexer.arrays import Records
from indexer.errors import NotFound
from indexer.index import View
from indexer.matching.edge import Measures, mirror
from indexer.matching.model import Model, shipped_name
from indexer.matching.neighbourhood import Summaries, in_context
from indexer.stores import assets, neighbours
from indexer.stores.catalog import Catalog
from indexer.stores.schema.core import state
from indexer.stores.schema.learning import cases, lessons
from searchapi.triage.ledger import Keys

_LATEST = sql.select(lessons.c.number, lessons.c.model).order_by(lessons.c.number.desc())


def measures_of(view: View, edges: Records) -> Measures:
    """What the merge network reads of these edges."""
    keys = np.union1d(edges["owner"], edges["other"]).tolist()
    return in_context(edges, Summaries.of(neighbours.lists(view.catalog, view.generation.number, keys)))


def measure(view: View, source: int, target: int) -> Measures | None:
    """None if an article is gone, and nothing at all for a pair that is never put forward."""
    from indexer.work.asking import edge_between

    edge = edge_between(view, source, target)
    if not len(edge):
        return None
    return {} if edge["barred"][0] else measures_of(view, edge if edge["owner"][0] == source else mirror(edge))


def remember(view: View, pairs: Iterable[Keys]) -> None:
    """Keep the measures of pairs that have just been decided, each given as source and target."""
    measured = ((pair, measure(view, *pair)) for pair in pairs)
    rows = [
        (*pair, msgspec.msgpack.encode({name: values.tolist() for name, values in measures.items()}))
        for pair, measures in measured
        if measures
    ]
    with view.catalog.writing() as (connection, _):
        view.catalog.upsert(connection, cases, rows)


def remembered(catalog: Catalog, source: int, target: int) -> Measures:
    rows = catalog.read(sql.select(cases.c.measures).where(cases.c.source == source, cases.c.target == target))
    stored = msgspec.msgpack.decode(rows[0][0]) if rows else {}
    return {name: np.array(values, dtype=np.float32) for name, values in stored.items()}


def fitted(view: View) -> dict[Keys, bool]:
    """The pairs that the model in use was fitted to, lower key first, and whether each was a merge."""
    found = sql.select(lessons.c.fitted).where(lessons.c.model == view.generation.makeup.model).limit(1)
    rows = view.catalog.read(found)
    return {(low, high): merge for (content,) in rows for low, high, merge in msgspec.msgpack.decode(content)}


def adopt(catalog: Catalog, model: Model, pairs: Mapping[Keys, bool]) -> None:
    """Have the next generation scored by this model."""
    content = msgspec.msgpack.encode([(*keys, merge) for keys, merge in pairs.items()])
    with catalog.writing() as (connection, _):
        name = assets.add(catalog, connection, f"model-{shipped_name()}", model.dumps().encode())
        number = (connection.scalar(_LATEST) or 0) + 1
        connection.execute(lessons.insert().values(number=number, model=name, fitted=content))
        connection.execute(state.update().values(model=name))


def go_back(catalog: Catalog) -> str:
    """Return to the model before the latest, and give its name; empty for the shipped one."""
    with catalog.writing() as (connection, _):
        latest = connection.execute(_LATEST.limit(2)).all()
        if not latest:
            raise NotFound("The shipped model is in use, so there is nothing to undo.")
        name: str = latest[1].model if len(latest) > 1 else ""
        connection.execute(lessons.delete().where(lessons.c.number == latest[0].number))
        connection.execute(state.update().values(model=name))
    return name
