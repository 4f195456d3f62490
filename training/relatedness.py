"""Fit the relatedness model to people's ratings, and print figures from ratings that it was not fitted to.

    python -m training.relatedness DATA

DATA holds ratings/corpus.jsonl.xz and ratings/ratings.tsv (columns a, b and score, from 0 to 1).
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
from scipy.optimize import least_squares

from indexer.arrays import Floats
from indexer.article import Article
from indexer.matching.edge import Measures
from indexer.matching.network import sigmoid
from indexer.relatedness import model
from indexer.relatedness.model import INPUTS, ROOTS, Model, edge_measures, inputs
from indexer.stores import articles, neighbours
from indexer.work.asking import edge_between
from training import wikis

FOLDS = 10
Pairs = Sequence[tuple[str, str]]


def measure(corpus: Sequence[Article], pairs: Pairs) -> Measures:
    """Index the articles as the product does, and measure the pairs there."""
    with wikis.indexed(corpus) as view:
        entries = articles.with_ids(view.catalog, [article.id for article in corpus])
        measured = [
            edge_measures(edge_between(view, *keys), neighbours.lists(view.catalog, view.generation.number, keys))
            for keys in ([entries[a].key, entries[b].key] for a, b in pairs)
        ]
    return {name: np.concatenate([each[name] for each in measured]) for name in measured[0]}


def fit(measures: Measures, ratings: Floats) -> Model:
    terms, short = inputs(measures), measures["shortness"]
    matrix = np.vstack([terms * short, terms * (1 - short)]).T
    lowest = ([0] * len(ROOTS) + [-np.inf]) * 2
    found = least_squares(lambda w: sigmoid(matrix @ w) - ratings, np.full(len(lowest), 0.1), bounds=(lowest, np.inf))
    return Model(*(dict(zip(INPUTS, half, strict=True)) for half in found.x.round(3).reshape(2, -1).tolist()))


def cross_validate(measures: Measures, ratings: Floats, pairs: Pairs) -> Floats:
    """Each pair's score by a model that saw no rating of either of its articles."""
    uses = Counter(article for pair in pairs for article in pair)
    # The pairs of a much rated article stay together, which leaves more for fitting.
    folds = np.array([crc32(max(pair, key=uses.__getitem__).encode()) % FOLDS for pair in pairs])
    scores, ends = np.zeros_like(ratings), np.array(pairs)
    for fold in range(FOLDS):
        apart = ~np.isin(ends, ends[folds == fold]).any(axis=1)
        fitted = fit({name: values[apart] for name, values in measures.items()}, ratings[apart])
        scores[folds == fold] = fitted(measures)[folds == fold]
    return scores


def lee() -> tuple[Measures, Floats]:
    """The 50 news items of Lee, Pincombe and Welsh (2005), indexed with the 300 others that gensim has beside them."""
    from gensim.test.utils import datapath

    rated, background = (
        Path(datapath(name)).read_text(encoding="latin-1").splitlines() for name in ("lee.cor", "lee_background.cor")
    )
    corpus = [Article(str(number), text) for number, text in enumerate(rated + background)]
    a, b = np.triu_indices(len(rated), 1)
    ratings = np.loadtxt(datapath("similarities0-1.txt"), dtype=np.float32)[a, b]
    return measure(corpus, list(zip(map(str, a), map(str, b), strict=True))), ratings


def _report(name: str, labels: str, scores: Floats, ratings: Floats) -> None:
    print(json.dumps({"set": name, "labels": labels, "pearson": round(float(np.corrcoef(scores, ratings)[0, 1]), 4)}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, default=Path(model.__file__).with_suffix(".json"))
    arguments = parser.parse_args()
    rows = wikis.table(arguments.data / "ratings/ratings.tsv")
    pairs = [(row["a"], row["b"]) for row in rows]
    ratings = np.array([row["score"] for row in rows], dtype=np.float32)
    measures = measure(wikis.articles(arguments.data / "ratings"), pairs)
    fitted = fit(measures, ratings)
    arguments.output.write_text(fitted.dumps(), encoding="utf-8")
    _report("ratings", "cross-validated, no article shared", cross_validate(measures, ratings, pairs), ratings)
    measures, ratings = lee()
    _report("lee", "not fitted to", fitted(measures), ratings)


if __name__ == "__main__":
    main()
