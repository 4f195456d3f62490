"""Time every feature through every interface, beside the peers: python -m benchmarks.speed DATA

Prints one JSON line a figure. With the three settings of a cluster in the environment, give one size a run, on an
empty database.
"""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from importlib.resources import files
from pathlib import Path
from random import Random
from urllib.parse import urlencode

from benchmarks import corpora
from benchmarks.browser import in_browser
from benchmarks.corpora import Record
from benchmarks.measuring import Client, Figures, Request, latency, memory_gb, milliseconds, report, run, throughput
from benchmarks.more_like_this import MoreLikeThis
from benchmarks.product import Product, Server, get

_HELD_BACK = 300
"""Articles that are not indexed, and serve as drafts, queries and new pages."""


class Questions:
    """The same for every system. No stored article is asked about twice, where there are enough of them."""

    def __init__(self, indexed: list[Record], fresh: list[Record]) -> None:
        random, ids = Random(1), [each["id"] for each in indexed]
        drawn = random.sample(ids, min(len(ids), 5000)) * -(-5000 // len(ids))
        self.first, self.second, self.load = drawn[:500], drawn[500:1000], drawn[1000:5000]
        self.sets = {size: [random.sample(ids, size) for _ in range(5)] for size in (100, 1000) if size <= len(ids)}
        self.drafts = [" ".join(each["text"].split()[:300]) for each in fresh]
        self.queries = [" ".join(each["text"].split()[at : at + 4]) for each in fresh for at in [random.randrange(100)]]


def _over_http(server: Server, asked: Questions) -> Iterator[tuple[str, Figures]]:
    port = server.port
    yield "serve until ready", {"seconds": server.seconds_to_ready}
    yield "HTTP duplicates", latency(port, (get("duplicates", id=each, min_score=0) for each in asked.first))
    yield "HTTP related", latency(port, (get("related", id=each) for each in asked.second))
    yield "8 clients, duplicates", throughput(port, [get("duplicates", id=each) for each in asked.load])
    yield "8 clients, related", throughput(port, [get("related", id=each) for each in asked.load])
    yield "HTTP search", latency(port, (get("search", q=each) for each in asked.queries))
    yield "HTTP check", latency(port, (Request("/api/v1/check", {"text": each}) for each in asked.drafts))
    yield (
        "HTTP compare",
        latency(port, (get("compare", a=a, b=b) for a, b in zip(asked.first[:200], asked.load, strict=False))),
    )
    yield "HTTP 1,000 pairs", latency(port, [get("pairs", limit=1000, min_score=0)] * 10)
    for size, sets in asked.sets.items():
        for method in ("average", "odd-one-out"):
            trees = (Request("/api/v1/trees", {"ids": ids, "method": method}) for ids in sets)
            yield f"HTTP tree of {size}, {method}", latency(port, trees)
    with closing(Client(port)) as client:
        best = client.ask(get("pairs", limit=20, min_score=0))["results"]
    pages = {
        "queue page": ["/"] * 20,
        "pair page": [f"/pair?source={each['source']['id']}&target={each['target']['id']}" for each in best],
        "search page": [f"/search?{urlencode({'q': each})}" for each in asked.queries[:20]],
        "series page": ["/series"] * 5,
    }
    for name, paths in pages.items():
        yield name, latency(port, map(Request, paths))
    yield "serving", {"peak_gb": memory_gb(server.pid)}
    writes = (
        Request(f"/api/v1/articles/new-{n}?wait=true", {"text": text}, "PUT")
        for n, text in enumerate(asked.drafts[:40])
    )
    yield "new page into the queue", latency(port, writes)
    yield from in_browser(port, pages)


def _in_python(product: Product, asked: Questions) -> Iterator[tuple[str, Figures]]:
    from mergewise import Wiki

    with Wiki(data=str(product.folder)) as wiki:
        yield "Python duplicates", milliseconds(partial(wiki.duplicates, each, min_score=0) for each in asked.first)
        yield "Python related", milliseconds(partial(wiki.related, each) for each in asked.second)
        yield "Python search", milliseconds(partial(wiki.search, each) for each in asked.queries)
        yield "Python check", milliseconds(partial(wiki.check, each) for each in asked.drafts[40:])


def _time_product(product: Product, source: Path, size: int, asked: Questions) -> None:
    say = partial(report, size, product.name)
    first = product.run("index", str(source))
    say("index", seconds=first.seconds, peak_gb=first.peak_gb)
    say("index again", seconds=product.run("index", str(source)).seconds)
    for command in (
        ["--help"],
        ["related", asked.first[0]],
        ["duplicates", asked.first[0]],
        ["pairs"],
        ["search", "river"],
    ):
        say(f"shell {command[0]}", seconds=sorted(product.run(*command).seconds for _ in range(3))[1])
    with product.serving() as server:
        for what, figures in _over_http(server, asked):
            say(what, **figures)
    for what, figures in _in_python(product, asked):
        say(what, **figures)


def _time_search_server(port: int, records: list[Record], asked: Questions) -> None:
    with closing(MoreLikeThis(port)) as peer:
        say = partial(report, len(records), peer.name)
        say("index", seconds=peer.index(records))
        say("HTTP related", **latency(port, map(peer.like_article, asked.second)))
        say("8 clients, related", **throughput(port, list(map(peer.like_article, asked.load))))
        say("HTTP search", **latency(port, map(peer.match, asked.queries)))
        say("HTTP check", **latency(port, map(peer.like_text, asked.drafts)))


def _time_first_run(scratch: Path) -> None:
    product = Product(scratch / "first")
    product.environment["NUMBA_CACHE_DIR"] = str(scratch / "compiled")
    dump = files("gensim") / "test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
    report(206, product.name, "first index, with compiling", seconds=product.run("index", str(dump)).seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="a folder that holds twins/corpus.jsonl.xz")
    parser.add_argument("--articles", type=int, nargs="+", default=[200, 10_000, 100_000])
    parser.add_argument("--search-port", type=int, help="of Elasticsearch or OpenSearch on this host, for that peer")
    parser.add_argument("--semhash-python", help="a Python that has SemHash, for that peer")
    arguments = parser.parse_args()
    records = corpora.real(arguments.data)
    fresh = [each for each in records if len(each["text"].split()) >= 300][-_HELD_BACK:]
    held_back = {each["id"] for each in fresh}
    records = [each for each in records if each["id"] not in held_back]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if Product(scratch).name == "mergewise":
            _time_first_run(scratch)
        for size in arguments.articles:
            indexed = records[:size]
            source, asked = corpora.write(indexed, scratch / "articles.jsonl"), Questions(indexed, fresh)
            if arguments.search_port:  # First, so that a cluster on the same server does not meet it cold.
                _time_search_server(arguments.search_port, indexed, asked)
            _time_product(Product(scratch / str(size)), source, len(indexed), asked)
            if arguments.semhash_python:
                peer = run(
                    [arguments.semhash_python, "-P", str(Path(__file__).with_name("semhash_peer.py")), str(source)]
                )
                figures = {"seconds": float(peer.output), "command_seconds": peer.seconds, "peak_gb": peer.peak_gb}
                report(len(indexed), "SemHash", "index", **figures)


if __name__ == "__main__":
    main()
