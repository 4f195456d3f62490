"""Reading a whole source into the catalog."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import sqlalchemy as sql

from indexer.article import Article
from indexer.sources.items import Item, Problem, Removal, Source, Unchanged
from indexer.stores import articles, writes
from indexer.stores.catalog import BUILD_LEASE, Catalog, batches
from indexer.stores.schema import core
from indexer.stores.writes import Outcome, Row, Write
from indexer.work.crew import Progress

_BATCH_ITEMS = 4000
_BATCH_CHARACTERS = 16_000_000
_PROBLEMS_KEPT = 1000


@dataclass(slots=True)
class Report:
    counts: Counter[Outcome] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)
    """The first thousand."""
    problem_count: int = 0

    def note(self, problem: Problem) -> None:
        self.problem_count += 1
        if len(self.problems) < _PROBLEMS_KEPT:
            self.problems.append(problem)


def _batched(items: Iterable[Write]) -> Iterator[list[Write]]:
    batch: list[Write] = []
    size = 0
    for item in items:
        batch.append(item)
        size += len(item.text) if isinstance(item, Article) else 0
        if len(batch) == _BATCH_ITEMS or size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def store(catalog: Catalog, items: Iterable[Write], source: str, report: Report) -> Iterator[writes.Written]:
    """Write in batches, and note each batch in the report."""
    for batch in _batched(items):
        written = writes.write(catalog, batch, source)
        report.counts += written.counts
        for article, holder in written.clashes.items():
            advice = "give this source a prefix for its ids or, if it replaces that one, that one's name"
            report.note(
                Problem(
                    f"{source}, id {article}", f"A different page from {holder or 'the API'} has this id; {advice}."
                )
            )
        yield written


def read_sources(
    catalog: Catalog, sources: Iterable[Source], expect: Callable[[int], None], progress: Progress
) -> Report:
    """`expect` is told how many articles there are to match so far."""
    report = Report()
    with catalog.lease(BUILD_LEASE):
        for source in sources:
            _read(catalog, source, report, expect, progress)
    return report


def _read(catalog: Catalog, source: Source, report: Report, expect: Callable[[int], None], progress: Progress) -> None:
    """Write what the source holds, and remove what it once held and now lacks, unless it was not read whole."""
    seen: set[str] = set()
    problems, start = report.problem_count, catalog.state()

    def sort_out(items: Iterable[Item]) -> Iterator[Write]:
        for item in items:
            if isinstance(item, Problem):
                report.note(item)
            elif isinstance(item, Unchanged):
                seen.add(item.id)
                report.counts["unchanged"] += 1
            elif item.id in seen and item.revision is None and not isinstance(item, Removal):
                report.note(Problem(f"{source.name}, id {item.id}", "An earlier page has the same id, and was kept."))
            else:
                seen.add(item.id)
                yield item

    for _ in store(catalog, sort_out(source.read()), source.name, report):
        expect(report.counts["added"] + report.counts["changed"])
        progress("Reading", len(seen), None)
    if not seen and report.problem_count == problems:
        report.note(Problem(source.name, "It holds no articles."))
    if report.problem_count == problems:
        _remove_missing(catalog, source.name, seen, start.last_key, report)


def _remove_missing(catalog: Catalog, source: str, seen: set[str], last_key: int, report: Report) -> None:
    table = core.articles
    held = sql.select(table.c.id).where(table.c.source == source, table.c.digest != 0, table.c.key <= last_key)
    missing = [article for (article,) in catalog.read(held) if article not in seen] if last_key else []
    if not missing:
        return
    gone = [Row(*row) for row in catalog.read_each(sql.select(table).where(table.c.id.in_(articles.EACH)), missing)]
    added = [
        Row(*row)
        for row in catalog.read(sql.select(table).where(table.c.source == source, table.c.live, table.c.key > last_key))
    ]
    renames = _renames([row for row in gone if row.live], added)
    for old, new in renames:
        _hand_over_key(catalog, old, new)
    for batch in batches(missing):
        report.counts += writes.write(catalog, [Removal(article) for article in batch], source).counts
        with catalog.writing() as (connection, _):
            # The page was not deleted at some revision; it may come back as it was.
            connection.execute(table.update().where(table.c.id.in_(batch), table.c.digest == 0).values(revision=None))
    report.counts.subtract({"added": len(renames), "removed": len(renames), "changed": -len(renames)})


def _renames(gone: list[Row], added: list[Row]) -> list[tuple[Row, Row]]:
    """Pages that left and came under another id: the only two with that text or, failing that, with that title."""
    found: list[tuple[Row, Row]] = []
    for trait in ("text_digest", "name"):
        counts = Counter(getattr(row, trait) for row in (*gone, *added))
        arrivals = {getattr(row, trait): row for row in added}
        found += [
            (row, arrivals[value])
            for row in gone
            if (value := getattr(row, trait)) and value in arrivals and counts[value] == 2
        ]
        taken = {row.key for pair in found for row in pair}
        gone, added = ([row for row in rows if row.key not in taken] for rows in (gone, added))
    return found


def _hand_over_key(catalog: Catalog, old: Row, new: Row) -> None:
    """Exchange two articles' keys, so that the renamed page keeps the one that verdicts know it by."""
    with catalog.writing() as (connection, state):
        keys = old.key, new.key
        swap = dict(zip(keys, reversed(keys), strict=True))
        rows = [
            Row(*row)
            for row in connection.execute(
                core.articles.delete().where(core.articles.c.key.in_(keys)).returning(core.articles)
            )
        ]
        bodies = connection.execute(sql.select(core.bodies).where(core.bodies.c.key.in_(keys))).all()
        version = state.version + 1
        catalog.upsert(
            connection, core.articles, [row._replace(key=swap[row.key], version=version, pending=True) for row in rows]
        )
        catalog.upsert(connection, core.bodies, [(swap[key], body) for key, body in bodies])
        connection.execute(core.state.update().values(version=version))
