"""A generation: one frozen recipe and model, with the fingerprints, indices and pairs made by them."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
import sqlalchemy as sql

from indexer.errors import Unavailable
from indexer.fingerprint.recipe import Recipe
from indexer.stores import assets
from indexer.stores.schema.core import generations

if TYPE_CHECKING:
    from indexer.fingerprint.maker import Fingerprinter
    from indexer.index import Index
    from indexer.matching.model import Model
    from indexer.stores.elasticsearch.store import ElasticsearchStore
    from indexer.stores.replica import Replica

Part = TypeVar("Part")


class Makeup(msgspec.Struct, frozen=True):
    """What a generation was asked to be. When the answer would now differ, a new one is due."""

    language: str
    function_words: str
    vectors: str
    model: str
    text_index: str
    """How the name of its index on the search server starts; empty if its text is embedded."""


class Generation:
    """Each part is loaded on first use, since most answers need few of them and some take a second to import."""

    def __init__(self, index: "Index", number: int) -> None:
        self.index, self.catalog, self.number = index, index.catalog, number
        columns = generations.c.version, generations.c.size, generations.c.makeup
        rows = self.catalog.read(sql.select(*columns).where(generations.c.number == number))
        if not rows:
            raise Unavailable("The index was replaced during this request; ask again.")
        self.version: int = rows[0].version
        self.size: int = rows[0].size
        self.makeup = msgspec.json.decode(rows[0].makeup, type=Makeup)
        self._parts: dict[str, Any] = {}
        self._lock = threading.RLock()

    def part(self, name: str, make: Callable[[], Part]) -> Part:
        """What `make` gave the first time that a thread asked for `name`."""
        if name not in self._parts:
            with self._lock:
                if name not in self._parts:
                    self._parts[name] = make()
        made: Part = self._parts[name]
        return made

    @cached_property
    def recipe(self) -> Recipe:
        ((content,),) = self.catalog.read(sql.select(generations.c.recipe).where(generations.c.number == self.number))
        return msgspec.msgpack.decode(content, type=Recipe)

    @property
    def fingerprinter(self) -> "Fingerprinter":
        def make() -> "Fingerprinter":
            from indexer.fingerprint.maker import Fingerprinter
            from indexer.vectors import stored

            return Fingerprinter(self.recipe, stored.load(self.catalog, self.recipe.vectors))

        return self.part("fingerprinter", make)

    @property
    def replica(self) -> "Replica":
        def make() -> "Replica":
            from indexer.stores.replica import Replica

            return Replica(self.catalog, self.number, self.index.replica_folder(self.number))

        return self.part("replica", make)

    @cached_property
    def model(self) -> "Model":
        from indexer.matching.model import Model, shipped

        learned = self.makeup.model.startswith("model-")
        return Model.loads(assets.load(self.catalog, self.makeup.model)) if learned else shipped()

    @cached_property
    def text_server(self) -> "ElasticsearchStore | None":
        """None where the text is embedded: the replica's postings are then the text index."""
        if not self.makeup.text_index:
            return None
        from indexer.stores.elasticsearch.store import ElasticsearchStore

        name = f"{self.makeup.text_index}-{self.number}"
        return ElasticsearchStore(self.index.search_client, name, self.index.name, self.recipe.language)
