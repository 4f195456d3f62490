"""Word vectors among the catalog's assets."""

import numpy as np
import safetensors.numpy

from indexer.stores import assets
from indexer.stores.catalog import Catalog
from indexer.vectors.table import WordVectors, pretrained


def save(catalog: Catalog, vectors: WordVectors) -> str:
    words = np.frombuffer("\n".join(vectors.keyed.index_to_key).encode(), dtype=np.uint8)
    return assets.save(
        catalog, "vectors", safetensors.numpy.save({"words": words, "table": vectors.table.astype(np.float16)})
    )


def load(catalog: Catalog, name: str) -> WordVectors:
    """An empty name stands for the pretrained vectors."""
    if not name:
        return pretrained()
    from gensim.models import KeyedVectors

    stored = safetensors.numpy.load(assets.load(catalog, name))
    keyed = KeyedVectors(stored["table"].shape[1])
    keyed.add_vectors(stored["words"].tobytes().decode().split("\n"), stored["table"].astype(np.float32))
    return WordVectors(keyed)
