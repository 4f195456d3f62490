"""Pages to fingerprints."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from indexer.arrays import Floats, Ints, Records, best_of_rows, offsets_of, owners, positions_in, unit
from indexer.compiled import kernel, prefetch
from indexer.fingerprint.batch import (
    CENTROID_DIMENSIONS,
    CENTROID_SCALE,
    HEAD,
    MEAN_DIMENSIONS,
    MEAN_SCALE,
    Fingerprints,
)
from indexer.fingerprint.centroids import Clusters, cluster
from indexer.fingerprint.page import Page
from indexer.fingerprint.recipe import Recipe
from indexer.fingerprint.terms import COUNT_WEIGHTS, count_terms, label_hash, prominence, rarity
from indexer.text.words import Vocabulary, hashed
from indexer.vectors.table import WordVectors

CLUSTERED_WORDS = 48
_CHUNK_CHARACTERS = 250_000
_CHUNK_PAGES = 256
_LARGEST_VOCABULARY = 1_500_000
_PRIOR_ARTICLES = 50
"""The centre is the mean of the sample and of this many zero vectors: centred on itself, a tiny wiki has no subject."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """Fingerprints, with what went into them."""

    fingerprints: Fingerprints
    means: Floats
    """Before centring."""
    clusters: Clusters
    """In the order of seeding, not of weight."""
    words: Ints
    """The clustered words, heaviest first for each article, as places in `spellings`."""
    word_weights: Floats
    word_offsets: Ints
    spellings: list[str]

    def heaviest_words(self, row: int) -> dict[str, float]:
        span = slice(self.word_offsets[row], self.word_offsets[row + 1])
        weights = self.word_weights[span].tolist()
        return {self.spellings[word]: weight for word, weight in zip(self.words[span], weights, strict=True)}


@kernel
def _embed(
    table: Floats,
    rows: Ints,
    spans: Ints,
    weights: Floats,
    offsets: Ints,
    scratch: Floats,
    leading: Floats,
    means: Floats,
) -> None:
    """Sum each word's rows into a unit vector; keep its leading dimensions, and each article's weighted sum."""
    dimensions = len(scratch)
    for article in range(len(offsets) - 1):
        for word in range(offsets[article], offsets[article + 1]):
            coming = min(word + 1, len(spans) - 1)
            for piece in range(spans[coming, 0], spans[coming, 1]):
                prefetch(table, rows[piece], rows[piece] + 1)
            for d in range(dimensions):
                scratch[d] = 0
            for piece in range(spans[word, 0], spans[word, 1]):
                row = rows[piece]
                for d in range(dimensions):
                    scratch[d] += table[row, d]
            squares = np.float32(1e-12)
            for d in range(dimensions):
                squares += scratch[d] * scratch[d]
            scale = np.float32(1) / np.sqrt(squares)
            for d in range(leading.shape[1]):
                leading[word, d] = scratch[d] * scale
            scale *= weights[word]
            for d in range(dimensions):
                means[article, d] += scratch[d] * scale


def _quantised(vectors: Floats, scale: int) -> NDArray[np.int8]:
    return np.minimum(np.maximum(np.rint(unit(vectors) * scale), -127), 127).astype(np.int8)


def _chunks(pages: Sequence[Page]) -> Iterator[Sequence[Page]]:
    """Runs of pages whose working arrays fit in the processor's cache. No pages make one empty run."""
    start = size = 0
    for end, page in enumerate(pages):
        if size > _CHUNK_CHARACTERS or end - start == _CHUNK_PAGES:
            yield pages[start:end]
            start, size = end, 0
        size += len(page.article.text)
    yield pages[start:]


class Fingerprinter:
    """Makes fingerprints by one recipe. Threads may share it."""

    def __init__(self, recipe: Recipe, vectors: WordVectors) -> None:
        self.vectors = vectors
        self._dimensions = min(vectors.table.shape[1], MEAN_DIMENSIONS)
        self._lock = threading.RLock()
        self._adopt(recipe)
        self._forget_words()

    def _adopt(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self._common = np.frombuffer(recipe.common_terms, dtype="<u4")
        self._holders = np.frombuffer(recipe.holders, dtype="<u4")
        self._word_weights = np.zeros(0, dtype=np.float32)
        self._centre = np.frombuffer(recipe.centre or bytes(4 * self._dimensions), dtype="<f4")

    def _forget_words(self) -> None:
        self._vocabulary = Vocabulary(self.recipe.language, self.recipe.function_words)
        self._rows = np.zeros(1024, dtype=np.int32)
        self._rows_used = 0
        self._word_weights = np.zeros(0, dtype=np.float32)
        self._spans = np.zeros((0, 2), dtype=np.int64)

    def fit(self, sample: Sequence[Page]) -> Recipe:
        """Take word frequencies and the centre from a sample of the wiki into the recipe."""
        with self._lock:
            counted = (self._count(chunk) for chunk in _chunks(sample))
            hashes = np.concatenate([terms["hash"][words >= 0] for terms, _, words in counted])
            common, holders = np.unique(hashes, return_counts=True)
            common, holders = common[holders > 1].astype("<u4"), holders[holders > 1].astype("<u4")
            self._adopt(
                replace(self.recipe, sample=len(sample), common_terms=common.tobytes(), holders=holders.tobytes())
            )
            means = np.concatenate([self.analyse(chunk).means for chunk in _chunks(sample[:: len(sample) // 1000 + 1])])
            centre = means.sum(axis=0) / (len(means) + _PRIOR_ARTICLES)
            self._adopt(replace(self.recipe, centre=centre.astype("<f4").tobytes()))
            return self.recipe

    def fingerprint(self, pages: Sequence[Page]) -> Fingerprints:
        return Fingerprints.join([self.analyse(chunk).fingerprints for chunk in _chunks(pages)])

    def words(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's words in lower case, function words included."""
        with self._lock:
            return self._vocabulary.words(texts)

    def analyse(self, pages: Sequence[Page]) -> Analysis:
        with self._lock:
            if len(self._vocabulary.spellings) > _LARGEST_VOCABULARY:
                self._forget_words()
            terms, offsets, words = self._count(pages)
            places = np.flatnonzero(words >= 0)
            weights, articles = self._weigh(terms.take(places), words[places]), owners(offsets)[places]
            chosen = best_of_rows(articles, weights, CLUSTERED_WORDS)
            spans = self._spell(words[places[chosen]])
            rows, spellings = self._rows, self._vocabulary.spellings
        known = spans[:, 1] > spans[:, 0]
        chosen, spans = chosen[known], spans[known]
        weights = weights[chosen]
        word_offsets = offsets_of(np.bincount(articles[chosen], minlength=len(pages)))
        leading = np.empty((len(chosen), min(self._dimensions, CENTROID_DIMENSIONS)), dtype=np.float32)
        means = np.zeros((len(pages), self._dimensions), dtype=np.float32)
        scratch = np.empty(self._dimensions, dtype=np.float32)
        _embed(self.vectors.table, rows, spans, weights, word_offsets, scratch, leading, means)
        clusters = cluster(leading, weights, word_offsets, CENTROID_DIMENSIONS)
        means /= np.maximum(clusters.weights.sum(axis=1, keepdims=True), 1e-9)
        fingerprints = Fingerprints(self._heads(pages, means, clusters), terms, offsets)
        return Analysis(fingerprints, means, clusters, words[places[chosen]], weights, word_offsets, spellings)

    def _count(self, pages: Sequence[Page]) -> tuple[Records, Ints, Ints]:
        parts = [list(page.parts()) for page in pages]
        labels = [[(label_hash(kind, name), kind) for kind, name in page.labels()] for page in pages]
        tokens, token_offsets = self._vocabulary.split([part[0] for page in parts for part in page])
        return count_terms(
            tokens,
            token_offsets,
            np.array([part[1:] for page in parts for part in page], dtype=np.int64).reshape(-1, 2),
            offsets_of([len(page) for page in parts]),
            np.array([label for page in labels for label in page], dtype=np.int64).reshape(-1, 2),
            offsets_of([len(page) for page in labels]),
            self._vocabulary.traits,
        )

    def _weigh(self, terms: Records, words: Ints) -> Floats:
        """A subject is named often, so counts matter more here than in lexical measures, and rarity less."""
        if len(new := self._vocabulary.traits[len(self._word_weights) :, 0]):
            places, found = positions_in(self._common, new)
            weights = np.ones(len(places), dtype=np.float32)
            weights[found] = np.sqrt(rarity(self._holders[places[found]], self.recipe.sample))
            self._word_weights = np.concatenate([self._word_weights, weights])
        weighed: Floats = prominence(terms) * COUNT_WEIGHTS[terms["count"]] * self._word_weights[words]
        return weighed

    def _spell(self, words: Ints) -> Ints:
        """Where each word's rows of the table are listed in `self._rows`. Words are spelt when first needed."""
        spellings = self._vocabulary.spellings
        if len(spellings) > len(self._spans):
            self._spans = np.concatenate([self._spans, np.full((len(spellings), 2), -1)])
        spans: Ints = self._spans[words]
        new = list(set(words[spans[:, 0] < 0].tolist()))
        if not new:
            return spans
        rows, lengths = self.vectors.spell([spellings[word] for word in new])
        bounds = self._rows_used + offsets_of(lengths)
        if bounds[-1] > len(self._rows):
            self._rows = np.resize(self._rows, 2 * bounds[-1])
        self._rows[bounds[0] : bounds[-1]], self._rows_used = rows, bounds[-1]
        self._spans[new, 0], self._spans[new, 1] = bounds[:-1], bounds[1:]
        return self._spans[words]

    def _heads(self, pages: Sequence[Page], means: Floats, clusters: Clusters) -> Records:
        heads = np.zeros(len(pages), dtype=HEAD)
        heads["key"] = [page.key for page in pages]
        heads["edition"] = [hashed(page.article.edition) if page.article.edition else 0 for page in pages]
        heads["disambiguation"] = [page.document.disambiguation for page in pages]
        order = np.arange(len(pages))[:, None], np.argsort(-clusters.weights, axis=1, kind="stable")
        weights, centroids = clusters.weights[order], clusters.centroids[order]
        width = centroids.shape[2]
        filled = weights[..., None] > 0
        heads["weights"] = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
        heads["centroids"][..., :width] = _quantised((centroids - self._centre[:width]) * filled, CENTROID_SCALE)
        heads["mean"][:, : self._dimensions] = _quantised((means - self._centre) * filled[:, 0], MEAN_SCALE)
        return heads
