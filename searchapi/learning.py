"""Refitting the merge network on a team's verdicts.

Verdicts come mostly from the top of the queue, where many pairs are merges, and a fit to them alone would conclude that
many pairs everywhere are. So weak pairs that nobody judged join the fit, with the shipped model's scores as targets.
"""

from collections.abc import Set
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from indexer.arrays import Bools, Floats, Ints
from indexer.errors import BadInput
from indexer.index import View
from indexer.matching.edge import Measures
from indexer.matching.fitting import Examples, Schedule, fit
from indexer.matching.model import LIKELY, WORTH_READING, shipped
from indexer.matching.network import Network, either_way, sigmoid
from indexer.matching.rules import probability
from indexer.stores import neighbours
from indexer.work.crew import Progress, silently
from searchapi import lessons
from searchapi.evaluation.labels import Labelled, PairLabels, from_verdicts
from searchapi.evaluation.metrics import JudgedFigures, judged_figures
from searchapi.triage.ledger import unordered
from searchapi.triage.verdicts import current_view
from searchapi.wiki import Wiki

LEAST_OF_A_KIND = 10
FOLDS = 5

_SCHEDULE = Schedule(steps=300, rate=0.004, noise=0.1, pairs_a_step=384)
_PULL = 40.0
"""Towards the shipped weights. It is the same for any number of verdicts, so more of them move the network further."""
_SURE_OF_DIRECTION = 0.9
_WEAK_PAIRS = 4000
_WEAK_ARTICLES = 250
_WEAK_DRAWN = 0.03
"""How often a weak pair is drawn into a step of the fit, beside a verdict."""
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


def _probabilities(network: Network, measures: Measures) -> Floats:
    return probability(network(measures), measures)


def _judged(view: View, labels: PairLabels, names: Set[str], progress: Progress) -> tuple[list[Labelled], Measures]:
    """The verdicts whose measures of these names can be taken, or were when they were given."""
    found: dict[Labelled, Measures] = {}
    for done, pair in enumerate(labels.pairs.values()):
        progress("Measuring the verdicts", done, len(labels.pairs))
        seen = lessons.remembered(view.catalog, pair.source, pair.target)
        seen = seen if seen.keys() >= names else {}
        # A merge changes its target even before the source goes, so it counts as the reviewer saw it.
        measures = seen if pair.merge and seen else lessons.measure(view, pair.source, pair.target) or seen
        if pair.merge is not None and measures:
            found[pair] = measures
    return list(found), {name: np.hstack([each[name] for each in found.values()]) for name in names if found}


def _take(measures: Measures, chosen: Bools | slice) -> Measures:
    return {name: values[..., chosen] for name, values in measures.items()}


def _weak(view: View, labels: PairLabels) -> Measures:
    """Unjudged weak pairs: those just under the threshold, and the neighbours of articles all over."""
    catalog, number, keys = view.catalog, view.generation.number, view.snapshot.keys()
    _, strongest = neighbours.queue(catalog, number, 0, (WORTH_READING, 0, 0), _WEAK_PAIRS)
    edges = np.concatenate(
        [strongest, neighbours.lists(catalog, number, keys[:: len(keys) // _WEAK_ARTICLES + 1].tolist())]
    )
    edges = edges[(edges["score"] < WORTH_READING) & ~edges["barred"]]
    places = {unordered(a, b): place for place, (a, b) in enumerate(edges[["owner", "other"]].tolist())}
    edges = edges.take([place for pair, place in places.items() if pair not in labels.pairs])
    return lessons.measures_of(view, edges)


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


def _refit(judged: Measures, merges: Bools, weak: Measures) -> Network:
    """The shipped merge network, fitted to the judged pairs while the weak ones keep their scores."""
    start = shipped().merge
    if merges.all() or not merges.any():
        return start
    logits = start(weak)
    held = sigmoid(either_way(logits))
    held = (held * (held >= _NEGLIGIBLE) * sigmoid(logits - logits[::-1])).T
    targets = np.vstack([np.outer(merges, [_SURE_OF_DIRECTION, 1 - _SURE_OF_DIRECTION]), held], dtype=np.float32)
    drawn = np.repeat(np.array([1, _WEAK_DRAWN], dtype=np.float32), [len(merges), len(held)])
    matrix = np.vstack([start.inputs.matrix(each).T for each in (judged, weak)])
    # `fit` divides its loss by the number of pairs that have a target.
    schedule = replace(_SCHEDULE, decay=_PULL / int(targets.any(axis=1).sum()))
    return fit(start.inputs, Examples(matrix, targets, np.ones_like(drawn), drawn), schedule, start=start)


def _cross_validate(judged: Measures, merges: Bools, folds: Ints, taught: Bools, weak: Measures) -> JudgedFigures:
    """Each fold is scored by a refit on the other folds' pairs that are `taught`."""
    scores = np.zeros(len(merges), dtype=np.float32)
    for fold in range(FOLDS):
        fitted = taught & (folds != fold)
        network = _refit(_take(judged, fitted), merges[fitted], weak)
        scores[folds == fold] = _probabilities(network, _take(judged, folds == fold))
    return judged_figures(scores, merges)


def learn(wiki: Wiki, *, dry_run: bool = False, progress: Progress = silently) -> Learned:
    """Switch to a refitted model, and score the wiki anew, if it does better on verdicts that it has not seen."""
    wiki.runner.settle(progress)
    view = current_view(wiki.index)
    labels = from_verdicts(view)
    weak = _weak(view, labels)
    pairs, judged = _judged(view, labels, weak.keys(), progress)
    merges = np.array([pair.merge for pair in pairs], dtype=bool)
    yes, no = int(merges.sum()), int((~merges).sum())
    if min(yes, no) < LEAST_OF_A_KIND:
        raise BadInput(
            f"Learning needs {LEAST_OF_A_KIND} verdicts of merge and {LEAST_OF_A_KIND} of distinct or related, "
            f"but there are {yes:,} and {no:,}."
        )
    anchors, checks = _take(weak, slice(0, None, 2)), _take(weak, slice(1, None, 2))
    verdicts, earlier = {unordered(*pair[:2]): bool(pair.merge) for pair in pairs}, lessons.fitted(view)
    # A learned model has seen some of these verdicts, so it is stood in for by refits on those alone.
    known = np.array([earlier.get(keys) == merge for keys, merge in verdicts.items()])
    progress("Cross-validating", 0, None)
    before, after = (
        _cross_validate(judged, merges, _folds(pairs), each, anchors) for each in (known, np.ones_like(known))
    )
    network = _refit(judged, merges, anchors)
    flagged = _probabilities(network, checks) >= LIKELY
    checked, lifted = len(flagged), int(flagged.sum())
    objection = _objection(before, after, lifted, checked)
    if switched := not (objection or dry_run):
        lessons.adopt(view.catalog, replace(shipped(), merge=network), verdicts)
        wiki.runner.settle(progress)
    outcome = (
        "The refitted model is in use; `mergewise learn --undo` goes back."
        if switched
        else "The refitted model is better."
    )
    return Learned(yes, no, before, after, checked, lifted, not objection, switched, objection or outcome)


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
