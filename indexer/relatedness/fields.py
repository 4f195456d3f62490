"""Which field an article is of, by latent semantic analysis of the wiki's common words (Deerwester and others, 1990).

Rare words say that two articles are about one thing. That two are both lives, or both towns, shows in the common
words, so here no word is weighted by its rarity.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csc_array

from indexer.arrays import Bools, Floats, Ints, positions_in, unit
from indexer.fingerprint.batch import Fingerprints
from indexer.fingerprint.terms import prominence
from indexer.relatedness.matrix import Words

DIMENSIONS = 200
_SAMPLE = 2400
_VOCABULARY = 8000
_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class Fields:
    hashes: Ints
    """Of the common words, ascending."""
    vectors: Floats
    """Words × dimensions."""

    @classmethod
    def fit(cls, wiki: Fingerprints) -> Self:
        """A truncated singular value decomposition, by the randomised method of Halko, Martinsson and Tropp (2011)."""
        words = Words(wiki.take(np.linspace(0, len(wiki), min(len(wiki), _SAMPLE), endpoint=False, dtype=np.int64)))
        common = words.holders > np.sort(words.holders)[:-_VOCABULARY].max(initial=1)
        rows = _unit_rows(words, common).tocsr()
        size = min(DIMENSIONS * 6 // 5, *rows.shape)
        basis = np.random.default_rng(0).standard_normal((words.articles, size), dtype=np.float32)
        for _ in range(_ROUNDS):
            basis = np.linalg.qr(rows @ (rows.T @ basis))[0]
        spanned = rows.T @ basis
        turn = np.linalg.eigh(spanned.T @ spanned)[1][:, ::-1]
        # The first direction is what all articles share.
        return cls(words.hashes[common], unit((spanned @ turn[:, 1:DIMENSIONS]).T).T.copy())

    def cosines(self, words: Words) -> Floats:
        """Between every two articles, from -1 to 1."""
        places, known = positions_in(self.hashes, words.hashes)
        fields = unit(words.matrix(prominence(words.terms), known) @ self.vectors[places[known]])
        return fields @ fields.T


def _unit_rows(words: Words, wanted: Bools) -> csc_array:
    weights = prominence(words.terms) * wanted.repeat(words.holders)
    return words.matrix(weights / np.sqrt(words.totals(weights * weights) + 1e-9)[words.rows], wanted)
