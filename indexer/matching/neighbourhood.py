"""How far a pair stands out from the other neighbours of its two articles.

In a series every page is very like its neighbours, so a high similarity means little there. What marks a duplicate is
the margin over the next best. Summaries hold only measures of single pairs, so a change never cascades.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from indexer.arrays import Floats, Ints, Records, positions_in, ranks_in_runs, run_starts
from indexer.matching.edge import NEIGHBOURS, SHARED, SIDED, Measures, unpack

_LOWEST_AFFINITY = -14
# Each measure that is summarised, and what a missing neighbour counts as.
_CHANNELS = {
    "affinity": _LOWEST_AFFINITY,
    "outward": _LOWEST_AFFINITY,
    "cosine": 0,
    "first_cosine": 0,
    "mean_cosine": 0,
    "contained": 0,
}
_RIVALS = {
    "affinity": (0, 1, 4),
    "outward": (0, 2),
    "cosine": (0, 1, 4),
    "first_cosine": (0, 3),
    "mean_cosine": (0, 4),
    "contained": (0, 4),
}
_DEPTH = 6


def _channel(edges: Records, name: str) -> Floats:
    """A measure as the owner sees it."""
    if name == "affinity":
        values = edges["affinity"]
    elif name in SHARED:
        values = edges["shared"][:, SHARED.index(name)]
    else:
        values = edges["sided"][:, 0, SIDED.index("affinity" if name == "outward" else name)]
    return np.maximum(values, _CHANNELS[name], dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Summaries:
    """For each article and channel, its best neighbours and their values, best first."""

    keys: Ints
    values: Floats
    """Channels × articles × depth. One more article, with no neighbours, stands for any that is not here."""
    rivals: Ints

    @classmethod
    def of(cls, edges: Records) -> Self:
        """From whole lists of edges, sorted by owner."""
        edges_owner = np.ascontiguousarray(edges["owner"])
        keys = edges_owner[run_starts(edges_owner)]
        open_ = ~edges["barred"]
        cells = np.searchsorted(keys, edges_owner)[open_], ranks_in_runs(edges_owner)[open_]
        others = np.full((len(keys) + 1, NEIGHBOURS), -1, dtype=np.int32)
        others[cells] = edges["other"][open_]
        values, rivals = [], []
        for name, missing in _CHANNELS.items():
            grid = np.full(others.shape, missing, dtype=np.float32)
            grid[cells] = _channel(edges, name)[open_]
            order = np.argsort(-grid, axis=1)[:, :_DEPTH]
            values.append(np.take_along_axis(grid, order, 1))
            rivals.append(np.take_along_axis(others, order, 1))
        return cls(keys, np.stack(values), np.stack(rivals))

    def rows(self, keys: Ints) -> Ints:
        rows, found = positions_in(self.keys, np.ascontiguousarray(keys, dtype=self.keys.dtype))
        return np.where(found, rows, len(self.keys))


def in_context(edges: Records, summaries: Summaries) -> Measures:
    """The edges' own measures, and for each side those of its best neighbours apart from the other side."""
    measures = unpack(edges)
    measures["affinity"] = np.maximum(measures["affinity"], _LOWEST_AFFINITY)
    measures["either_affinity"] = _channel(edges, "affinity")
    rows = np.stack([summaries.rows(edges["owner"]), summaries.rows(edges["other"])])
    partners = np.stack([edges["other"], edges["owner"]])
    for channel, name in enumerate(_CHANNELS):
        values, rivals = (
            np.moveaxis(table[channel].take(rows, axis=0), 2, 0) for table in (summaries.values, summaries.rivals)
        )
        own = measures[{"affinity": "either_affinity", "outward": "affinity"}.get(name, name)]
        passed = np.zeros(rows.shape, dtype=bool)
        for rank in range(max(_RIVALS[name]) + 1):
            passed |= rivals[rank] == partners
            if rank in _RIVALS[name]:
                rival = np.where(passed, values[rank + 1], values[rank])
                scale = 3 if _CHANNELS[name] else own + rival + np.float32(0.05)
                margin = (own - rival) / scale
                measures[f"{name}_margin_{rank + 1}"] = margin / (1 + np.abs(margin))
    return measures
