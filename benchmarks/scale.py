"""Time larger and harder wikis: python -m benchmarks.scale DATA [--wikis mixed:1000000 series:200000 copies:10000]

Prints one JSON line a figure.
"""

import argparse
import tempfile
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import faiss
import numpy as np

from benchmarks import corpora
from benchmarks.corpora import COPY, Record
from benchmarks.measuring import Client, Request, latency, report
from benchmarks.product import Product, get
from indexer.arrays import unit
from indexer.fingerprint.batch import CENTROID_DIMENSIONS
from indexer.fingerprint.centroids import CLUSTERS
from indexer.index import Index
from indexer.matching import candidates
from indexer.settings import Settings

_NEAREST = 10


def _faiss_recall(folder: Path) -> float:
    """The share of the ten nearest centroids by exact search whose articles are among a new page's candidates."""
    with closing(Index(Settings(data=str(folder)))) as index:
        view = index.view()
        assert view
        prints = view.snapshot.base.profiles.fingerprints
        asked = prints.take(np.random.default_rng(0).integers(len(prints), size=200))
        vectors, exact = (
            unit(asked.heads["mean"][:, :CENTROID_DIMENSIONS]),
            faiss.ResultHeap(len(asked), _NEAREST, keep_max=True),
        )
        for start in range(0, len(prints), 20_000):
            centroids = unit(prints.heads["centroids"][start : start + 20_000]).reshape(-1, CENTROID_DIMENSIONS)
            scores, places = faiss.knn(vectors, centroids, _NEAREST, faiss.METRIC_INNER_PRODUCT)
            exact.add_result(scores, start + places // CLUSTERS)
        exact.finalize()
        found = candidates.by_centroids(view.snapshot, asked, candidates.WIDE)
        return float((prints.keys[exact.I][:, :, None] == found[:, None, :]).any(axis=2).mean())


def _time(name: str, records: Iterable[Record], drafts: list[str], scratch: Path) -> None:
    ids: list[str] = []
    source = corpora.write((ids.append(each["id"]) or each for each in records), scratch / "articles.jsonl")
    product, say = Product(scratch / "data"), partial(report, len(ids), name)
    indexed = product.run("index", str(source))
    say("index", seconds=indexed.seconds, peak_gb=indexed.peak_gb)
    asked, planted = Random(0).sample(ids, 1000), [each for each in ids if each.endswith(COPY)][:1000]
    with product.serving() as server, closing(Client(server.port)) as client:
        say(
            "HTTP duplicates", **latency(server.port, (get("duplicates", id=each, min_score=0) for each in asked[:500]))
        )
        say("HTTP related", **latency(server.port, (get("related", id=each) for each in asked[500:])))
        say("HTTP search", **latency(server.port, (get("search", q=" ".join(each.split()[20:24])) for each in drafts)))
        say("HTTP check", **latency(server.port, (Request("/api/v1/check", {"text": each}) for each in drafts)))
        hits = (client.ask(get("duplicates", id=each, min_score=0.5))["results"] for each in planted)
        found = [
            any(hit["id"] == each.removesuffix(COPY) or hit["id"].endswith(COPY) for hit in results)
            for each, results in zip(planted, hits, strict=True)
        ]
        say("planted copies", found=float(np.mean(found)))
        writes = (
            Request(f"/api/v1/articles/new-{n}?wait=true", {"text": each}, "PUT") for n, each in enumerate(drafts[:40])
        )
        say("new page into the queue", **latency(server.port, writes))
    say("FAISS", recall=_faiss_recall(product.folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="a folder that holds twins/corpus.jsonl.xz")
    wikis = ["mixed:10000", "mixed:100000", "mixed:1000000", "series:200000", "copies:10000"]
    parser.add_argument("--wikis", nargs="+", default=wikis, metavar="KIND:SIZE")
    arguments = parser.parse_args()
    real = corpora.real(arguments.data)
    drafts = [" ".join(words[:300]) for each in real[-1000:] if len(words := each["text"].split()) >= 300]
    makers = {
        "mixed": lambda size: corpora.multiplied(real[: min(size, len(real) - 1000)], size),
        "series": corpora.series,
        "copies": partial(corpora.copies, real),
    }
    for wiki in arguments.wikis:
        kind, _, size = wiki.partition(":")
        with tempfile.TemporaryDirectory() as scratch:
            _time(kind, makers[kind](int(size)), drafts, Path(scratch))


if __name__ == "__main__":
    main()
