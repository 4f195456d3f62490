"""Opens a plain or compressed file, or a pipe, to be read once from start to end."""

import bz2
import gzip
import io
import json
import lzma
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from indexer.errors import BadInput

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")

READ_ERRORS = (EOFError, OSError, lzma.LZMAError, zlib.error, zstd.ZstdError)
"""What reading an opened file raises when it is cut off or damaged. `explain` words them."""

# By signature rather than by suffix, because a pipe has no name.
_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
}


@contextmanager
def open_binary(path: Path) -> Iterator[io.BufferedReader]:
    """The file's bytes, decompressed. Use `read1` or `readline`: `read` drops what it held when it meets a cut."""
    with ExitStack() as stack:
        try:
            file: Any = stack.enter_context(path.open("rb"))
            head = file.peek(8)
            for signature, decompress in _DECOMPRESSORS.items():
                if head.startswith(signature):
                    file = stack.enter_context(decompress(file))
            file.peek(1)
        except READ_ERRORS as error:
            raise BadInput(f"Cannot read {path}: {explain(error)}") from error
        yield file


@contextmanager
def open_text(path: Path, errors: str = "strict") -> Iterator[io.TextIOWrapper]:
    """The file as UTF-8 or UTF-16 text, without a byte-order mark and with its line ends as they are."""
    with open_binary(path) as file:
        yield io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors, newline="")


def explain(error: Exception) -> str:
    if isinstance(error, EOFError):
        return "The file is cut off."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}."
    return f"The file is damaged ({error})."
