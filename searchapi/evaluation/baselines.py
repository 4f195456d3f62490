"""The similarities that Wang and Iwaihara compare in their tables 2 to 6."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, issparse
from scipy.special import expit
from xxhash import xxh64_digest

from indexer.arrays import Floats, Ints, lengths_of, unit
from indexer.vectors.table import WordVectors
from indexer.vectors.texts import Texts

_SIMHASH_BITS = 64
# Table 6's weights for Jaccard and for the cosine, by the number of shared words. The paper leaves alpha open: it is 1.
_WEIGHTINGS: dict[str, Callable[[Floats], tuple[Any, Any]]] = {
    "sigmoid": lambda x: (expit(-x), expit(x)),
    "reciprocal": lambda x: (1 / x, x),
    "logarithm": lambda x: (1 / np.log1p(x), np.log1p(x)),
    "arctangent": lambda x: (np.arctan(1 / x), np.arctan(x)),
}


class Method(NamedTuple):
    table: int | None
    """The paper's table that has it."""
    name: str


def summed(counts: csr_array, words: list[str], vectors: WordVectors) -> Floats:
    """Each article's sum of word vectors, at unit length."""
    return unit(counts @ vectors.spelling(words) @ vectors.table)


def jaccard(shared: Floats, left_sizes: Floats, right_sizes: Floats) -> Floats:
    return np.asarray(shared / np.maximum(left_sizes + right_sizes - shared, 1), dtype=np.float32)


class Baselines:
    """Over the rows of some texts. Table 4 adds Jaccard to each single set and to the last combination."""

    def __init__(self, texts: Texts, single: Mapping[str, WordVectors], combined: Mapping[str, WordVectors]) -> None:
        counts = texts.counts()
        self._present = counts.sign()
        self._sizes = lengths_of(counts.indptr).astype(np.float32)
        self._lengths = np.maximum(lengths_of(texts.offsets), 1).astype(np.float32)
        rarity = np.log((counts.shape[0] + 1) / (self._present.sum(axis=0) + 1), dtype=np.float32)
        weighted = counts @ diags_array(rarity)
        self._tfidf = csr_array(diags_array(1 / np.sqrt(weighted.power(2).sum(axis=1) + 1e-12)) @ weighted)
        hashes = np.frombuffer(b"".join(xxh64_digest(word.encode()) for word in texts.words), dtype=np.uint8)
        votes = counts @ (2 * np.unpackbits(hashes).reshape(-1, _SIMHASH_BITS).astype(np.float32) - 1)
        self._simhashes = np.where(votes > 0, np.float32(1), np.float32(-1))
        self._sums = {
            Method(table, name): summed(counts, texts.words, vectors)
            for table, sets in ((2, single), (3, combined))
            for name, vectors in sets.items()
        }
        self._with_jaccard = [*single, *list(combined)[-1:]]

    def shared_words(self, left: Ints, right: Ints) -> Floats:
        return _paired(self._present, left, right)

    def between(self, left: Ints, right: Ints) -> Iterator[tuple[Method, Floats]]:
        """Each method's score for each left row with the right row beside it."""
        return self._scores(lambda matrix: _paired(matrix, left, right), left, right)

    def against_all(self, rows: Ints) -> Iterator[tuple[Method, Floats]]:
        """Each method's scores, as rows × all articles."""

        def products(matrix: Any) -> Any:
            found = (matrix @ matrix[rows].T).T
            return found.toarray(order="C") if issparse(found) else np.ascontiguousarray(found)

        return self._scores(products, rows[:, None], np.arange(len(self._sizes))[None])

    def _scores(self, products: Callable[[Any], Floats], left: Ints, right: Ints) -> Iterator[tuple[Method, Floats]]:
        shared = products(self._present)
        overlap = jaccard(shared, self._sizes[left], self._sizes[right])
        yield Method(2, "TF-IDF"), products(self._tfidf)
        yield Method(2, "Jaccard"), overlap
        yield Method(2, "Simhash"), np.asarray(products(self._simhashes) / (2 * _SIMHASH_BITS) + 0.5, dtype=np.float32)
        cosines = {}
        for method, sums in self._sums.items():
            cosines[method.name] = products(sums)
            yield Method(method.table, f"Vectors: {method.name}"), cosines[method.name]
        for name in self._with_jaccard:
            yield Method(4, f"Vectors: {name} + Jaccard"), cosines[name] + overlap
        cosine, lengths = cosines[self._with_jaccard[-1]], self._lengths[left] * self._lengths[right]
        for name, weights in _WEIGHTINGS.items():
            of_overlap, of_cosine = weights(np.maximum(shared, 1))
            yield Method(6, f"Weighted: {name}"), (of_overlap * overlap + of_cosine * cosine) / lengths


def _paired(matrix: Any, left: Ints, right: Ints) -> Floats:
    parts = zip(*(np.array_split(rows, len(rows) // 4096 + 1) for rows in (left, right)), strict=True)
    return np.concatenate([(matrix[ours] * matrix[theirs]).sum(axis=1) for ours, theirs in parts])
