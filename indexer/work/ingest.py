"""Reading whole sources into the catalog."""

import json
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from indexer.article import Article
from indexer.errors import BadInput, MergewiseError
from indexer.sources.items import Item, Problem, Removal, Selective, Unchanged
from indexer.stores import sources, writes
from indexer.stores.catalog import BUILD_LEASE, Catalog
from indexer.stores.locks import Busy
from indexer.stores.sources import Registered
from indexer.stores.writes import Outcome, Write
from indexer.work import identity, leaving
from indexer.work.crew import Progress, silently
from indexer.work.identity import Reading

_BATCH_ITEMS = 4000
_BATCH_CHARACTERS = 16_000_000
_PROBLEMS_KEPT = 1000


@dataclass(slots=True)
class Report:
    counts: Counter[Outcome] = field(default_factory=Counter)
    renamed: int = 0
    """Pages that came under a new id. They count as neither added nor removed."""
    problems: list[Problem] = field(default_factory=list)
    """The first thousand."""
    problem_count: int = 0
    remarks: list[str] = field(default_factory=list)
    """What was decided for the user, and is no fault."""

    def note(self, problem: Problem) -> None:
        self.problem_count += 1
        if len(self.problems) < _PROBLEMS_KEPT:
            self.problems.append(problem)


def batched(items: Iterable[Write]) -> Iterator[list[Write]]:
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


def prefixed(item: Item, prefix: str) -> Item:
    if not prefix or isinstance(item, Problem):
        return item
    if not isinstance(item, Article):
        return replace(item, id=prefix + item.id)
    try:
        fields: dict[str, Any] = msgspec.structs.asdict(item) | {"id": prefix + item.id}
        return Article(**fields)
    except BadInput as error:
        return Problem(f"id {item.id}", str(error))


def read_sources(
    catalog: Catalog, readings: Sequence[Reading], expect: Callable[[int], None], progress: Progress
) -> Report:
    """`expect` is told how many articles there are to match so far."""
    report = Report()
    with ExitStack() as leases:
        followed = {sources.lease_of(each.record.name) for each in readings if each.record.kind == "wiki"}
        for name in (*sorted(followed), BUILD_LEASE):
            try:
                leases.enter_context(catalog.lease(name, wait=False))
            except Busy:
                progress("Waiting for other indexing", 0, None)
                leases.enter_context(catalog.lease(name))
        for reading in readings:
            Run(catalog, reading, report, expect, progress).finish()
    return report


class Run:
    """One reading of one source: writes what it holds, and removes what it has lost if it was read whole."""

    def __init__(
        self,
        catalog: Catalog,
        reading: Reading,
        report: Report,
        expect: Callable[[int], None] = lambda _: None,
        progress: Progress = silently,
    ) -> None:
        self._catalog, self._reading, self._report = catalog, reading, report
        self._expect, self._progress = expect, progress
        self._name, self._prefix = reading.record.name, reading.record.prefix
        self._seen: dict[str, int] = {}
        self._added: list[str] = []
        self._clashes: dict[str, str] = {}
        self._shared: dict[str, str] = {}
        self._cursor: str | None = None
        self._is_whole = self._has_ended = True

    def finish(self) -> None:
        catalog, report = self._catalog, self._report
        before = sources.one(catalog, self._name)
        if before and self._reading.stamp and before.cursor == self._stamp() and not self._reading.replaces:
            report.counts["unchanged"] += len(sources.holdings(catalog, self._name))
            return
        self._register(before)
        self._store(self._new_to_this_run(self._items()))
        if self._is_whole and not self._seen:
            self._fail(Problem(self._name, "It holds no articles."))
        if self._is_whole and self._reading.is_whole:
            self._succeed()
        sources.share(catalog, self._name, self._shared)
        self._report_clashes()
        marks: dict[str, Any] = {"read_at": time.time(), "cursor": self._cursor} if self._has_ended else {}
        if self._is_whole and self._reading.is_whole:
            self._remove_missing()
            marks["last_key"] = catalog.state().last_key
            if self._reading.stamp and not self._clashes:
                marks["cursor"] = self._stamp()
        if self._seen and marks:
            sources.update(catalog, self._name, **marks)
        elif before and not self._seen:  # A mistyped option must not become the one that the wiki is followed with.
            sources.register(catalog, before)
        elif not (self._seen or self._reading.replaces):
            sources.unregister(catalog, self._name)
        if self._reading.remark:
            report.remarks.append(self._reading.remark)

    def _stamp(self) -> str:
        """While this stays the same, neither the file nor the catalog has changed, so reading would do nothing."""
        state = self._catalog.state()
        return json.dumps([self._reading.stamp, self._prefix, state.name, state.version])

    def _register(self, before: Registered | None) -> None:
        catalog, record = self._catalog, self._reading.record
        before = before or record._replace(last_key=catalog.state().last_key)
        now = before._replace(kind=record.kind, place=record.place, prefix=record.prefix, options=record.options)
        # Changes since the cursor say nothing of pages that other options left out.
        sources.register(catalog, now if now == before else now._replace(cursor=None))
        for earlier in self._reading.replaces:
            sources.take_over(catalog, earlier, self._name)

    def _fail(self, problem: Problem) -> None:
        self._is_whole = False
        self._report.note(problem)

    def _items(self) -> Iterator[Item]:
        known = {}
        if is_live := self._reading.record.kind == "wiki":
            held = sources.holdings(self._catalog, self._name).items()
            known = {id.removeprefix(self._prefix): revision for id, revision in held if id.startswith(self._prefix)}
        part: Any
        for part in self._reading.parts:
            try:
                if is_live:
                    self._cursor = self._cursor or json.dumps(part.start_cursor())
                yield from (prefixed(item, self._prefix) for item in (part.read(known) if is_live else part.read()))
            except MergewiseError as error:
                self._has_ended = False
                yield Problem("" if self._name in str(error) else self._name, str(error))

    def _new_to_this_run(self, items: Iterable[Item]) -> Iterator[Write]:
        seen = self._seen
        for item in items:
            if isinstance(item, Problem):
                self._fail(item)
            elif isinstance(item, Unchanged):
                seen[item.id] = 0
                self._report.counts["unchanged"] += 1
            elif item.id not in seen or item.revision is not None or isinstance(item, Removal):
                seen[item.id] = hash(item)
                yield item
            elif seen[item.id] != hash(item):
                self._fail(Problem(f"{self._name}, id {item.id}", "An earlier page has the same id, and was kept."))

    def _store(self, items: Iterable[Write]) -> None:
        counts = self._report.counts
        for batch in batched(items):
            written = writes.write(self._catalog, batch, self._name)
            counts.update(written.outcomes)
            self._added += (item.id for item, what in zip(batch, written.outcomes, strict=True) if what == "added")
            self._clashes |= written.clashes
            self._shared |= written.shared
            if written.keys:
                self._expect(counts["added"] + counts["changed"])
            self._progress("Reading", len(self._seen), None)

    def _succeed(self) -> None:
        """Take over from each earlier source that this one proves to be, and write what clashed with it."""
        catalog, retried = self._catalog, set()
        for holder, same in Counter(self._shared.values()).items():
            earlier, held = sources.one(catalog, holder), sources.holdings(catalog, holder)
            present = sum(id in self._seen for id in held)
            if earlier and identity.succeeds(self._reading.record, earlier, len(held), present, same):
                sources.take_over(catalog, earlier, self._name)
                self._report.remarks.append(f"{self._name} takes the place of {holder}.")
                self._shared = {id: owner for id, owner in self._shared.items() if owner != holder}
                retried |= {id for id, owner in self._clashes.items() if owner == holder}
            elif earlier and 2 * same > len(held) > present:
                self._report.remarks.append(
                    f"{holder} has some of the same pages, and its other {len(held) - present:,} were kept; "
                    "`mergewise remove --source` drops a source that has been replaced."
                )
        if retried:
            self._clashes = {id: owner for id, owner in self._clashes.items() if id not in retried}
            self._report.counts["clash"] -= len(retried)
            self._store(self._again(retried))

    def _again(self, ids: set[str]) -> Iterator[Write]:
        for item in self._items():
            if isinstance(item, Problem):
                self._fail(item)
            elif not isinstance(item, Unchanged) and item.id in ids:
                yield item

    def _report_clashes(self) -> None:
        by_holder: dict[str, list[str]] = {}
        for id, holder in self._clashes.items():
            by_holder.setdefault(holder, []).append(id)
        for holder, ids in by_holder.items():
            listed = ", ".join(ids[:5]) + (f" and {len(ids) - 5:,} more" if len(ids) > 5 else "")
            advice = " or, if it replaces that one, give that one's name as --name" if holder else ""
            cause = f"A different page from {holder or 'the API'} has the id, and was kept"
            self._report.note(Problem(f"{self._name}, id {listed}", f"{cause}; give this source a --prefix{advice}."))

    def _remove_missing(self) -> None:
        catalog, report = self._catalog, self._report
        missing = writes.rows_of(catalog, [id for id in sources.holdings(catalog, self._name) if id not in self._seen])
        if not missing:
            return
        selective = [part for part in self._reading.parts if isinstance(part, Selective)]
        gone = [row for row in missing if not (selective and all(part.leaves_out(row.title) for part in selective))]
        if kept := len(missing) - len(gone):
            report.remarks.append(f"Outside the chosen namespaces, {kept:,} of the pages indexed before were kept.")
        record = sources.one(catalog, self._name)
        renamed = leaving.follow_renames(catalog, self._name, gone, self._added, record.last_key if record else 0)
        report.counts.update(leaving.release(catalog, self._name, [row.id for row in gone]).outcomes)
        report.counts -= Counter[Outcome]({"added": renamed, "removed": renamed})
        report.renamed += renamed
