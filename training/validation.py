"""Quality figures for scored edges."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from indexer.arrays import Records, positions_in
from indexer.matching.edge import mirror
from indexer.matching.model import LIKELY
from indexer.matching.sums import COLUMNS
from searchapi.evaluation.label_table import from_table
from searchapi.evaluation.labels import PairLabels
from searchapi.evaluation.metrics import first_right_ranks, queue_figures
from searchapi.evaluation.protocol import Questions
from training import wikis
from training.pool import Pool, pair_codes


def figures(pool: Pool, edges: Records) -> dict[str, float]:
    edges = edges.take(np.argsort(-edges["score"], kind="stable"))
    edges = edges.take(np.unique(pair_codes(edges["owner"], edges["other"]), return_index=True)[1])
    edges = edges[pool.labels(edges)[2]]

    sources = np.unique(pool.merges[:, 0])
    lists = np.concatenate([edges[np.isin(edges["owner"], sources)], mirror(edges[np.isin(edges["other"], sources)])])
    ranks = first_right_ranks(
        np.searchsorted(sources, lists["owner"]), lists["score"], pool.labels(lists)[1], len(sources)
    )

    queue = edges[~edges["barred"]]
    places, merged, _ = pool.labels(queue)
    named_source = np.where(queue["outward"], queue["owner"], queue["other"])
    found = np.isin(np.arange(len(pool.merges)), places[merged & (queue["score"] >= LIKELY)])
    results = {
        "hit@1": (ranks <= 1).mean(),
        "hit@10": (ranks <= 10).mean(),
        **asdict(queue_figures(queue["score"], merged, len(pool.merges))),
        "direction": (named_source[merged] == pool.merges[places[merged], 0]).mean(),
        **{f"flagged {kind}": found[np.array(pool.kinds) == kind].mean() for kind in sorted(set(pool.kinds))},
    }
    return {name: round(float(value), 3) for name, value in results.items()}


def one_of_21(pool: Pool, edges: Records, folder: Path) -> dict[str, float | None]:
    """The paper's protocol. The pool's rows are the index's keys less one, since both follow the corpus."""
    with wikis.indexed(wikis.articles(folder)) as view:
        labels = from_table(view.catalog, folder / "pairs.tsv")
        assert isinstance(labels, PairLabels)
        questions, profiles = Questions.of(view, labels), view.snapshot.base.profiles
        shared_words = profiles.overlap(questions.sources - 1, profiles, questions.answers - 1)[:, 0, COLUMNS["words"]]
    codes, first = np.unique(pair_codes(edges["owner"], edges["other"]), return_index=True)
    places, found = positions_in(codes, pair_codes(questions.sources[questions.asked] - 1, questions.candidates - 1))
    accuracies = questions.accuracies(edges["score"][first][places] * found, shared_words)
    return {f"one of 21, {band}": value and round(value, 3) for band, value in accuracies.items()}
