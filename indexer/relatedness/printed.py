"""The similarity index exactly as Supaniratisai, Bhumiwat and Pongsiri (2015) print it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from indexer.arrays import Floats, lengths_of, offsets_of
from indexer.fingerprint.centroids import CLUSTERS, cluster
from indexer.fingerprint.maker import Fingerprinter


def _clusters(fingerprinter: Fingerprinter, words: Sequence[str]) -> tuple[Floats, Floats]:
    """The centroids of the raw word vectors, and for each the sum of its words' squared counts over their sum."""
    dropped, table = fingerprinter.recipe.function_words, fingerprinter.vectors.table
    counted = Counter(word for word in words if word not in dropped).most_common()
    spelling = fingerprinter.vectors.spelling([word for word, _ in counted])
    known = lengths_of(spelling.indptr) > 0
    vectors, counts = (spelling @ table)[known], np.array([count for _, count in counted], dtype=np.float32)[known]
    found = cluster(vectors, counts, offsets_of([len(counts)]), table.shape[1])
    filled = found.weights[0] > 0
    squares = np.bincount(found.members, counts**2, CLUSTERS).astype(np.float32)
    return found.centroids[0, filled], squares[filled] / found.weights[0, filled]


def printed_index(fingerprinter: Fingerprinter, a: str, b: str) -> float:
    """(h(A, B) + h(B, A)) / 2 for two clean texts. It has no upper bound, and grows with their length."""
    (ours, our_weights), (theirs, their_weights) = (
        _clusters(fingerprinter, words) for words in fingerprinter.words([a, b])
    )
    products = ours @ theirs.T
    if not products.size:
        return 0.0
    return float(our_weights @ products.max(axis=1) + their_weights @ products.max(axis=0)) / 2
