"""Labelled wikis, as read from the data folder."""

import csv
import lzma
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import msgspec
from scipy.cluster.hierarchy import DisjointSet

from indexer.article import Article
from indexer.index import View
from indexer.settings import Settings
from searchapi.wiki import Wiki

FOLDS = 5


@dataclass(frozen=True, slots=True)
class Merge:
    source: str
    target: str
    kind: str
    direction: float = 1.0
    """How sure it is that the source goes into the target rather than the reverse."""
    fold: int = FOLDS
    """Made-up merges are in a fold of their own, which is never held out."""


@dataclass(slots=True)
class LabelledWiki:
    name: str
    articles: list[Article]
    merges: list[Merge]
    unjudged: set[frozenset[str]] = field(default_factory=set)
    weight: float = 1.0
    """How much it counts in fitting; 0 for a wiki that is only measured."""
    origin: str = ""
    """The set whose labels it holds."""
    blurred: bool = False
    """Whether it is indexed with poor word vectors."""


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def articles(folder: Path) -> list[Article]:
    with lzma.open(folder / "corpus.jsonl.xz") as lines:
        records = map(msgspec.json.decode, lines)
        return [msgspec.convert(each | {"text": each.get("markup", each["text"])}, Article) for each in records]


@contextmanager
def indexed(corpus: Sequence[Article]) -> Iterator[View]:
    """The articles in an index like any user's, with the keys 1, 2, 3..."""
    with TemporaryDirectory() as data, Wiki(Settings(data=data)) as wiki:
        wiki.write(corpus, wait=False)
        wiki.runner.settle()
        view = wiki.index.view()
        assert view
        yield view


def read(folder: Path, weight: float) -> LabelledWiki:
    rows = table(folder / "pairs.tsv")
    # Merges that share a page, above all a target, go into one fold.
    groups = DisjointSet(row[side] for row in rows for side in ("source", "target"))
    for row in rows:
        groups.merge(row["source"], row["target"])
    folds = [crc32(min(groups.subset(row["target"])).encode()) % FOLDS for row in rows]
    merges = [
        Merge(row["source"], row["target"], row["kind"], fold=fold) for row, fold in zip(rows, folds, strict=True)
    ]
    unjudged = {frozenset(row.values()) for row in table(folder / "unjudged.tsv")}
    return LabelledWiki(folder.name, articles(folder), merges, unjudged, weight, folder.name)
