"""Quality figures, on plain arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Bools
from indexer.matching.model import LIKELY

Numbers = NDArray[Any]


def first_right_ranks(questions: Numbers, scores: Numbers, right: Bools, count: int) -> Numbers:
    """For each of `count` questions, the rank from 1 of its best right candidate; infinity if it has none.

    `questions` gives each candidate's question. A wrong candidate wins a tie, so that equal scores earn nothing.
    """
    best = np.full(count, -np.inf)
    np.maximum.at(best, questions[right], scores[right])
    ahead = np.bincount(questions[~right & (scores >= best[questions])], minlength=count)
    return np.where(np.bincount(questions[right], minlength=count) > 0, ahead + 1.0, np.inf)


def share(flags: Bools) -> float | None:
    return float(flags.mean()) if len(flags) else None


def precision_recall(scores: Numbers, right: Bools, total: int) -> tuple[Numbers, Numbers]:
    """Precision and recall down to each distinct score. `total` also counts the right pairs that have no score."""
    order = np.argsort(-scores, kind="stable")
    ends = np.flatnonzero(np.diff(scores[order], append=-np.inf))
    found = np.cumsum(right[order])[ends]
    return found / (ends + 1), found / max(total, 1)


def average_precision(scores: Numbers, right: Bools, total: int) -> float:
    precision, recall = precision_recall(scores, right, total)
    return float(precision @ np.diff(recall, prepend=0))


@dataclass(frozen=True, slots=True)
class QueueFigures:
    average_precision: float
    right_in_first_100: int
    flagged: int
    """Pairs scored 0.5 or more."""
    flagged_right: int


def queue_figures(scores: Numbers, right: Bools, total: int) -> QueueFigures:
    first, flagged = np.argsort(-scores, kind="stable")[:100], scores >= LIKELY
    return QueueFigures(
        average_precision(scores, right, total), int(right[first].sum()), int(flagged.sum()), int(right[flagged].sum())
    )


@dataclass(frozen=True, slots=True)
class JudgedFigures:
    """For pairs that all have a yes or a no."""

    average_precision: float
    accuracy: float
    log_loss: float


def judged_figures(probabilities: Numbers, right: Bools) -> JudgedFigures:
    # The floor keeps one confident mistake from outweighing all other pairs.
    given = np.where(right, probabilities, 1 - probabilities).clip(1e-4)
    return JudgedFigures(
        average_precision(probabilities, right, int(right.sum())),
        float(np.mean((probabilities >= LIKELY) == right)),
        float(-np.log(given).mean()),
    )


@dataclass(frozen=True, slots=True)
class Bin:
    score: float
    """The mean of its pairs' probabilities."""
    right: float
    """The mean of their labels: for merges, the share that are one."""
    pairs: int


def calibration(probabilities: Numbers, right: Numbers, bins: int = 10) -> list[Bin]:
    places = np.minimum(probabilities * bins, bins - 1).astype(int)
    members = (places == place for place in np.unique(places))
    return [Bin(float(probabilities[each].mean()), float(right[each].mean()), int(each.sum())) for each in members]


def pearson(a: Numbers, b: Numbers) -> float | None:
    """None if either side never varies."""
    return float(np.corrcoef(a, b)[0, 1]) if len(a) and np.ptp(a) and np.ptp(b) else None


def mean_ranks(values: Numbers) -> Numbers:
    """From 0 to 1; equal values share their mean rank."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - counts / 2)[places] / len(values))


def spearman(a: Numbers, b: Numbers) -> float | None:
    return pearson(mean_ranks(a), mean_ranks(b))
