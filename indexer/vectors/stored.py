"""Word vectors among the catalog's assets."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import safetensors.numpy

from indexer.arrays import Ints, unit
from indexer.errors import BadInput
from indexer.fingerprint.batch import CENTROID_DIMENSIONS, MEAN_DIMENSIONS
from indexer.stores import assets
from indexer.stores.catalog import Catalog
from indexer.text.words import hashed, without_accents
from indexer.vectors.keyed import keyed_vectors
from indexer.vectors.table import WordVectors, pretrained

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

KIND = "vectors"
PRETRAINED = "pretrained"
"""Asks for the English vectors whatever the language."""
WIKI_WORDS = 100_000
OTHER_WORDS = 30_000
"""The vectors' own commonest words are kept too, for queries and later articles."""
_LEAST_KNOWN = 0.2
_SPARE_BITS = 10


def _bare(word: str) -> str:
    return without_accents(word.casefold())


class StoredVectors(WordVectors):
    """No word is unknown: one without a vector is spelt from random spare rows, chosen by its hash.

    A wiki's rarest words name its subjects, and an article written after the vectors were made may have few others.
    """

    def __init__(self, keyed: "KeyedVectors", words: Sequence[str]) -> None:
        super().__init__(keyed)
        self.known = len(words)
        self._rows = {_bare(word): row for row, word in reversed(list(enumerate(words)))} | keyed.key_to_index

    def spell(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        rows, lengths = [], []
        for word in words:
            if (row := self._rows.get(word.lower(), self._rows.get(_bare(word)))) is not None:
                spelling = [row]
            else:
                digest = hashed(_bare(word))
                spelling = [self.known + (digest >> _SPARE_BITS * part) % 2**_SPARE_BITS for part in range(3)]
            rows += spelling
            lengths.append(len(spelling))
        return np.array(rows, dtype=np.int32), np.array(lengths, dtype=np.int64)


def pack(keyed: "KeyedVectors", frequencies: Mapping[str, int]) -> bytes:
    """The vectors that a wiki with these words needs, commonest first, as the content of an asset.

    They are centred and turned to the principal axes of the wiki's words, since fingerprints keep leading dimensions.
    """
    from scipy.fft import dct

    rows: dict[str, int] = {}
    for row, word in enumerate(keyed.index_to_key):
        if word.lower() in frequencies or (len(rows) < OTHER_WORDS and word.isalnum()):
            rows.setdefault(word.lower(), row)
    own = list(islice((word for word in frequencies if word in rows), WIKI_WORDS))
    counts = np.array([frequencies[word] for word in own])
    if len(own) < 2 or counts.sum() < _LEAST_KNOWN * sum(frequencies.values()):
        raise BadInput("The vectors know less than a fifth of the articles' words; are they for another language?")
    words = list(dict.fromkeys([*own, *islice(rows, OTHER_WORDS)]))
    table = unit(keyed.vectors[[rows[word] for word in words]])
    weights = np.log1p(counts, dtype=np.float32)
    table -= np.average(table[: len(own)], axis=0, weights=weights)
    spread = table[: len(own)] * np.sqrt(weights)[:, None]
    axes = np.linalg.eigh((spread.T @ spread).astype(np.float64))[1][:, ::-1][:, :MEAN_DIMENSIONS]
    # Fingerprints keep a byte a dimension, which one strong axis would overflow. So the leading axes are turned among
    # themselves until each holds a like share, which changes no cosine.
    leading = dct(axes[:, :CENTROID_DIMENSIONS], n=CENTROID_DIMENSIONS, type=4, norm="ortho")
    axes = np.hstack([leading, axes[:, CENTROID_DIMENSIONS:]])
    spelt = np.frombuffer("\n".join(words).encode(), dtype=np.uint8)
    return safetensors.numpy.save({"words": spelt, "table": (table @ axes.astype(np.float32)).astype(np.float16)})


def unpack(content: bytes) -> StoredVectors:
    stored = safetensors.numpy.load(content)
    words, table = stored["words"].tobytes().decode().split("\n"), stored["table"].astype(np.float32)
    # From hashes, since NumPy does not promise the same random numbers in every release.
    cells = np.array([hashed(str(cell)) for cell in range(2**_SPARE_BITS * table.shape[1])])
    spare = unit((cells / 2**32 - 0.5).reshape(-1, table.shape[1])) / np.float32(3**0.5)
    names = [f" {row}" for row in range(len(spare))]
    return StoredVectors(keyed_vectors(words + names, np.vstack([table, spare])), words)


def load(catalog: Catalog, name: str) -> WordVectors:
    """An empty name stands for the pretrained vectors."""
    return unpack(assets.load(catalog, name)) if name else pretrained()
