"""A labelled wiki after retrieval: all candidate pairs with their measures, labels and folds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from indexer.arrays import Bools, Floats, Ints, Records, best_of_rows, joined, positions_in, ranks_in_runs
from indexer.fingerprint.maker import Fingerprinter
from indexer.fingerprint.page import Page
from indexer.fingerprint.recipe import Recipe
from indexer.matching import candidates, connecting
from indexer.matching.affinity import Affinity, rooted
from indexer.matching.edge import Measures, column
from indexer.matching.fitting import Examples
from indexer.matching.measures import measure
from indexer.matching.network import Inputs
from indexer.stores.segment import Segment
from indexer.stores.snapshot import Snapshot
from indexer.text.function_words import listed
from indexer.vectors.table import PieceVectors, WordVectors, pretrained
from training.wikis import FOLDS, LabelledWiki

Columns = Callable[[Ints], Floats]
"""The inputs of some of the pairs."""

_WEIGHT_OF_KIND = {"fellow copy": 0.15, "third page": 0.5}


def pair_codes(a: Ints, b: Ints) -> Ints:
    return np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b)


@cache
def _blurred() -> WordVectors:
    """A stand-in for vectors trained on a small wiki, by which all neighbours look more alike."""
    return PieceVectors(pretrained().table[:, :20].copy(), pretrained().tokenizer)


@dataclass(slots=True)
class Pool:
    name: str
    origin: str
    weight: float
    ids: list[str]
    inputs: Inputs
    matrix: Floats
    """Rooted inputs × candidate pairs."""
    candidates: Records
    """The same pairs as edges, still without affinity."""
    merges: Ints
    """Source and target, sorted by pair code."""
    directions: Floats
    kinds: list[str]
    unjudged: Ints
    folds: Ints
    """Of each article that is the source of a merge; -1 for the rest."""

    @classmethod
    def of(cls, wiki: LabelledWiki) -> Self:
        pages = [Page.of(article, key) for key, article in enumerate(wiki.articles)]
        maker = Fingerprinter(Recipe(function_words=listed("en")), _blurred() if wiki.blurred else pretrained())
        maker.fit(pages[:: len(pages) // 5000 + 1])
        snapshot = Snapshot.of(Segment.build(maker.fingerprint(pages)))
        profiles = snapshot.base.profiles
        rows, keys = candidates.find(snapshot, profiles.fingerprints, candidates.Breadth.affordable(len(pages)))
        rows, keys = (each[np.sort(np.unique(pair_codes(rows, keys), return_index=True)[1])] for each in (rows, keys))
        inputs = Inputs.of(measure(profiles, rows[:0], profiles, keys[:0]), without=frozenset({"section"}))
        matrix = np.empty((len(inputs.names), len(rows)), dtype=np.float32)
        filled = 0

        def keep(measures: Measures) -> Measures:
            nonlocal filled
            chunk = rooted(inputs.matrix(measures))
            matrix[:, filled : filled + chunk.shape[1]] = chunk
            filled += chunk.shape[1]
            return dict.fromkeys(("sameness", "belonging"), np.zeros((2, chunk.shape[1]), dtype=np.float32))

        connected = connecting.connect(keep, profiles, rows, profiles, keys)
        ids = [article.id for article in wiki.articles]
        key = {article: number for number, article in enumerate(ids)}
        merges = np.array([(key[each.source], key[each.target]) for each in wiki.merges], dtype=np.int64).reshape(-1, 2)
        order = np.unique(pair_codes(*merges.T), return_index=True)[1]
        unjudged = np.array(
            [[key[page] for page in pair] for pair in wiki.unjudged if len(pair) == 2 and pair <= key.keys()],
            dtype=np.int64,
        )
        folds = np.full(len(ids), -1)
        folds[merges[:, 0]] = [each.fold for each in wiki.merges]
        return cls(
            wiki.name,
            wiki.origin,
            wiki.weight,
            ids,
            inputs,
            matrix,
            connected,
            merges[order],
            np.array([wiki.merges[each].direction for each in order], dtype=np.float32),
            [wiki.merges[each].kind for each in order],
            np.sort(pair_codes(*unjudged.reshape(-1, 2).T)),
            folds,
        )

    def labels(self, pairs: Records) -> tuple[Ints, Bools, Bools]:
        """For each edge: which merge it is, whether it is one at all, and whether it counts either way."""
        codes = pair_codes(pairs["owner"], pairs["other"])
        places, merged = positions_in(pair_codes(*self.merges.T), codes)
        return places, merged, merged | ~positions_in(self.unjudged, codes)[1]

    def fold_of(self, pairs: Records) -> Ints:
        """A pair goes with the labelled source in it, and else by chance."""
        folds = np.maximum(self.folds[pairs["owner"]], self.folds[pairs["other"]])
        places, merged, _ = self.labels(pairs)
        folds[merged] = self.folds[self.merges[places[merged], 0]]
        return np.where(folds >= 0, folds, (pairs["owner"] + pairs["other"]) % FOLDS)

    def neighbours(self, affinity: Affinity) -> Records:
        """The edges that an index with this network would keep."""
        for start in range(0, len(self.candidates), 8192):
            chunk = slice(start, start + 8192)
            connecting.set_affinity(self.candidates[chunk], affinity.of(self.matrix[:, chunk]))
        return joined(connecting.nearest_both_ways(self.candidates))

    def examples(
        self,
        pairs: Records,
        difficulty: Floats,
        columns: Columns,
        held_out: int | None,
        kinds: Callable[[str], bool] = bool,
        list_length: int = 16,
    ) -> Examples:
        """Examples from distinct pairs. Most easy ones are left out, and the rest of them weigh more for it.

        Merges that are not of the `kinds` count neither way.
        """
        places, merged, judged = self.labels(pairs)
        # No set labels its negatives, and a plain copy is surely not one.
        is_copy = (column(pairs, "identical") > 0) | (column(pairs, "copied").max(axis=0) > 0.9)
        usable = judged & (merged | ~is_copy) & ~pairs["barred"] & (self.fold_of(pairs) != held_out)
        shares = np.array([_WEIGHT_OF_KIND.get(kind, 1) * kinds(kind) for kind in self.kinds], dtype=np.float32)
        shares = np.where(merged, shares[places], 1) if self.kinds else np.ones(len(pairs))
        usable &= shares > 0
        right = np.flatnonzero(merged & usable & (shares > _WEIGHT_OF_KIND["fellow copy"] + 0.01))
        sources = self.merges[places[right], 0]
        lists = np.column_stack([right, _rivals(pairs, usable & ~merged, difficulty, sources, list_length - 1)])
        chance = np.where(merged, 1, np.minimum(1, 4 * difficulty))
        drawn = usable & (np.random.default_rng(0).random(len(pairs)) < chance)
        rows = np.union1d(np.flatnonzero(drawn), lists[lists >= 0])
        targets = np.zeros((len(pairs), 2), dtype=np.float32)
        forward = pairs["owner"][merged] == self.merges[places[merged], 0]
        direction = np.where(forward, self.directions[places[merged]], 1 - self.directions[places[merged]])
        targets[merged] = np.column_stack([direction, 1 - direction])
        return Examples(
            columns(rows).T.copy(),
            targets[rows],
            (self.weight * shares * drawn / chance).astype(np.float32)[rows],
            np.where(merged, 1, difficulty)[rows],
            np.where(lists < 0, -1, np.searchsorted(rows, lists)),
            pairs["other"][lists] == sources[:, None],
            (self.weight**2 * shares[right]).astype(np.float32),
        )


def _rivals(pairs: Records, wrong: Bools, difficulty: Floats, sources: Ints, count: int) -> Ints:
    """The most difficult wrong pairs of each source, padded with -1."""
    ends, rows = np.concatenate([pairs["owner"], pairs["other"]]), np.tile(np.arange(len(pairs)), 2)
    wanted = np.isin(ends, sources) & np.tile(wrong, 2)
    ends, rows = ends[wanted], rows[wanted]
    chosen = best_of_rows(ends, difficulty[rows], count)
    distinct, place = np.unique(sources, return_inverse=True)
    rivals = np.full((len(distinct), count), -1)
    rivals[np.searchsorted(distinct, ends[chosen]), ranks_in_runs(ends[chosen])] = rows[chosen]
    return rivals[place]
