"""How far a pair stands out from the other neighbours of its two articles.

In a series every page is very like its neighbours, so a high similarity means little there. What marks a duplicate is
the margin over the next best. Summaries hold only measures of single pairs, so a change never cascades.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from indexer.arrays import Floats, Ints, Records, positions_in, run_lengths, run_starts, spans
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
_FLOORS = np.array([channel.floor for channel in _CHANNELS.values()], dtype=np.float32)
_MARGINS = [(at, name, rank) for at, (name, channel) in enumerate(_CHANNELS.items()) for rank in channel.ranks]
_MARGIN_NAMES = [f"{name}_margin_{rank + 1}" for _, name, rank in _MARGINS]
_MARGIN_CHANNELS, _MARGIN_RANKS = np.array([(at, rank) for at, _, rank in _MARGINS]).T
_IS_LOG_ODDS = np.array([_CHANNELS[name].is_log_odds for _, name, _ in _MARGINS])[:, None, None]


@dataclass(frozen=True, slots=True)
class Summaries:
    """For each article and channel, its best neighbours and their values, best first."""

    keys: Ints
    values: Floats
    """Articles × channels × depth. One more article, with no neighbours, stands for any that is not here."""
    rivals: Ints

    @classmethod
    def of(cls, edges: Records) -> Self:
        """From whole lists of edges, sorted by owner."""
        starts, counts = run_starts(edges["owner"]), ~edges["barred"]
        lengths = run_lengths(starts, len(edges))
        cells = spans(np.arange(len(starts)) * NEIGHBOURS, lengths)[counts]
        size = (len(starts) + 1) * NEIGHBOURS
        others, grid = np.full(size, -1, dtype=np.int32), _FLOORS.repeat(size).reshape(-1, size)
        others[cells] = edges["other"][counts]
        for row, (name, channel) in zip(grid, _CHANNELS.items(), strict=True):
            measured = column(edges, name)
            seen = either_way(measured) if name == "sameness" else np.atleast_2d(measured)[0]
            row[cells] = np.maximum(seen, channel.floor)[counts]
        best = (-grid).reshape(len(grid), -1, NEIGHBOURS).argsort(axis=2)[:, :, :_DEPTH].swapaxes(0, 1)
        best = best + np.arange(0, size, NEIGHBOURS)[:, None, None]
        return cls(edges["owner"][starts], grid.take(best + np.arange(0, grid.size, size)[:, None]), others.take(best))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """Of one or more parts in the order of their keys."""
        return cls(
            np.concatenate([part.keys for part in parts]),
            np.concatenate([*(part.values[:-1] for part in parts), parts[0].values[-1:]]),
            np.concatenate([*(part.rivals[:-1] for part in parts), parts[0].rivals[-1:]]),
        )

    def rows(self, keys: Ints) -> Ints:
        rows, found = positions_in(self.keys, np.ascontiguousarray(keys, dtype=self.keys.dtype))
        return np.where(found, rows, len(self.keys))


def in_context(edges: Records, summaries: Summaries) -> Measures:
    """The edges' own measures, and each side's margins over its best neighbours apart from the other side."""
    measures = unpack(edges)
    measures["direction"] = np.tanh((measures["sameness"] - measures["sameness"][::-1]) / 4)
    measures["sameness"] = either_way(measures["sameness"])
    own = np.empty((len(_CHANNELS), 2, len(edges)), dtype=np.float32)
    for at, (name, channel) in enumerate(_CHANNELS.items()):
        own[at] = measures[name] = np.maximum(measures[name], channel.floor)
    ends = np.array([edges["owner"], edges["other"]])
    rows = summaries.rows(ends)
    # Depth × channels × sides × edges
    values, rivals = (
        table.take(rows, axis=0).transpose(3, 2, 0, 1).copy() for table in (summaries.values, summaries.rivals)
    )
    passed = rivals == ends[::-1]
    for rank in range(1, _DEPTH):
        passed[rank] |= passed[rank - 1]
    cells = _MARGIN_RANKS, _MARGIN_CHANNELS
    rival, own = np.where(passed[cells], values[1:][cells], values[cells]), own[_MARGIN_CHANNELS]
    margins = (own - rival) / np.where(_IS_LOG_ODDS, np.float32(3), own + rival + np.float32(0.05))
    return measures | dict(zip(_MARGIN_NAMES, margins / (1 + np.abs(margins)), strict=True))
