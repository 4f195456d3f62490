"""What a generation should be, and whether there is work at all. Asking imports none of what the work needs."""

import sqlalchemy as sql

from indexer.generation import Makeup
from indexer.index import Index
from indexer.matching.model import shipped_name
from indexer.stores import articles
from indexer.stores.catalog import State
from indexer.stores.schema import core


def wanted_makeup(index: Index, state: State) -> Makeup:
    settings = index.settings
    text_index = (settings.elasticsearch_index or f"mergewise-{index.name}") if settings.elasticsearch_url else ""
    # A model that was learned from another release's may read measures that are gone.
    model = state.model if shipped_name() in state.model else shipped_name()
    return Makeup(settings.language, settings.function_words, state.vectors, model, text_index)


def is_settled(index: Index) -> bool:
    """Whether every write shows, in a generation that is as wanted and has no other beside it."""
    if not (view := index.view()):
        return not index.catalog.state().version
    return (
        view.generation.makeup == wanted_makeup(index, view.state)
        and not articles.count(index.catalog, articles.IS_PENDING)
        and len(index.catalog.read(sql.select(core.generations.c.number))) == 1
    )
