"""Words and rows as gensim's KeyedVectors."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


def keyed_vectors(words: Sequence[str], table: NDArray[np.floating]) -> "KeyedVectors":
    """Row i is the vector of word i. A word that comes twice keeps its first row."""
    from gensim.models import KeyedVectors

    rows: dict[str, int] = {}
    for row, word in enumerate(words):
        rows.setdefault(word, row)
    keyed = KeyedVectors(table.shape[1])
    keyed.index_to_key = list(rows)
    keyed.key_to_index = {word: row for row, word in enumerate(rows)}
    keyed.vectors = np.asarray(table if len(rows) == len(table) else table[list(rows.values())], dtype=np.float32)
    # gensim saves words in the order of their counts.
    keyed.expandos["count"] = np.arange(len(rows), 0, -1)
    return keyed
