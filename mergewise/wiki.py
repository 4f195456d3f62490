"""The commands as methods. Each imports what it needs when it is called, so that `import mergewise` is instant."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from threading import Event

    from indexer.article import Article, Format
    from indexer.stores.articles import Entry
    from indexer.stores.writes import Outcome
    from indexer.work.identity import Reading
    from indexer.work.ingest import Report
    from indexer.work.verifying import Verification
    from searchapi.checking.files import Checked
    from searchapi.compare import Comparison, Recipe
    from searchapi.evaluation.results import Evaluation
    from searchapi.learning import Learned
    from searchapi.merges.duplicates import Duplicate
    from searchapi.merges.queue import Queued
    from searchapi.related import Related
    from searchapi.search import Hit
    from searchapi.status import Status
    from searchapi.trees.asking import ArticleTree
    from searchapi.trees.build import Method, Triplet
    from searchapi.triage.groups import Group
    from searchapi.triage.history import Verdict
    from searchapi.triage.log import Choice
    from searchapi.triage.paperwork import Profile
    from searchapi.triage.review import Plan
    from searchapi.triage.series import Series
    from searchapi.triage.verdicts import Recorded

Location = str | os.PathLike[str]


class Wiki:
    """An index, which is made if there is none. Threads may share it, and other processes may have it open too.

    `data` and the other settings override `MERGEWISE_*` and `mergewise.toml`. An article is named by its id or title.
    """

    def __init__(self, data: Location | None = None, **settings: Any) -> None:
        from searchapi import wiki

        if data is not None:
            settings["data"] = os.fspath(data)
        self._wiki = wiki.Wiki(**settings)
        self._index = self._wiki.index

    def close(self) -> None:
        self._wiki.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def index(self, *sources: Location, name: str = "", prefix: str | None = None, **options: Any) -> Report:
        """Bring the index into step with the sources. What could not be read is in the report's `problems`."""
        return self._wiki.read(self._readings(sources, name, prefix, options))

    def follow(
        self, url: str, stop: Event | None = None, *, name: str = "", prefix: str | None = None, **options: Any
    ) -> Report:
        """Index a live wiki, or go on from its cursor, and keep up with it until `stop` is set."""
        from indexer.work import following

        readings = following.live(self._readings([url], name, prefix, options))
        report = self._wiki.read(readings, resume=True)
        self._wiki.follow(readings, stop)
        return report

    def put(self, articles: Iterable[Mapping[str, Any]]) -> list[Outcome]:
        """Add or replace articles, each with an `id` and a `text`: all or, if one is faulty, none."""
        from indexer.sources.records import to_article

        return self._wiki.write([to_article(record) for record in articles]).outcomes

    def get(self, article: str) -> Article:
        from indexer.stores import articles

        return articles.whole(self._index.catalog, self._find(article))

    def remove(self, *articles: str) -> int:
        return self._wiki.remove(map(str, articles))

    def remove_source(self, source: Location) -> int:
        return self._wiki.remove_source(os.fspath(source))

    def status(self) -> Status:
        from searchapi.status import status

        return status(self._index)

    def search(
        self, query: str, limit: int = 10, *, offset: int = 0, category: str | None = None, namespace: str | None = None
    ) -> list[Hit]:
        from searchapi.search import search

        return search(self._index, query, limit, offset, category, namespace).results

    def related(self, article: str, limit: int = 10) -> list[Related]:
        from searchapi.related import related

        return related(self._index, self._find(article), limit)

    def all_related(self, limit: int = 10) -> Iterator[tuple[Entry, list[Related]]]:
        """Every article with its related ones, oldest first."""
        from searchapi.related import all_related

        return all_related(self._index, limit)

    def duplicates(self, article: str, limit: int = 10, *, min_score: float | None = None) -> list[Duplicate]:
        from searchapi.merges.duplicates import duplicates

        return duplicates(self._index, self._find(article), limit, _least(min_score))

    def check(
        self, text: str, title: str = "", format: Format = "text", *, limit: int = 10, min_score: float | None = None
    ) -> list[Duplicate]:
        """What a draft would duplicate."""
        from indexer.sources.records import to_article
        from searchapi.merges.duplicates import DRAFT_ID, check

        draft = to_article({"id": DRAFT_ID, "text": text, "title": title, "format": format})
        return check(self._index, draft, limit, _least(min_score))

    def check_files(
        self, *files: Location, root: Location | None = None, min_score: float = 0.5, baseline: Location | None = None
    ) -> Checked:
        from searchapi.checking.baseline import load
        from searchapi.checking.files import check_files

        accepted = load(Path(baseline)) if baseline else set()
        return check_files(self._index, map(Path, files), Path(root) if root else None, min_score, accepted)

    def compare(self, a: str, b: str, recipe: Recipe = "normalised") -> Comparison:
        from searchapi.compare import compare

        return compare(self._index, self._find(a), self._find(b), recipe)

    def tree(
        self,
        q: str | None = None,
        method: Method = "average",
        *,
        levels: int | None = 2,
        triplets: Sequence[Triplet] = (),
        seed: int = 0,
        **selection: Any,
    ) -> ArticleTree:
        """A search's results, or else the `ids`, `related` articles or `category`, in labelled groups."""
        from searchapi.trees.asking import Selection, tree

        return tree(self._index, Selection(q=q, **selection), method, levels=levels, triplets=triplets, seed=seed)

    def pairs(self, limit: int | None = 50, *, min_score: float | None = None, **filters: Any) -> list[Queued]:
        """The undecided pairs, best first; with no `limit`, all of them."""
        from searchapi.merges import queue
        from searchapi.triage.filters import Filters

        return queue.many_pairs(self._index, limit, min_score, Filters(**filters)).results

    def decide(
        self,
        source: str,
        target: str,
        verdict: Choice,
        *,
        reviewer: str = "",
        note: str = "",
        replaces: int | None = None,
    ) -> Recorded:
        from searchapi.triage.verdicts import Signature, decide

        return decide(self._index, self._find(source), self._find(target), verdict, Signature(reviewer, note), replaces)

    def undo(self, action: int | None = None, *, reviewer: str = "", note: str = "") -> Recorded:
        from searchapi.triage.verdicts import Signature, undo

        return undo(self._index, action, Signature(reviewer, note))

    def history(self, limit: int | None = None, **filters: Any) -> list[Verdict]:
        from searchapi.triage.history import history

        return history(self._index, limit, **filters).results

    def groups(self, limit: int = 20) -> list[Group]:
        from searchapi.triage.groups import groups

        return groups(self._index, limit)

    def series(self, limit: int = 20, *, offset: int = 0) -> list[Series]:
        from searchapi.triage.series import every_series

        return every_series(self._index, limit, offset).results

    def plan(self, source: str, target: str, profile: Profile | None = None) -> Plan:
        from searchapi.triage.review import plan

        return plan(self._index, self._find(source), self._find(target), profile)

    def evaluate(self, labels: Location, *, vectors: Sequence[str] = (), quick: bool = False) -> Evaluation:
        """`labels` is a table's path, "tags" or "verdicts"."""
        from searchapi.evaluation.run import evaluate

        source: Any = labels if labels in ("tags", "verdicts") else Path(labels)
        return evaluate(self._index, source, vectors=vectors, quick=quick)

    def learn(self, *, dry_run: bool = False) -> Learned:
        from searchapi.learning import learn

        return learn(self._wiki, dry_run=dry_run)

    def reindex(self) -> None:
        self._wiki.reindex()

    def verify(self, *, repair: bool = False) -> Verification:
        """Compare the indices with the catalog. What still differs is in the result's `drift`."""
        return self._wiki.verify(repair=repair)

    def export(self, file: Location) -> None:
        from indexer.stores import transfer

        transfer.export(self._index.catalog, Path(file))

    def import_(self, file: Location) -> None:
        """Fill this index, which must be empty, from an export."""
        self._wiki.restore(Path(file))

    def _find(self, article: str) -> Entry:
        from indexer.stores import articles

        return articles.find(self._index.catalog, str(article))

    def _readings(
        self, sources: Iterable[Location], name: str, prefix: str | None, options: dict[str, Any]
    ) -> list[Reading]:
        from indexer.sources.choose import SourceOptions
        from indexer.work import identity

        # One name is not a list of its letters.
        options |= {key: (options[key],) for key in ("namespaces", "titles") if isinstance(options.get(key), str | int)}
        options |= {key: Path(options[key]) for key in ("titles_file", "root", "ca") if options.get(key)}
        chosen = SourceOptions(**options)
        return identity.readings(self._index, [os.fspath(each) for each in sources], chosen, name, prefix)


def _least(score: float | None) -> float:
    from indexer.matching.model import WORTH_READING

    return WORTH_READING if score is None else score
