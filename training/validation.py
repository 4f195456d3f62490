"""Quality figures for scored edges."""

import numpy as np

from indexer.arrays import Records, best_of_rows, ranks_in_runs
from indexer.matching.edge import mirror
from training.pool import Pool, pair_codes

_QUEUE_DEPTH = 20_000


def figures(pool: Pool, edges: Records) -> dict[str, float]:
    edges = edges.take(np.argsort(-edges["score"], kind="stable"))
    edges = edges.take(np.sort(np.unique(pair_codes(edges["owner"], edges["other"]), return_index=True)[1]))
    edges = edges[pool.labels(edges)[2]]

    lists = np.concatenate([edges, mirror(edges)])
    lists = lists[np.isin(lists["owner"], pool.merges[:, 0])]
    lists = lists.take(best_of_rows(lists["owner"], lists["score"], 10))
    ranks, right = ranks_in_runs(lists["owner"]), pool.labels(lists)[1]
    sources = len(np.unique(pool.merges[:, 0]))

    queue = edges[~edges["barred"]][:_QUEUE_DEPTH]
    places, merged, _ = pool.labels(queue)
    flagged = queue["score"] >= 0.5
    named_source = np.where(queue["outward"], queue["owner"], queue["other"])
    found = np.isin(np.arange(len(pool.merges)), places[merged & flagged])
    results = {
        "hit@1": len(np.unique(lists["owner"][right & (ranks == 0)])) / sources,
        "hit@10": len(np.unique(lists["owner"][right])) / sources,
        "queue_ap": (np.cumsum(merged) / np.arange(1, len(queue) + 1))[merged].sum() / len(pool.merges),
        "right_in_first_100": merged[:100].sum(),
        "flagged": flagged.sum(),
        "flagged_right": (flagged & merged).sum(),
        "direction": (named_source[merged] == pool.merges[places[merged], 0]).mean(),
        **{f"flagged {kind}": found[np.array(pool.kinds) == kind].mean() for kind in sorted(set(pool.kinds))},
    }
    return {name: round(float(value), 3) for name, value in results.items()}
