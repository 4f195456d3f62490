"""The merge model: two small stages, kept as a text file."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Self
from zlib import crc32

from indexer.arrays import Records
from indexer.matching.affinity import Affinity
from indexer.matching.neighbourhood import Summaries, in_context
from indexer.matching.network import Network
from indexer.matching.rules import probability

FORMAT = 1
WORTH_READING = 0.2
"""The probability from which a pair is shown by default."""
LIKELY = 0.5
"""The probability from which a pair is flagged, fails a check, and counts as a copy even inside a series."""
_BARRED_SHARE = 0.001
_CHUNK = 4096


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
