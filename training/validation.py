"""Quality figures for scored edges."""

from dataclasses import asdict

import numpy as np

from indexer.arrays import Records
from indexer.matching.edge import mirror
from searchapi.evaluation.metrics import FLAGGED_FROM, first_right_ranks, queue_figures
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
    found = np.isin(np.arange(len(pool.merges)), places[merged & (queue["score"] >= FLAGGED_FROM)])
    results = {
        "hit@1": (ranks <= 1).mean(),
        "hit@10": (ranks <= 10).mean(),
        **asdict(queue_figures(queue["score"], merged, len(pool.merges))),
        "direction": (named_source[merged] == pool.merges[places[merged], 0]).mean(),
        **{f"flagged {kind}": found[np.array(pool.kinds) == kind].mean() for kind in sorted(set(pool.kinds))},
    }
    return {name: round(float(value), 3) for name, value in results.items()}
