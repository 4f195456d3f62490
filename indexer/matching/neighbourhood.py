"""How far a pair stands out from the other neighbours of its two articles.

In a series every page is very like its neighbours, so a high similarity means little there. What marks a duplicate is
the margin over the next best. Summaries hold only measures of single pairs, so a change never cascades.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from indexer.arrays import Floats, Ints, Records, positions_in, ranks_in_runs, run_starts
from indexer.matching.edge import NEIGHBOURS, Measures, column, unpack
from indexer.matching.network import either_way

_LOWEST_LOG_ODDS = -14


class _Channel(NamedTuple):
    ranks: tuple[int, ...]
    """The rivals that the pair is held against; 0 is the best."""
    is_log_odds: bool = False

    @property
    def floor(self) -> int:
        """What a missing neighbour counts as."""
        return _LOWEST_LOG_ODDS if self.is_log_odds else 0


_CHANNELS = {
    "sameness": _Channel((0, 1, 4), is_log_odds=True),
    "belonging": _Channel((0, 1, 4), is_log_odds=True),
    "cosine": _Channel((0, 1, 4)),
    "first_cosine": _Channel((0, 3)),
    "mean_cosine": _Channel((0, 4)),
    "contained": _Channel((0, 4)),
}
_DEPTH = 6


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
        owners, counts = np.ascontiguousarray(edges["owner"]), ~edges["barred"]
        keys = owners[run_starts(owners)]
        cells = (np.searchsorted(keys, owners) * NEIGHBOURS + ranks_in_runs(owners))[counts]
        others = np.full((len(keys) + 1) * NEIGHBOURS, -1, dtype=np.int32)
        others[cells] = edges["other"][counts]
        first_cells = np.arange(0, len(others), NEIGHBOURS)[:, None]
        values, rivals = [], []
        for name, channel in _CHANNELS.items():
            grid = np.full(len(others), channel.floor, dtype=np.float32)
            measured = column(edges, name)
            seen = either_way(measured) if name == "sameness" else np.atleast_2d(measured)[0]
            grid[cells] = np.maximum(seen, channel.floor)[counts]
            best = np.argsort(-grid.reshape(-1, NEIGHBOURS), axis=1)[:, :_DEPTH] + first_cells
            values.append(grid[best])
            rivals.append(others[best])
        return cls(keys, np.stack(values), np.stack(rivals))

    def rows(self, keys: Ints) -> Ints:
        rows, found = positions_in(self.keys, np.ascontiguousarray(keys, dtype=self.keys.dtype))
        return np.where(found, rows, len(self.keys))


def in_context(edges: Records, summaries: Summaries) -> Measures:
    """The edges' own measures, and each side's margins over its best neighbours apart from the other side."""
    measures = unpack(edges)
    measures["direction"] = np.tanh((measures["sameness"] - measures["sameness"][::-1]) / 4)
    measures["sameness"] = either_way(measures["sameness"])
    rows = np.stack([summaries.rows(edges["owner"]), summaries.rows(edges["other"])])
    partners = np.stack([edges["other"], edges["owner"]])
    for (name, channel), all_values, all_rivals in zip(
        _CHANNELS.items(), summaries.values, summaries.rivals, strict=True
    ):
        values, rivals = (np.moveaxis(table.take(rows, axis=0), 2, 0) for table in (all_values, all_rivals))
        own = measures[name] = np.maximum(measures[name], channel.floor)
        passed = np.zeros(rows.shape, dtype=bool)
        for rank in range(channel.ranks[-1] + 1):
            passed |= rivals[rank] == partners
            if rank in channel.ranks:
                rival = np.where(passed, values[rank + 1], values[rank])
                margin = (own - rival) / (3 if channel.is_log_odds else own + rival + np.float32(0.05))
                measures[f"{name}_margin_{rank + 1}"] = margin / (1 + np.abs(margin))
    return measures
