"""Giving an index other word vectors: trained on its articles, read from a file, or several combined."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from indexer.errors import BadInput
from indexer.stores import assets
from indexer.stores.schema import core
from indexer.vectors import stored
from indexer.vectors.combine import Method, combine_vectors
from indexer.vectors.files import load_vectors, save_vectors
from indexer.vectors.table import WordVectors, pretrained
from indexer.vectors.texts import Texts
from indexer.vectors.train import DIMENSIONS, train_vectors
from indexer.work.crew import Progress, silently
from searchapi.triage.verdicts import current_view
from searchapi.wiki import Wiki

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

DEFAULT, TRAINED = "default", "trained"
WORDS_READ = 500_000
"""Files list their commonest words first, and the largest would take gigabytes."""
_MOST_ARTICLES = 200_000


@dataclass(slots=True)
class InUse:
    name: str
    words: int
    dimensions: int


def open_set(source: str, texts: Texts, progress: Progress, limit: int = WORDS_READ) -> WordVectors:
    """`pretrained`, `trained` (now, on the texts), a file, or a name that `gensim.downloader` knows."""
    if source == stored.PRETRAINED:
        return pretrained()
    return WordVectors(train_vectors(texts, progress=progress) if source == TRAINED else _read(source, limit, progress))


def open_sets(
    sources: Sequence[str], texts: Texts, progress: Progress, limit: int = WORDS_READ
) -> dict[str, WordVectors]:
    """Training comes last, so that a mistyped name does not waste it."""
    in_turn = sorted(dict.fromkeys(sources), key=lambda source: source == TRAINED)
    return {source: open_set(source, texts, progress, limit) for source in in_turn}


def train(
    wiki: Wiki,
    *,
    dimensions: int = DIMENSIONS,
    pieces: bool = False,
    epochs: int | None = None,
    save: Path | None = None,
    progress: Progress = silently,
) -> InUse:
    """Train on the articles and build the index anew with the result, which `save` also writes to a file."""
    texts = _texts(wiki, progress)
    keyed = train_vectors(texts, dimensions=dimensions, pieces=pieces, epochs=epochs, progress=progress)
    return _adopt(wiki, keyed, texts, save, progress)


def combine(
    wiki: Wiki,
    sources: Sequence[str] = (stored.PRETRAINED, TRAINED),
    method: Method = "transfer",
    *,
    dimensions: int = DIMENSIONS,
    limit: int = WORDS_READ,
    save: Path | None = None,
    progress: Progress = silently,
) -> InUse:
    if len(set(sources)) < 2:
        raise BadInput("Name at least two different sets of vectors to combine; `pretrained` and `trained` count too.")
    texts = _texts(wiki, progress)
    sets = list(open_sets(sources, texts, progress, limit).values())
    progress("Combining word vectors", 0, None)
    return _adopt(wiki, combine_vectors(sets, texts, method, dimensions=dimensions), texts, save, progress)


def use(wiki: Wiki, source: str, *, limit: int = WORDS_READ, progress: Progress = silently) -> InUse:
    """`default` leaves the choice to the language; `pretrained` takes the English vectors in any language."""
    if source in (DEFAULT, stored.PRETRAINED):
        current_view(wiki.index)
        return _switch(wiki, "" if source == DEFAULT else source, progress)
    if source == TRAINED:
        return train(wiki, progress=progress)
    return _adopt(wiki, _read(source, limit, progress), _texts(wiki, progress), None, progress)


def _read(source: str, limit: int, progress: Progress) -> "KeyedVectors":
    progress("Reading word vectors", 0, None)
    return load_vectors(source, limit)


def _texts(wiki: Wiki, progress: Progress) -> Texts:
    view = current_view(wiki.index)
    keys = view.snapshot.keys()
    return Texts.load(view.catalog, keys[:: len(keys) // _MOST_ARTICLES + 1].tolist(), view.generation.recipe, progress)


def _adopt(wiki: Wiki, keyed: "KeyedVectors", texts: Texts, save: Path | None, progress: Progress) -> InUse:
    content = stored.pack(keyed, texts.frequencies())
    if save:
        save_vectors(keyed, save)
    return _switch(wiki, content, progress)


def _switch(wiki: Wiki, chosen: str | bytes, progress: Progress) -> InUse:
    catalog = wiki.index.catalog
    with catalog.writing() as (connection, _):
        name = chosen if isinstance(chosen, str) else assets.add(catalog, connection, stored.KIND, chosen)
        connection.execute(core.state.update().values(vectors=name))
    wiki.runner.settle(progress)
    generation = current_view(wiki.index).generation
    vectors = generation.fingerprinter.vectors
    words = vectors.known if isinstance(vectors, stored.StoredVectors) else len(vectors.table)
    return InUse(generation.recipe.vectors or stored.PRETRAINED, words, vectors.table.shape[1])
