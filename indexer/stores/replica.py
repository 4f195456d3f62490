"""This host's copy of a generation's fingerprints and indices, which follows the catalog's change counter."""

import hashlib
import logging
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from xxhash import xxh3_64

from indexer.errors import Unavailable
from indexer.files import sync
from indexer.stores import prints
from indexer.stores.catalog import Catalog
from indexer.stores.locks import locked
from indexer.stores.segment import Segment
from indexer.stores.snapshot import Snapshot

_CHECKSUMS = "checksums"
_log = logging.getLogger(__name__)


def _is_stale(snapshot: Snapshot) -> bool:
    """Every change rebuilds the small segment, so it is kept small, but not at the price of many large rebuilds."""
    size = len(snapshot.base)
    return snapshot.staleness > max(min(1000, 8 + size // 16), size // 100)


def _checksums(folder: Path) -> bytes:
    lines = []
    for path in sorted(folder.iterdir()):
        if path.name != _CHECKSUMS:
            with path.open("rb") as file:
                lines.append(f"{hashlib.file_digest(file, xxh3_64).hexdigest()} {path.name}\n")
    return "".join(lines).encode()


class Replica:
    """`folder` holds a base segment in a folder named for the change that it is complete up to."""

    def __init__(self, catalog: Catalog, generation: int, folder: Path) -> None:
        self._catalog, self._generation, self._folder = catalog, generation, folder
        self._lock = threading.Lock()
        self._held: tuple[int, Snapshot] | None = None
        self._base = -1
        self._written = 0

    def at(self, change: int) -> Snapshot:
        """A snapshot that is at least as new as `change`."""
        if (held := self._held) and held[0] >= change:
            return held[1]
        with self._lock:
            if not self._held or (_is_stale(self._held[1]) and self._newest() > self._base):
                self._base, self._written, base = self._open()
                self._held = self._base, Snapshot.of(base)
            seen, snapshot = self._held
            if seen < change:
                keys, fingerprints = prints.load_since(self._catalog, self._generation, seen)
                self._held = change, snapshot.changed(keys, fingerprints) if len(keys) else snapshot
            return self._held[1]

    def compact(self, *, force: bool = False) -> None:
        """Write a new base if much has changed since the last. Readers go on meanwhile."""
        if force or _is_stale(self.at(self._catalog.state().change)):
            with locked(self._folder / "lock"):
                if force or self._newest() <= self._base:
                    self._write()
        # Another process may have written the base, to mend it or to keep it fresh.
        if self._held and self._written != self._written_at(self._newest()):
            opened = self._open()
            with self._lock:
                self._base, self._written, base = opened
                self._held = self._base, Snapshot.of(base)

    def is_intact(self) -> bool:
        """Whether the files of the base, if there is one, are as they were written."""
        with locked(self._folder / "lock"):
            base = self._folder / str(self._newest())
            try:
                return not base.exists() or (base / _CHECKSUMS).read_bytes() == _checksums(base)
            except OSError:
                return False

    def _written_at(self, change: int) -> int:
        try:
            return (self._folder / str(change) / _CHECKSUMS).stat().st_mtime_ns
        except OSError:
            return 0

    def _newest(self) -> int:
        return max((int(path.name) for path in self._folder.glob("[0-9]*")), default=-1)

    def _open(self) -> tuple[int, int, Segment]:
        """The newest base's change, the time when it was written, and its content."""
        with locked(self._folder / "lock"):
            change = self._newest()
            # A base that is ahead of the catalog was made before a backup was restored.
            if 0 <= change <= self._catalog.state().change:
                try:
                    return change, self._written_at(change), Segment.load(self._folder / str(change))
                except (OSError, EOFError, ValueError, RuntimeError):
                    _log.warning("An index file in %s is damaged, so it is rebuilt from the catalog.", self._folder)
            change = self._write()
            return change, self._written_at(change), Segment.load(self._folder / str(change))

    def _write(self) -> int:
        change = self._catalog.state().change
        segment = Segment.build(prints.load_all(self._catalog, self._generation))
        draft = self._folder / "draft"
        try:
            draft.mkdir(exist_ok=True)
            with ThreadPoolExecutor(2) as threads:
                syncing = [threads.submit(sync, path) for path in segment.save(draft)]
                (draft / _CHECKSUMS).write_bytes(_checksums(draft))
                sync(draft / _CHECKSUMS)
            for each in syncing:
                each.result()
            for old in self._folder.glob("[0-9]*"):
                shutil.rmtree(old, ignore_errors=True)
            draft.rename(self._folder / str(change))
        except OSError as error:
            shutil.rmtree(draft, ignore_errors=True)
            raise Unavailable(
                f"Cannot write the index in {self._folder}: {error.strerror or 'the disk is full'}."
            ) from None
        return change
