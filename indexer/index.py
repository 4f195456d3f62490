"""An open index: the catalog, and a view of its current generation."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from indexer.errors import BadInput
from indexer.generation import Generation
from indexer.settings import Settings
from indexer.stores import cards
from indexer.stores.catalog import Catalog, State

if TYPE_CHECKING:
    from indexer.stores.elasticsearch.client import SearchClient
    from indexer.stores.snapshot import Snapshot

_GENERATIONS_KEPT_OPEN = 2


@dataclass(frozen=True, slots=True)
class View:
    """The index as one answer sees it."""

    generation: Generation
    state: State

    @property
    def catalog(self) -> Catalog:
        return self.generation.catalog

    @property
    def snapshot(self) -> "Snapshot":
        return self.generation.replica.at(self.state.change)

    def cards(self, keys: Sequence[int]) -> dict[int, cards.Card]:
        return cards.cards(self.catalog, self.generation.number, keys)


class Index:
    """Safe to share between threads, and to open from many processes and hosts at once."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.catalog = Catalog(settings)
        self.name = self.catalog.state().name
        self._generations: dict[int, Generation] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        self.catalog.close()

    def view(self) -> View | None:
        """None until something has been indexed."""
        state = self.catalog.state()
        return None if state.generation is None else View(self.generation(state.generation), state)

    def generation(self, number: int) -> Generation:
        with self._lock:
            if number not in self._generations:
                for old in sorted(self._generations)[: 1 - _GENERATIONS_KEPT_OPEN]:
                    del self._generations[old]
                self._generations[number] = Generation(self, number)
            return self._generations[number]

    def replica_folder(self, generation: int) -> Path:
        return self.settings.folder / "replicas" / self.name / str(generation)

    @cached_property
    def search_client(self) -> "SearchClient":
        from indexer.stores.elasticsearch.client import SearchClient

        settings = self.settings
        if not settings.elasticsearch_url:
            raise BadInput(
                "The text is on a search server: set ELASTICSEARCH_URL, or run `mergewise reindex` to embed it."
            )
        return SearchClient(
            settings.elasticsearch_url,
            api_key=settings.elasticsearch_api_key or None,
            ca=settings.elasticsearch_ca or None,
        )
