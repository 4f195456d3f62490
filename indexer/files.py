"""Writes a file so that a failure, or a reader that comes too soon, never meets half of it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def sync(path: Path) -> None:
    """Return once the file is on the disk."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft of the same name, in a hidden folder beside `path`, that takes its place if the block succeeds."""
    with tempfile.TemporaryDirectory(dir=path.absolute().parent, prefix=".draft-") as folder:
        draft = Path(folder, path.name)
        yield draft
        sync(draft)
        draft.replace(path)
