"""The paper's protocol: pick the partner among a title search's first 20 articles, with the answer put in."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from indexer.arrays import Bools, Floats, Ints
from indexer.index import View
from indexer.work.crew import Progress, silently
from searchapi.evaluation.labels import PairLabels
from searchapi.evaluation.metrics import first_right_ranks, share
from searchapi.merges.summed import title_search

OVERLAPS = {"0–20": (0, 20), "21–60": (21, 60), "over 60": (61, np.inf)}
"""The numbers of words that a pair shares, as in the paper's table 5."""


@dataclass(frozen=True, slots=True)
class Questions:
    """One for each merge. The first two arrays have a value for each question, the others for each candidate."""

    sources: Ints
    answers: Ints
    asked: Ints
    """The number of the candidate's question."""
    candidates: Ints
    right: Bools
    """The answer is right, and so is any other labelled partner."""

    @classmethod
    def of(cls, view: View, labels: PairLabels, progress: Progress = silently) -> Self:
        merges, partners, unsure = labels.having(True), labels.partners(True), labels.partners(None)
        cells = []
        for number, (source, target, *_) in enumerate(merges):
            progress("Searching by title", number, len(merges))
            found = dict.fromkeys([*title_search(view, source), target])
            cells += [(number, key, key in partners[source]) for key in found if key not in unsure[source]]
        asked, candidates, right = np.array(cells).T
        sources, answers = np.array([pair[:2] for pair in merges]).T
        return cls(sources, answers, asked, candidates, right.astype(bool))

    def accuracies(self, scores: Floats, shared_words: Floats) -> dict[str, float | None]:
        """From each candidate's score, and the words that each source shares with its answer."""
        picked = first_right_ranks(self.asked, scores, self.right, len(self.sources)) == 1
        return {"all": share(picked)} | {name: share(picked[band]) for name, band in bands(shared_words).items()}


def bands(shared_words: Floats) -> dict[str, Bools]:
    return {name: (least <= shared_words) & (shared_words <= most) for name, (least, most) in OVERLAPS.items()}
