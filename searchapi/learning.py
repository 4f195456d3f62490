"""Refitting the merge network on a team's verdicts.

Verdicts come mostly from the top of the queue, where many pairs are merges, and a fit to them alone would conclude that
many pairs everywhere are. So weak pairs that nobody judged join the fit, with the shipped model's scores as targets.
"""

from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from indexer.arrays import Bools, Floats, Ints
from indexer.errors import BadInput
from indexer.index import View
from indexer.matching.fitting import Examples, Schedule, fit
from indexer.matching.model import WORTH_READING, shipped
from indexer.matching.network import Network, either_way, sigmoid
from indexer.stores import neighbours
from indexer.work.crew import Progress, silently
from searchapi import lessons
from searchapi.evaluation.labels import Labelled, PairLabels, from_verdicts
from searchapi.evaluation.metrics import FLAGGED_FROM, JudgedFigures, judged_figures
from searchapi.triage.ledger import unordered
from searchapi.triage.verdicts import current_view
from searchapi.wiki import Wiki

LEAST_OF_A_KIND = 10
FOLDS = 5

_SCHEDULE = Schedule(steps=300, rate=0.004, noise=0.1, pairs_a_step=384)
_PULL = 10.0
"""Towards the shipped weights. It is the same for any number of verdicts, so more of them move the network further."""
_SURE_OF_DIRECTION = 0.9
_WEAK_PAIRS = 4000
_WEAK_ARTICLES = 250
_WEAK_WEIGHT = 0.25
_WEAK_DRAWN = 0.1
_NEGLIGIBLE = 0.02
_MOST_LIFTED = 0.005
_LEAST_GAIN = 0.01
"""In log loss."""


@dataclass(slots=True)
class Learned:
    merges: int
    others: int
    """Verdicts of `distinct` or `related`."""
    before: JudgedFigures
    after: JudgedFigures
    """Both from networks that were not fitted to the pairs that they scored."""
    weak_pairs: int
    """How many unjudged pairs under the queue's threshold were kept out of the fit, to check it."""
    lifted: int
    """How many of those the refitted network scores 0.5 or more."""
    improves: bool
    switched: bool
    outcome: str


def _probabilities(network: Network, matrix: Floats) -> Floats:
    return sigmoid(either_way(network.logits(matrix.T)))


def _judged(view: View, labels: PairLabels, progress: Progress) -> tuple[list[Labelled], Floats]:
    """The verdicts that can be measured, or were when they were given, and their inputs."""
    inputs, pairs, rows = shipped().merge.inputs, [], []
    for done, pair in enumerate(labels.pairs.values()):
        progress("Measuring the verdicts", done, len(labels.pairs))
        # A merge changes its target even before the source goes, so it counts as the reviewer saw it.
        seen = lessons.remembered(view.catalog, pair.source, pair.target)
        seen = seen if seen.keys() >= {*inputs.shared, *inputs.sided} else {}
        measures = seen if pair.merge and seen else lessons.measure(view, pair.source, pair.target) or seen
        if pair.merge is not None and measures:
            pairs.append(pair)
            rows.append(inputs.matrix(measures)[:, 0])
    return pairs, np.array(rows, dtype=np.float32)


def _weak(view: View, labels: PairLabels) -> Floats:
    """The inputs of unjudged weak pairs: those just under the threshold, and the neighbours of articles all over."""
    catalog, number, keys = view.catalog, view.generation.number, view.snapshot.keys()
    _, strongest = neighbours.queue(catalog, number, 0, (WORTH_READING, 0, 0), _WEAK_PAIRS)
    edges = np.concatenate(
        [strongest, neighbours.lists(catalog, number, keys[:: len(keys) // _WEAK_ARTICLES + 1].tolist())]
    )
    edges = edges[(edges["score"] < WORTH_READING) & ~edges["barred"]]
    places = {unordered(a, b): place for place, (a, b) in enumerate(edges[["owner", "other"]].tolist())}
    edges = edges.take([place for pair, place in places.items() if pair not in labels.pairs])
    return shipped().merge.inputs.matrix(lessons.measures_of(view, edges)).T


def _folds(pairs: list[Labelled]) -> Ints:
    """Copies of one page share a fold, with the pairs that point to them, and merges are dealt out evenly."""
    groups = DisjointSet(key for pair in pairs for key in pair[:2])
    for pair in pairs:
        if pair.merge:
            groups.merge(pair.source, pair.target)
    folds: dict[int, int] = {}
    for pair in sorted(pairs, key=lambda pair: (not pair.merge, crc32(repr(pair[:2]).encode()))):
        folds.setdefault(groups[pair.target], len(folds) % FOLDS)
    return np.array([folds[groups[pair.target]] for pair in pairs])


def refit(matrix: Floats, merges: Bools, weak: Floats) -> Network:
    """The shipped merge network, fitted to these pairs' inputs while the `weak` ones keep their scores."""
    start = shipped().merge
    if merges.all() or not merges.any():
        return start
    logits = start.logits(weak.T)
    held = sigmoid(either_way(logits))
    held = (held * (held >= _NEGLIGIBLE) * sigmoid(logits - logits[::-1])).T
    targets = np.vstack([np.outer(merges, [_SURE_OF_DIRECTION, 1 - _SURE_OF_DIRECTION]), held]).astype(np.float32)
    weights, drawn = (
        np.repeat(np.array([1, value], dtype=np.float32), [len(matrix), len(weak)])
        for value in (_WEAK_WEIGHT, _WEAK_DRAWN)
    )
    # `fit` divides its loss by the weight of the pairs that have a target.
    schedule = replace(_SCHEDULE, decay=_PULL / float(weights[targets.any(axis=1)].sum()))
    return fit(start.inputs, Examples(np.vstack([matrix, weak]), targets, weights, drawn), schedule, start=start)


def learn(wiki: Wiki, *, dry_run: bool = False, progress: Progress = silently) -> Learned:
    """Switch to a refitted model, and score the wiki anew, if it does better on verdicts that it has not seen."""
    wiki.runner.settle(progress)
    view = current_view(wiki.index)
    labels = from_verdicts(view)
    pairs, matrix = _judged(view, labels, progress)
    merges = np.array([pair.merge for pair in pairs], dtype=bool)
    yes, no = int(merges.sum()), int((~merges).sum())
    if min(yes, no) < LEAST_OF_A_KIND:
        raise BadInput(
            f"Learning needs {LEAST_OF_A_KIND} verdicts of merge and {LEAST_OF_A_KIND} of distinct or related, "
            f"but there are {yes:,} and {no:,}."
        )
    weak = _weak(view, labels)
    anchors, checks = weak[::2], weak[1::2]
    verdicts, earlier = {unordered(*pair[:2]): bool(pair.merge) for pair in pairs}, lessons.fitted(view)
    # A learned model has seen some of these verdicts, so it is stood in for by refits on those alone.
    known = np.array([earlier.get(keys) == merge for keys, merge in verdicts.items()])
    folds, scores = _folds(pairs), np.zeros((2, len(pairs)), dtype=np.float32)
    for fold in range(FOLDS):
        progress("Cross-validating", fold, FOLDS)
        for row, taught in enumerate((known & (folds != fold), folds != fold)):
            scores[row, folds == fold] = _probabilities(
                refit(matrix[taught], merges[taught], anchors), matrix[folds == fold]
            )
    before, after = (judged_figures(each, merges) for each in scores)
    network = refit(matrix, merges, anchors)
    lifted = int(np.count_nonzero(_probabilities(network, checks) >= FLAGGED_FROM))
    objection = _objection(before, after, lifted, len(checks))
    if switched := not (objection or dry_run):
        lessons.adopt(view.catalog, replace(shipped(), merge=network), verdicts)
        wiki.runner.settle(progress)
    outcome = (
        "The refitted model is in use; `mergewise learn --undo` goes back."
        if switched
        else "The refitted model is better."
    )
    return Learned(yes, no, before, after, len(checks), lifted, not objection, switched, objection or outcome)


def _objection(before: JudgedFigures, after: JudgedFigures, lifted: int, checked: int) -> str:
    if after.log_loss > before.log_loss - _LEAST_GAIN or after.average_precision < before.average_precision:
        return "The refitted model is no better, so nothing has changed."
    if lifted > _MOST_LIFTED * checked:
        return "The refitted model would flag too many weak pairs that nobody judged, so nothing has changed."
    return ""


def undo(wiki: Wiki, progress: Progress = silently) -> str:
    """Go back to the model before the latest, and return its name; empty for the shipped one."""
    name = lessons.go_back(wiki.index.catalog)
    wiki.runner.settle(progress)
    return name
