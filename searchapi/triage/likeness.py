"""How alike sentences and sections are, as matrix products."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.arrays import Floats, unit

_FEW_SENTENCES = 10
_MAX_HOLDERS = 1000
"""A word in more sentences than this tells none apart, and would make the sparse products dense."""
_BLOCK_CELLS = 2**21

Indices = NDArray[np.intp]


class Corpus(Protocol):
    def describe(self, sentences: Sequence[str]) -> tuple[sparse.csr_array, Floats, NDArray[np.integer]]:
        """Three rows a sentence: its idf-weighted stemmed content words and its dense vector, both of unit length
        (zero without content words), and the number of articles that hold a sentence with the same `sentence_key`.

        Both sides of a pair come in one call, so the columns need to be the same only within a call.
        """
        ...


@dataclass(frozen=True, slots=True)
class Vectors:
    words: sparse.csr_array
    dense: Floats

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: slice) -> "Vectors":
        return Vectors(self.words[rows], self.dense[rows])

    def pooled(self, groups: Indices) -> "Vectors":
        """One unit row for each group number, in which a sentence counts by its length."""
        weights = np.sqrt(np.diff(self.words.indptr), dtype=np.float32)
        members = sparse.csr_array((weights, (groups, np.arange(len(groups)))))
        return _unit(members @ self.words, members @ self.dense)

    def without_subject(self) -> "Vectors":
        """Plays down what recurs in these rows, or any two sentences on the articles' subject would look alike."""
        holders = np.bincount(self.words.indices, minlength=self.words.shape[1])
        rarity = 1 / np.sqrt(np.maximum(holders - 1, 1), dtype=np.float32)
        rarity[holders > _MAX_HOLDERS] = 0
        # The mean of a few sentences is mostly those sentences, so it is shrunk.
        mean = self.dense.sum(axis=0) / (len(self) + _FEW_SENTENCES)
        return _unit(self.words @ sparse.diags_array(rarity), self.dense - mean)


def _unit(words: sparse.csr_array, dense: Floats) -> Vectors:
    lengths = np.sqrt(words.power(2).sum(axis=1)).clip(1e-9)
    return Vectors(sparse.diags_array(1 / lengths) @ words, unit(dense))


def vectors_of(words: sparse.csr_array, dense: Floats) -> Vectors:
    """Keeps only the columns in use, so that no later step pays for the size of the wiki's vocabulary."""
    used, columns = np.unique(words.indices, return_inverse=True)
    shape = (len(dense), max(1, len(used)))
    return Vectors(sparse.csr_array((words.data, columns, words.indptr), shape=shape, dtype=np.float32), dense)


@dataclass(frozen=True, slots=True)
class Nearest:
    rows: Indices
    scores: Floats


def nearest(a: Vectors, b: Vectors) -> tuple[Nearest, Nearest]:
    """For each row of either side, the most similar row of the other. Neither side may be empty.

    The score is the mean of the two cosines, lowered where few words are shared, since short lines match by chance.
    """
    forward = Nearest(np.zeros(len(a), np.intp), np.zeros(len(a), np.float32))
    backward = Nearest(np.zeros(len(b), np.intp), np.zeros(len(b), np.float32))
    by_word = b.words.T.tocsr()
    has_a, has_b = (a.words != 0).astype(np.float32), (by_word != 0).astype(np.float32)
    step = max(1, _BLOCK_CELLS // len(b))
    for start in range(0, len(a), step):
        block = slice(start, start + step)
        scores = a.dense[block] @ b.dense.T
        scores += (a.words[block] @ by_word).toarray()
        shared = (has_a[block] @ has_b).toarray()
        scores *= (shared + 1) / (shared + 3) / 2
        forward.rows[block], forward.scores[block] = scores.argmax(axis=1), scores.max(axis=1)
        best = scores.max(axis=0)
        better = best > backward.scores
        backward.rows[better], backward.scores[better] = start + scores[:, better].argmax(axis=0), best[better]
    return forward, backward


def coverage(a: Vectors, b: Vectors, links: sparse.csr_array) -> Floats:
    """For each row of `a`, the share of its words' weight that the rows of `b` linked to it hold between them."""
    shares: Floats = a.words.power(2).multiply((links @ b.words) != 0).sum(axis=1)
    return shares
