"""Word vectors as a table of rows, where a word is the sum of the rows that spell it."""

import importlib.util
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from indexer.arrays import Floats, Ints, offsets_of, run_lengths

if TYPE_CHECKING:
    from gensim.models import KeyedVectors
    from scipy.sparse import csr_array


class WordVectors:
    """One row for each lower-case word that the vectors know. The leading dimensions must carry the most meaning."""

    def __init__(self, keyed: "KeyedVectors") -> None:
        self.keyed = keyed

    @property
    def table(self) -> Floats:
        table: Floats = self.keyed.vectors
        return table

    def spell(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        """The rows of all the words, and how many each word has."""
        known = self.keyed.key_to_index
        rows = np.array([known.get(word.lower(), known.get(word, -1)) for word in words], dtype=np.int32)
        return rows[rows >= 0], (rows >= 0).astype(np.int64)

    def spelling(self, words: Sequence[str]) -> "csr_array":
        """Words × rows: its product with the table is the words' vectors."""
        from scipy.sparse import csr_array

        rows, lengths = self.spell(words)
        cells = np.ones(len(rows), dtype=np.float32), rows, offsets_of(lengths)
        return csr_array(cells, shape=(len(words), len(self.table)))


class PieceVectors(WordVectors):
    """Rows for pieces of words, so that no word is unknown."""

    def __init__(self, table: Floats, tokenizer: Any) -> None:
        self._table, self.tokenizer = table, tokenizer
        self._starts_word = np.zeros(len(table), dtype=bool)
        self._starts_word[[row for piece, row in tokenizer.get_vocab().items() if piece[0] == "▁"]] = True

    @property
    def table(self) -> Floats:
        return self._table

    @cached_property
    def keyed(self) -> "KeyedVectors":
        """On the same memory, and made on demand: importing gensim takes a second, which indexing need not wait for."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self._table.shape[1])
        keyed.key_to_index, keyed.vectors = self.tokenizer.get_vocab(), self._table
        keyed.index_to_key = sorted(keyed.key_to_index, key=keyed.key_to_index.get)
        return keyed

    def spell(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        if not words:
            return np.zeros(0, dtype=np.int32), np.zeros(0, dtype=np.int64)
        rows = np.array(self.tokenizer.encode(" ".join(words), add_special_tokens=False).ids, dtype=np.int32)
        return rows, run_lengths(self._starts_word[rows].nonzero()[0], len(rows))


@cache
def pretrained() -> PieceVectors:
    """WordLlama's static table. Importing its package would switch on root logging, so only its files are read."""
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    package = importlib.util.find_spec("wordllama")
    assert package and package.origin
    home = Path(package.origin).parent
    (table,) = load_file(home / "weights/l2_supercat_256.safetensors").values()
    tokenizer = Tokenizer.from_file(str(home / "tokenizers/l2_supercat_tokenizer_config.json")).compile()
    return PieceVectors(table.astype(np.float32), tokenizer)
