"""Rebuild the merge model: python -m training.merge_model DATA [--validate]

DATA holds the folders twins, archwiki, mdn and planted, each with corpus.jsonl.xz, pairs.tsv and unjudged.tsv.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from indexer.arrays import Bools, Floats, Records
from indexer.matching.affinity import Affinity, belonging
from indexer.matching.fitting import Examples, Schedule, average, fit
from indexer.matching.model import Model
from indexer.matching.neighbourhood import Summaries, in_context
from indexer.matching.network import Inputs, Network, either_way, sigmoid
from training import curriculum
from training.belonging import fit_belonging
from training.pool import Pool, pair_codes
from training.validation import figures, one_of_21
from training.wikis import FOLDS

SAMENESS = Schedule(hidden=24, steps=1500, noise=0.15, decay=5e-4, ranking=0.5)
MERGE = Schedule(hidden=24, steps=1500, noise=0.12, decay=1e-3, ranking=0.5)
_SAMENESS_MEMBERS, _MERGE_MEMBERS = 2, 4
"""Networks that are averaged, which steadies them. The first kind runs on every candidate, and so costs the most."""
_SAME_SUBJECT = frozenset({"twin", "third page", "copy", "copy in series", "fellow copy", "passage"})
_EDITORS = ("archwiki", "mdn")
_GROUPS = {
    "nothing": "^$",
    "sections": "section",
    "links": "link|bound|child|parent",
    "titles": "title",
    "word vectors": "centroid|mean_cosine|similarity_index",
    "size and centrality": "size|bound",
    "opening words": "first|opening|lead|phrases",
    "copied sentences": "sentences|copied|identical",
}
_SHIPPED = Path(__file__).parent.parent / "indexer/matching/model.json"


def _ensemble(inputs: Inputs, examples: list[Examples], schedule: Schedule, members: int) -> Network:
    joined = Examples.join(examples)
    return average([fit(inputs, joined, replace(schedule, seed=seed)) for seed in range(members)])


def _pair_examples(pool: Pool, held_out: int | None, kinds: Callable[[str], bool], list_length: int) -> Examples:
    names = "cosine", "first_cosine", "source links_to", "target links_to"
    cosine, opening, linked, linked_back = (pool.matrix[pool.inputs.names.index(name)] ** 2 for name in names)
    difficulty = 0.005 + (cosine + 0.3 * opening + 0.1 * (linked + linked_back)) ** 2
    return pool.examples(pool.candidates, difficulty, lambda rows: pool.matrix[:, rows], held_out, kinds, list_length)


def _sameness(pools: list[Pool], held_out: int | None) -> Network:
    examples = [_pair_examples(pool, held_out, _SAME_SUBJECT.__contains__, 12) for pool in pools]
    return _ensemble(pools[0].inputs, examples, SAMENESS, _SAMENESS_MEMBERS)


def _belonging(pools: list[Pool], held_out: int | None, kept: Bools | bool = True) -> tuple[Floats, Floats]:
    examples = [_pair_examples(pool, held_out, bool, 200) for pool in pools if pool.name in _EDITORS]
    return fit_belonging(pools[0].inputs, Examples.join(examples), kept)


def _merge_examples(pool: Pool, neighbours: Records, inputs: Inputs, held_out: int | None) -> Examples:
    summaries = Summaries.of(neighbours)
    pairs = neighbours.take(np.unique(pair_codes(neighbours["owner"], neighbours["other"]), return_index=True)[1])
    difficulty = 0.002 + sigmoid(pairs["affinity"]) ** 0.6
    return pool.examples(
        pairs, difficulty, lambda rows: inputs.matrix(in_context(pairs.take(rows), summaries)), held_out
    )


def _merge(pools: list[Pool], affinity: Affinity, held_out: int | None) -> Network:
    nothing = pools[0].candidates[:0]
    inputs = Inputs.of(in_context(nothing, Summaries.of(nothing)), without=frozenset({"section"}))
    examples = [_merge_examples(pool, pool.neighbours(affinity), inputs, held_out) for pool in pools]
    return _ensemble(inputs, examples, MERGE, _MERGE_MEMBERS)


def train(pools: list[Pool], held_out: int | None = None) -> Model:
    pools = [pool for pool in pools if pool.weight and len(pool.candidates)]
    affinity = Affinity(_sameness(pools, held_out), *_belonging(pools, held_out))
    return Model(affinity, _merge(pools, affinity, held_out))


def scored(pool: Pool, model: Model) -> Records:
    neighbours = pool.neighbours(model.affinity)
    model.score(neighbours, Summaries.of(neighbours))
    return neighbours


def _say(pool: Pool, labels: str, results: Mapping[str, float | None]) -> None:
    print(json.dumps({"set": pool.name, "labels": labels, **results}), flush=True)


def _out_of_fold(pool: Pool, scored_by_fold: Iterable[Records]) -> Records:
    return np.concatenate([edges[pool.fold_of(edges) == fold] for fold, edges in enumerate(scored_by_fold)])


def validate(pools: list[Pool], data: Path) -> None:
    """Print figures from labels that the scoring model did not see."""
    models = [train(pools, fold) for fold in range(FOLDS)]
    for pool in pools:
        if pool.name == pool.origin:
            edges = _out_of_fold(pool, (scored(pool, model) for model in models))
            extra = one_of_21(pool, edges, data / pool.name) if pool.name in _EDITORS else {}
            _say(pool, "cross-validated", figures(pool, edges) | extra)
    for pool in pools:
        if pool.name in _EDITORS:
            model = train([other for other in pools if other.origin != pool.name])
            _say(pool, "trained without this wiki", figures(pool, scored(pool, model)))


def ablate(pools: list[Pool]) -> None:
    """Print the cross-validated figures of the ranking of editors' merges alone, without each group of measures."""
    pools = [pool for pool in pools if pool.name in _EDITORS]
    for group, pattern in _GROUPS.items():
        kept = np.array([not re.search(pattern, name) for name in pools[0].inputs.names])
        rankers = [_belonging(pools, fold, kept) for fold in range(FOLDS)]
        for pool in pools:
            edges = _out_of_fold(pool, (_ranked(pool, *ranker) for ranker in rankers))
            _say(
                pool, f"without {group}", {name: value for name, value in figures(pool, edges).items() if "hit" in name}
            )


def _ranked(pool: Pool, weights: Floats, offsets: Floats) -> Records:
    edges = pool.candidates.copy()
    edges["score"] = sigmoid(either_way(belonging(pool.inputs, weights, offsets, pool.matrix)))
    return edges


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--validate", action="store_true", help="print held-out figures instead of writing the model")
    parser.add_argument("--hold-out", type=int, choices=range(FOLDS), help="leave this fold's labels out")
    parser.add_argument("--output", type=Path, default=_SHIPPED)
    arguments = parser.parse_args()
    pools = list(curriculum.pools(arguments.data))
    if arguments.validate:
        validate(pools, arguments.data)
        ablate(pools)
    else:
        arguments.output.write_text(train(pools, arguments.hold_out).dumps(), encoding="utf-8")


if __name__ == "__main__":
    main()
