"""The merge model: two small stages, kept as a text file."""

import json
import math
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Self
from zlib import crc32

import numpy as np

from indexer.arrays import Floats, Records
from indexer.matching.affinity import Affinity
from indexer.matching.edge import Measures
from indexer.matching.neighbourhood import Summaries, in_context
from indexer.matching.network import Network, either_way, sigmoid

FORMAT = 1
WORTH_READING = 0.2
"""The probability from which a pair is shown by default."""
LIKELY = 0.5
"""The probability from which a pair is flagged, fails a check, and counts as a copy even inside a series."""
_BARRED_SHARE = 0.001
_SHORTEST_COPY = 25
"""In words. Shorter texts are the same by accident, or as placeholders."""
_REFLOWED_WORDS, _REFLOWED_RARE_WORDS = 150, 10
_STUB_WORDS = 60
_CHUNK = 4096


def _least_probability(measures: Measures) -> Floats:
    """A plain copy is worth reading in any wiki, however unlike those that the networks learned from."""
    is_copy = (measures["identical"] > 0) & (measures["size"].min(axis=0) > math.log(_SHORTEST_COPY))
    is_excerpt = (measures["copied"].max(axis=0) > 0.9) & (measures["rare_sentences_amount"] > math.log(_SHORTEST_COPY))
    # Pasting can join lines into other sentences, but leaves the words.
    keeps_words = ((measures["words_shared"] > 0.97) & (measures["size"] > math.log(_REFLOWED_WORDS))).any(axis=0)
    is_excerpt |= keeps_words & (measures["rarest_amount"] > math.log(_REFLOWED_RARE_WORDS))
    least: Floats = np.maximum(is_copy * np.float32(0.9), is_excerpt * np.float32(0.5))
    return least * (1 - np.float32(0.4) * measures["parallel_titles"])


def probability(logits: Floats, measures: Measures) -> Floats:
    """Of a merge, from the merge network's answer for these measures."""
    least = _least_probability(measures)
    # Stubs that read the same are often placeholders, or pages whose lists and tables did not reach us.
    reads_the_same = (measures["identical"] > 0) | (measures["copied"].max(axis=0) > 0.9)
    doubtful = reads_the_same & (measures["size"].max(axis=0) < math.log(_STUB_WORDS))
    probabilities: Floats = (least + (1 - least) * sigmoid(either_way(logits))) * (1 - np.float32(0.25) * doubtful)
    return probabilities


@dataclass(frozen=True, slots=True)
class Model:
    affinity: Affinity
    """Which target? It reads the measures of the pair alone, and picks the neighbours."""
    merge: Network
    """Merge at all? It also reads how far the pair stands out among each side's neighbours."""

    def score(self, edges: Records, summaries: Summaries) -> None:
        """Fill in the edges' probability and direction."""
        for start in range(0, len(edges), _CHUNK):
            chunk = edges[start : start + _CHUNK]
            measures = in_context(chunk, summaries)
            logits = self.merge(measures)
            probabilities = probability(logits, measures)
            probabilities[chunk["barred"]] *= _BARRED_SHARE
            chunk["score"] = probabilities
            # Between equals, the newer page goes into the older.
            chunk["outward"] = logits[0] - logits[1] > 1e-3 * (1 - 2 * (chunk["owner"] > chunk["other"]))

    def dumps(self) -> str:
        stored = {"format": FORMAT, "affinity": self.affinity.to_json(), "merge": self.merge.to_json()}
        return json.dumps(stored).replace("], ", "],\n").replace(": {", ": {\n") + "\n"

    @classmethod
    def loads(cls, text: str | bytes) -> Self:
        stored = json.loads(text)
        return cls(Affinity.from_json(stored["affinity"]), Network.from_json(stored["merge"]))


@cache
def _shipped_text() -> bytes:
    return files("indexer.matching").joinpath("model.json").read_bytes()


@cache
def shipped() -> Model:
    return Model.loads(_shipped_text())


@cache
def shipped_name() -> str:
    """Changes with the file, so that an index scored by another release's model is built again."""
    return f"shipped-{crc32(_shipped_text()):08x}"
