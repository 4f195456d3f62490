"""Choosing a generation's language, function words and word vectors."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from indexer.errors import BadInput
from indexer.fingerprint.maker import Fingerprinter
from indexer.fingerprint.page import Page
from indexer.fingerprint.recipe import Recipe
from indexer.generation import Makeup
from indexer.index import Index
from indexer.stores import assets
from indexer.stores.catalog import batches
from indexer.text import function_words, language
from indexer.text.words import Vocabulary
from indexer.vectors import stored

_FILTERS: dict[str, Callable[[list[list[str]]], frozenset[str]]] = {
    "frequent": function_words.most_frequent,
    "widespread": function_words.widespread,
}
_COUNTED_ARTICLES = 1000
_COUNTED_CHARACTERS = 10_000

_LEAST_WORDS = 20_000
"""Training on fewer gives noise, while the pretrained pieces of words at least bring like spellings together."""
_TRAINED_DIMENSIONS = 64
_MOST_EPOCHS = 10
# Words read in all epochs. A small wiki is built anew inside a request, so it gets fewer.
_EFFORT_AN_ARTICLE, _MOST_EFFORT = 2000, 3_000_000


def choose(index: Index, makeup: Makeup, sample: Sequence[Page]) -> Recipe:
    """The same makeup and sample give the same recipe."""
    texts = [page.document.text[:_COUNTED_CHARACTERS] for page in sample]
    code = language.code_of(makeup.language) or language.of_wiki([page.article.language for page in sample], texts)
    dropped = _function_words(makeup.function_words, code, texts[:: len(texts) // _COUNTED_ARTICLES + 1])
    vectors = "" if makeup.vectors == stored.PRETRAINED else makeup.vectors
    if not makeup.vectors and code != "en":
        # A sample with hardly any different words cannot be trained on.
        with suppress(BadInput):
            vectors = _train(index, Recipe(code, dropped), sample)
    return Fingerprinter(Recipe(code, dropped, vectors), stored.load(index.catalog, vectors)).fit(sample)


def _function_words(method: str, code: str, texts: Sequence[str]) -> frozenset[str]:
    """A filter that finds nothing, as in a tiny wiki, gives way to the default."""
    english = function_words.listed(code) if code == "en" else None
    if method == "listed" and english:
        return english
    vocabulary = Vocabulary(code, frozenset())
    words = [each for batch in batches(texts, 100) for each in vocabulary.words(batch)]
    filtered = _FILTERS[method](words) if method in _FILTERS else None
    return filtered or english or function_words.for_language(code, words)


def _train(index: Index, recipe: Recipe, sample: Sequence[Page]) -> str:
    """The name of vectors trained on the sample; empty if it is too small."""
    from indexer.vectors.texts import Texts
    from indexer.vectors.train import train_vectors

    if len(sample) < function_words.ENOUGH_ARTICLES:
        return ""
    effort = min(_EFFORT_AN_ARTICLE * len(sample), _MOST_EFFORT)
    texts = Texts.of(batches(sample, 100), recipe).openings(effort // len(sample))
    if len(texts.tokens) < _LEAST_WORDS:
        return ""
    epochs = min(_MOST_EPOCHS, effort // len(texts.tokens))
    keyed = train_vectors(texts, dimensions=_TRAINED_DIMENSIONS, epochs=epochs)
    return assets.save(index.catalog, stored.KIND, stored.pack(keyed, texts.frequencies()))
