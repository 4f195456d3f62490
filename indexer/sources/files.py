"""Opens a plain or compressed file, or a pipe, to be read once from start to end."""

import bz2
import codecs
import gzip
import io
import json
import lzma
import os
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
_SMALL_FILE = 2**16

READ_ERRORS = (EOFError, OSError, lzma.LZMAError, zlib.error, zstd.ZstdError)
"""What reading an opened file raises when it is cut off or damaged. `explain` words them."""


class _FastBzip2(io.RawIOBase):
    """indexed_bzip2 is many times as fast as `bz2`, but drops the last bytes before a cut, so there `bz2` goes on."""

    def __init__(self, file: io.BufferedReader) -> None:
        import indexed_bzip2

        self._file = file
        self._position = 0
        self._reader = indexed_bzip2.open(file, parallelization=1)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._reader.read1(len(buffer))
        except (RuntimeError, ValueError):
            self._reader.close()
            self._file.seek(0)
            self._reader = bz2.BZ2File(self._file)
            self._reader.seek(self._position)
            data = self._reader.read1(len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def close(self) -> None:
        self._reader.close()
        super().close()


def _open_bzip2(file: io.BufferedReader) -> io.BufferedIOBase:
    if file.seekable() and os.fstat(file.fileno()).st_size > _SMALL_FILE:
        return io.BufferedReader(_FastBzip2(file), 2**16)
    return bz2.BZ2File(file)


# By signature rather than by suffix, because a pipe has no name.
_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": _open_bzip2,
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


def utf8_chunks(file: io.BufferedReader) -> Iterator[bytes]:
    """A UTF-8 or UTF-16 file as UTF-8, without a byte-order mark. Bad UTF-8 is left for the parser to report."""
    encoding = json.detect_encoding(file.peek(4)[:4])
    chunks = iter(lambda: file.read1(2**18), b"")
    if not encoding.startswith("utf-8"):
        return (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
    if encoding == "utf-8-sig":
        file.read(len(codecs.BOM_UTF8))
    return chunks


def source_name(path: Path) -> str:
    """The resolved path. A pipe keeps the name that it was given, because what that resolves to changes each time."""
    return str(path.resolve() if path.is_file() else path.absolute())


def explain(error: Exception) -> str:
    if isinstance(error, EOFError):
        return "The file is cut off."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}."
    return f"The file is damaged ({error})."
