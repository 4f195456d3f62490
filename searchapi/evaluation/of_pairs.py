"""How well labelled merges are found: for each source, in the queue, and by the paper's protocol."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict

import numpy as np

from indexer.arrays import Bools, Floats, Ints
from indexer.index import View
from indexer.stores import articles, neighbours
from indexer.stores.catalog import batches
from indexer.work.asking import edge_between
from indexer.work.crew import Progress
from searchapi.evaluation import metrics
from searchapi.evaluation.baselines import Baselines, Method
from searchapi.evaluation.labels import PairLabels
from searchapi.evaluation.protocol import Questions, bands
from searchapi.evaluation.results import MISSES_SHOWN, OURS, Cell, Evaluation, Plot, Table
from searchapi.merges.pairs import Named, describe

QUEUE_DEPTH = 20_000
_SCORES_AT_ONCE = 2_000_000
_CURVE_POINTS = 400


class PairTrial:
    """`keys` are those of the baselines' rows, in order."""

    def __init__(self, view: View, labels: PairLabels, keys: Ints, baselines: Baselines, progress: Progress) -> None:
        self._view, self._labels, self._keys, self._baselines, self._progress = view, labels, keys, baselines, progress
        self._merges, self._partners, self._unsure = labels.having(True), labels.partners(True), labels.partners(None)
        self._sources = list(dict.fromkeys(pair.source for pair in self._merges))

    def add_to(self, evaluation: Evaluation) -> None:
        self._whole_corpus(evaluation)
        self._queue(evaluation)
        if self._labels.having(False):
            self._judged(evaluation)
        self._one_of_21(evaluation)

    def _rows(self, keys: Iterable[int]) -> Ints:
        return np.searchsorted(self._keys, list(keys))

    def _probabilities(self, pairs: Sequence[Sequence[int]], stage: str) -> Floats:
        scores = np.zeros(len(pairs), dtype=np.float32)
        for place, pair in enumerate(pairs):
            self._progress(stage, place, len(pairs))
            scores[place] = edge_between(self._view, pair[0], pair[1])["score"].max(initial=0)
        return scores

    def _named(self, key: int) -> Named | None:
        return next(map(Named.of, articles.entries(self._view.catalog, [key]).values()), None)

    def _whole_corpus(self, evaluation: Evaluation) -> None:
        view = self._view
        lists = [neighbours.around(view.catalog, view.generation.number, source) for source in self._sources]
        lists = [
            edges[~np.isin(edges["other"], list(self._unsure[source]))]
            for source, edges in zip(self._sources, lists, strict=True)
        ]
        edges = np.concatenate(lists)
        right = np.array([other in self._partners[owner] for owner, other in edges[["owner", "other"]].tolist()], bool)
        asked = np.repeat(np.arange(len(lists)), list(map(len, lists)))
        ranks = {OURS: metrics.first_right_ranks(asked, edges["score"], right, len(lists))} | self._baseline_ranks()
        evaluation.figures["whole_corpus"] = Table(
            "Out of the whole corpus",
            f"Of the {len(lists):,} sources, the share with a labelled partner first, and in the first ten.",
            [
                _row(method) | {"hit@1": metrics.share(each == 1), "hit@10": metrics.share(each <= 10)}
                for method, each in ranks.items()
            ],
        )
        ours, targets = ranks[OURS], {pair.source: pair.target for pair in self._merges}
        misses: list[dict[str, Cell]] = []
        for place in np.argsort(-ours, kind="stable")[: min(MISSES_SHOWN, np.count_nonzero(ours > 1))]:
            source = self._sources[place]
            wrong = [key for key in lists[place]["other"].tolist() if key not in self._partners[source]]
            misses.append(
                {
                    "source": self._named(source),
                    "labelled target": self._named(targets[source]),
                    "rank": int(ours[place]) if np.isfinite(ours[place]) else None,
                    "put first": self._named(wrong[0]) if wrong else None,
                }
            )
        note = "A target without a rank is not among the source’s neighbours."
        evaluation.misses["merges"] = Table("Merges ranked worst", note, misses)

    def _baseline_ranks(self) -> dict[Method, metrics.Numbers]:
        size, ranks, done = len(self._keys), defaultdict(list), 0
        for sources in batches(self._sources, _SCORES_AT_ONCE // size + 1):
            self._progress("Ranking by the baselines", done, len(self._sources))
            done += len(sources)
            right, counted = np.zeros((len(sources), size), dtype=bool), np.ones((len(sources), size), dtype=bool)
            for place, source in enumerate(sources):
                right[place, self._rows(self._partners[source])] = True
                counted[place, self._rows([source, *self._unsure[source]])] = False
            asked, right = np.nonzero(counted)[0], right[counted]
            for method, scores in self._baselines.against_all(self._rows(sources)):
                ranks[method].append(metrics.first_right_ranks(asked, scores[counted], right, len(sources)))
        return {method: np.concatenate(parts) for method, parts in ranks.items()}

    def _queue(self, evaluation: Evaluation) -> None:
        """The queue as it would be without any verdict."""
        view = self._view
        positions, edges = neighbours.queue(view.catalog, view.generation.number, 0, neighbours.START, QUEUE_DEPTH)
        found = [self._labels.pairs.get(position[1:]) for position in positions]
        counted = [place for place, pair in enumerate(found) if not pair or pair.merge is not None]
        edges, found = edges.take(counted), [found[place] for place in counted]
        right = np.array([bool(pair and pair.merge) for pair in found], dtype=bool)
        sources = np.where(edges["outward"], edges["owner"], edges["other"]).tolist()
        ways = [
            pair.source == key
            for pair, key in zip(found, sources, strict=True)
            if pair and pair.merge and pair.directed
        ]
        evaluation.figures["queue"] = Table(
            "The queue",
            f"Up to {QUEUE_DEPTH:,} pairs. One without a label counts as wrong, so these are lower bounds.",
            [
                asdict(metrics.queue_figures(edges["score"], right, len(self._merges)))
                | {"direction": metrics.share(np.array(ways, dtype=bool))}
            ],
        )
        evaluation.plots |= _plots("queue", "the queue", edges["score"], right, len(self._merges))
        rejected = self._labels.partners(False)
        evaluation.misses["alarms"] = Table(
            "Likeliest pairs that are no labelled merge",
            "One without a label may be a merge that nobody has noticed.",
            [
                {
                    "source": each.pair.source,
                    "target": each.pair.target,
                    "score": each.pair.score,
                    "label": "no merge" if each.target.key in rejected[each.source.key] else None,
                    "reason": each.pair.reason,
                }
                for each in describe(view, edges[~right][:MISSES_SHOWN])
            ],
        )

    def _judged(self, evaluation: Evaluation) -> None:
        pairs = [pair[:2] for pair in self._merges + self._labels.having(False)]
        scores, right = self._probabilities(pairs, "Scoring the labels"), np.arange(len(pairs)) < len(self._merges)
        note = "Only the pairs with a yes or a no. Accuracy is at a score of 0.5."
        evaluation.figures["judged"] = Table("The judged pairs", note, [asdict(metrics.judged_figures(scores, right))])
        evaluation.plots |= _plots("judged", "the judged pairs", scores, right, len(self._merges))

    def _one_of_21(self, evaluation: Evaluation) -> None:
        questions = Questions.of(self._view, self._labels, self._progress)
        left, right = questions.sources[questions.asked], questions.candidates
        scores = {OURS: self._probabilities(np.column_stack([left, right]).tolist(), "Scoring the candidates")}
        scores |= self._baselines.between(self._rows(left), self._rows(right))
        shared = self._baselines.shared_words(self._rows(questions.sources), self._rows(questions.answers))
        sizes = ", ".join(f"{np.count_nonzero(band):,} share {name}" for name, band in bands(shared).items())
        evaluation.figures["one_of_21"] = Table(
            "One of 21",
            "How often the partner is picked among a title search’s first 20 and the answer, "
            f"by the number of words that the two share: {sizes}.",
            [_row(method) | questions.accuracies(each, shared) for method, each in scores.items()],
        )


def _row(method: Method) -> dict[str, Cell]:
    return {"method": method.name, "paper's table": method.table}


def _plots(name: str, subject: str, scores: Floats, right: Bools, total: int) -> dict[str, Plot]:
    precision, recall = metrics.precision_recall(scores, right, total)
    rises = np.flatnonzero(np.diff(recall, prepend=0))
    rises = rises[::-1][:: len(rises) // _CURVE_POINTS + 1][::-1]
    curve = list(zip(recall[rises].round(4).tolist(), precision[rises].round(4).tolist(), strict=True))
    bins = metrics.calibration(scores, right)
    return {
        f"{name}_precision_recall": Plot(f"Precision and recall of {subject}", "Recall", "Precision", curve),
        f"{name}_calibration": Plot.of_bins(f"Calibration of {subject}", "Score", "Share labelled as merges", bins),
    }
