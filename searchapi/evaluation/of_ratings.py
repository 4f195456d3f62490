"""How well relatedness agrees with people's ratings of pairs, and with their picks of the odd one of three."""

import numpy as np

from indexer.arrays import Floats, Ints
from indexer.index import View
from indexer.stores import articles
from indexer.work.crew import Progress
from searchapi.compare import compare
from searchapi.evaluation import metrics
from searchapi.evaluation.baselines import Baselines, Method
from searchapi.evaluation.labels import Ratings, Triplets
from searchapi.evaluation.results import MISSES_SHOWN, OURS, Cell, Evaluation, Plot, Table
from searchapi.merges.pairs import Named

_SIMILARITY_INDEX = Method(None, "Similarity index")


class RelatednessTrial:
    """`keys` are those of the baselines' rows, in order."""

    def __init__(
        self, view: View, labels: Ratings | Triplets, keys: Ints, baselines: Baselines, progress: Progress
    ) -> None:
        self._view, self._labels, self._keys, self._baselines, self._progress = view, labels, keys, baselines, progress
        self._named = np.array([row[: 3 if isinstance(labels, Triplets) else 2] for row in labels.rows])
        self._entries = articles.entries(view.catalog, np.unique(self._named).tolist())

    def add_to(self, evaluation: Evaluation) -> None:
        if isinstance(self._labels, Triplets):
            self._triplets(evaluation, self._labels.anchored)
        else:
            self._ratings(evaluation, np.array([rating for _, _, rating in self._labels.rows]))

    def _scores(self, pairs: Ints) -> dict[Method, Floats]:
        ours = np.zeros((2, len(pairs)), dtype=np.float32)
        for place, (a, b) in enumerate(pairs.tolist()):
            self._progress("Comparing", place, len(pairs))
            found = compare(self._view.generation.index, self._entries[a], self._entries[b])
            ours[:, place] = found.relatedness, found.measures.similarity_index
        baselines = self._baselines.between(*np.searchsorted(self._keys, pairs.T))
        # Table 6 divides by the lengths, so its scores only rank the candidates of one article.
        return {OURS: ours[0], _SIMILARITY_INDEX: ours[1]} | {key: each for key, each in baselines if key.table != 6}

    def _names(self, row: int) -> dict[str, Cell]:
        named = (Named.of(self._entries[key]) for key in self._named[row].tolist())
        return dict(zip(("a", "b", "odd"), named, strict=False))

    def _ratings(self, evaluation: Evaluation, ratings: metrics.Numbers) -> None:
        scores = self._scores(self._named)
        evaluation.figures["ratings"] = Table(
            "Agreement with the ratings",
            "The correlation of each method’s score with them.",
            [
                {
                    "method": key.name,
                    "pearson": metrics.pearson(each, ratings),
                    "spearman": metrics.spearman(each, ratings),
                }
                for key, each in scores.items()
            ],
        )
        ours = scores[OURS]
        bins = metrics.calibration(ours, (ratings - ratings.min()) / (np.ptp(ratings) or 1))
        evaluation.plots["ratings"] = Plot.of_bins("Ratings by relatedness", "Relatedness", "Mean rating, scaled", bins)
        worst = np.argsort(-np.abs(metrics.mean_ranks(ours) - metrics.mean_ranks(ratings)), kind="stable")
        evaluation.misses["ratings"] = Table(
            "Largest disagreements",
            "The pairs whose rank by relatedness is furthest from their rank by rating.",
            [
                self._names(row) | {"rating": float(ratings[row]), "relatedness": float(ours[row])}
                for row in worst[:MISSES_SHOWN]
            ],
        )

    def _triplets(self, evaluation: Evaluation, anchored: bool) -> None:
        sides = [[0, 1], [0, 2]] if anchored else [[0, 1], [0, 2], [1, 2]]
        margins = {}
        for method, scores in self._scores(np.vstack([self._named[:, side] for side in sides])).items():
            together, *apart = scores.reshape(len(sides), -1)
            margins[method] = together - np.max(apart, axis=0)
        evaluation.figures["triplets"] = Table(
            "The odd one out",
            "How often the two that belong together score highest.",
            [{"method": method.name, "accuracy": metrics.share(each > 0)} for method, each in margins.items()],
        )
        ours = margins[OURS]
        worst = np.argsort(ours, kind="stable")[: min(MISSES_SHOWN, np.count_nonzero(ours <= 0))]
        evaluation.misses["triplets"] = Table(
            "Triplets missed worst",
            "The margin is the relatedness of a and b, less the highest that the odd one has.",
            [self._names(row) | {"margin": float(ours[row])} for row in worst],
        )
