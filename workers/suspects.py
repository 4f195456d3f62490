"""The articles that a process on this host was reading when it died.

A process cannot report its own crash, so it leaves a note while it reads, under a lock that ends with it. Suspects
are then read only in a child process, whose death can be watched, until they have once been read without harm.
"""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from indexer.errors import Unavailable
from indexer.index import Index
from indexer.stores.locks import Busy, locked


class Suspects:
    def __init__(self, index: Index) -> None:
        self._folder = index.settings.folder / "reading" / index.name

    @contextmanager
    def reading(self, keys: Sequence[int]) -> Iterator[None]:
        note = self._folder / f"{uuid.uuid4().hex}.keys"
        try:
            with locked(note.with_suffix(".lock")):
                try:
                    _write(note, keys)
                    yield
                finally:
                    note.unlink(missing_ok=True)
        finally:
            note.with_suffix(".lock").unlink(missing_ok=True)

    def keys(self) -> set[int]:
        with self._abandoned() as notes:
            return {key for keys in notes.values() for key in keys}

    def clear(self, keys: Sequence[int]) -> None:
        with self._abandoned() as notes:
            for note, listed in notes.items():
                if left := listed.difference(keys):
                    _write(note, sorted(left))
                else:
                    note.unlink()

    @contextmanager
    def _abandoned(self) -> Iterator[dict[Path, set[int]]]:
        # One at a time, or one inspector would take the other for a living reader.
        with locked(self._folder / "lock"):
            notes = {}
            for note in self._folder.glob("*.keys"):
                with suppress(Busy):
                    with locked(note.with_suffix(".lock"), wait=False), suppress(FileNotFoundError):
                        notes[note] = {int(word) for word in note.read_bytes().split() if word.isdigit()}
                    note.with_suffix(".lock").unlink(missing_ok=True)
            yield notes


def _write(note: Path, keys: Sequence[int]) -> None:
    try:
        note.write_text(" ".join(map(str, keys)))
    except OSError as error:
        raise Unavailable(f"Cannot write in {note.parent}: {error.strerror}.") from None
