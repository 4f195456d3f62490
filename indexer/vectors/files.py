"""Word vectors in word2vec, GloVe and fastText files. The kind of file is told from its content."""

import array
import contextlib
import itertools
import lzma
import re
import shutil
import struct
import sys
import tempfile
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from indexer.errors import BadInput, NotFound, TooLarge, Unavailable
from indexer.files import replacing
from indexer.vectors.keyed import keyed_vectors
from indexer.vectors.train import MAX_DIMENSIONS

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

MAX_WORDS = 20_000_000
LONGEST_LINE = 64 * MAX_DIMENSIONS

_DOWNLOADER_NAME = re.compile(r"(glove|word2vec|fasttext|conceptnet)-[a-z0-9-]+")
_HEADER = re.compile(r"\s*([0-9]{1,18})\s+([0-9]{1,18})\s*")
_BINARY_HEADER = re.compile(rb"([0-9]{1,18}) ([0-9]{1,18}) *\r?\n")
_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
_FASTTEXT_SETTINGS = struct.Struct("<12id2i")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def load_vectors(source: str | Path, limit: int | None = None) -> "KeyedVectors":
    """The vectors in a file (plain, .gz, .bz2 or .xz) or under a `gensim.downloader` name, up to `limit` words."""
    if limit is not None and limit < 1:
        raise BadInput("The limit must be at least one word.")
    # Made absolute, no name can pass for a URL, which gensim would fetch.
    path = Path(source).expanduser().absolute()
    try:
        if not path.is_file():
            if not _DOWNLOADER_NAME.fullmatch(str(source)):
                raise NotFound(f"{source} is neither a file nor the name of one of gensim's models.")
            path = _download(str(source))
        keyed = _read(path, limit)
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise BadInput(f"{source} cannot be read: {reason}.") from error
    if not np.isfinite(keyed.vectors).all():
        word = keyed.index_to_key[np.isfinite(keyed.vectors).all(axis=1).argmin()]
        raise BadInput(f"{source}: the vector of {word!r} holds a value that is not a finite number.")
    return keyed


def save_vectors(keyed: "KeyedVectors", path: Path) -> None:
    """Write word2vec's binary format. An older file is replaced only by a complete one."""
    # The format ends a word at its first space.
    plain = keyed_vectors([word.replace(" ", "_") for word in keyed.index_to_key], keyed.vectors)
    try:
        with replacing(path) as draft:
            plain.save_word2vec_format(str(draft), binary=True)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from error


def _download(name: str) -> Path:
    from gensim import downloader

    path = Path(downloader.BASE_DIR, name, f"{name}.gz")
    if path.is_file():
        return path
    try:
        with contextlib.redirect_stdout(sys.stderr):
            models = downloader.info()["models"]
            # Asked for more than the path, gensim runs a script that it has just downloaded.
            found = downloader.load(name, return_path=True) if name in models else None
    except Exception as error:  # A bad checksum is a bare Exception.
        raise Unavailable(f"{name} could not be downloaded; check the connection, or give a file instead.") from error
    if found is None:
        raise NotFound(f"gensim has no model {name}, only {', '.join(sorted(filter(_DOWNLOADER_NAME.match, models)))}.")
    return Path(found)


def _read(path: Path, limit: int | None) -> "KeyedVectors":
    from gensim.utils import open as open_unpacked

    with open_unpacked(str(path), "rb") as file:
        head = file.read(LONGEST_LINE)
    if re.match(rb"\x80[\x02-\x05]", head):
        raise BadInput(f"{path.name} is a pickle, which could run code; export it with gensim's save_word2vec_format.")
    if head.startswith((b"PK\x03\x04", b"\x1f\x8b", b"\xfd7zXZ")) or head[257:262] == b"ustar":
        raise BadInput(f"{path.name} is an archive; unpack it and give the file of vectors inside.")
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise BadInput(f"{path.name} is in UTF-16; save it as UTF-8.")
    # Before 2017, a fastText model began with its dimensions and window size.
    if head.startswith(_FASTTEXT_MAGIC) or re.match(rb"(?s)..\0\0.\0\0\0", head):
        return _read_fasttext(path, head, limit)
    if (header := _BINARY_HEADER.match(head)) and not _is_text(head[header.end() :], int(header[2])):
        _check_shape(path, int(header[1]), int(header[2]))
        return _read_binary(path, limit)
    return _read_text(path, limit)


def _is_text(body: bytes, dimensions: int) -> bool:
    """Whether the first vector is spelt out: as packed floats, its bytes would hardly all be printable."""
    first = body.partition(b" ")[2][: 4 * dimensions]
    return not _CONTROL.search(first) and first.partition(b"\n")[0].isascii()


def _check_shape(path: Path, words: int, dimensions: int) -> None:
    if words < 1 or dimensions < 1:
        raise BadInput(f"{path.name} holds no word vectors in word2vec's, GloVe's or fastText's format.")
    if words > MAX_WORDS or dimensions > MAX_DIMENSIONS:
        raise TooLarge(f"{path.name} has more than {MAX_WORDS:,} words or {MAX_DIMENSIONS:,} dimensions.")


def _read_binary(path: Path, limit: int | None) -> "KeyedVectors":
    from gensim.models import KeyedVectors

    # The original tool cuts long words in the middle of a character.
    keyed = KeyedVectors.load_word2vec_format(str(path), binary=True, unicode_errors="replace", limit=limit)
    # gensim leaves an empty slot at the end for each repeated word.
    return keyed_vectors(keyed.index_to_key[: len(keyed.key_to_index)], keyed.vectors[: len(keyed.key_to_index)])


def _read_text(path: Path, limit: int | None) -> "KeyedVectors":
    """gensim's own reader stops at a blank line or a word with a space, and spreads a lone number over a whole row."""
    from gensim.utils import open as open_unpacked

    words: list[str] = []
    values = array.array("f")
    promised, dimensions = None, 0
    with open_unpacked(str(path), "r", encoding="utf-8-sig", errors="replace") as file:
        lines = enumerate(iter(lambda: file.readline(LONGEST_LINE), ""), 1)
        for number, line in ((number, line) for number, line in lines if line.strip()):
            if not dimensions and (header := _HEADER.fullmatch(line)):
                promised, dimensions = int(header[1]), int(header[2])
                _check_shape(path, promised, dimensions)
                continue
            fields = [field for field in line.rstrip("\r\n").replace("\t", " ").split(" ") if field]
            dimensions = dimensions or sum(1 for _ in itertools.takewhile(_is_number, reversed(fields[1:])))
            _check_shape(path, len(words) + 1, dimensions)
            try:
                values.extend(_vector(fields, dimensions))
            except ValueError:
                raise BadInput(f"{path.name}, line {number}: expected a word and {dimensions} numbers.") from None
            words.append(" ".join(fields[:-dimensions]))
            if len(words) == limit:
                break
    if promised not in (None, len(words)) and len(words) != limit:
        raise BadInput(f"{path.name} has {len(words):,} vectors, but its first line says {promised:,}.")
    _check_shape(path, len(words), dimensions)
    return keyed_vectors(words, np.frombuffer(values, dtype=np.float32).reshape(-1, dimensions))


def _vector(fields: list[str], dimensions: int) -> list[float]:
    """The last fields as numbers. A word may hold spaces, but a decimal at its end is one number too many."""
    word = fields[:-dimensions]
    if not word or (len(word) > 1 and "." in word[-1] and _is_number(word[-1])):
        raise ValueError(fields)
    return list(map(float, fields[-dimensions:]))


def _is_number(field: str) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _read_fasttext(path: Path, head: bytes, limit: int | None) -> "KeyedVectors":
    """The model's vocabulary. Its vectors for pieces of words are left behind."""
    from gensim.models.fasttext import load_facebook_vectors
    from gensim.utils import open as open_unpacked

    unfit = BadInput(f"{path.name} is not a whole fastText model of word vectors; try its .vec file.")
    with tempfile.TemporaryDirectory() as folder:
        # gensim reads the matrix through the file's descriptor, past any decompression.
        if path.suffix.lower() in (".gz", ".bz2", ".xz"):
            with open_unpacked(str(path), "rb") as packed, Path(folder, "model.bin").open("wb") as plain:
                shutil.copyfileobj(packed, plain)
            path = Path(plain.name)
        try:
            settings = _FASTTEXT_SETTINGS.unpack_from(head, 8 if head.startswith(_FASTTEXT_MAGIC) else 0)
            dimensions, buckets, words = settings[0], settings[8], settings[14]
            # gensim never returns from a file that ends inside the vocabulary.
            if min(dimensions, words) < 1 or not 0 < 4 * dimensions * (words + buckets) < path.stat().st_size:
                raise unfit
            model = load_facebook_vectors(str(path))
        except (AssertionError, NotImplementedError, ValueError, struct.error) as error:
            raise unfit from error
    return keyed_vectors(model.index_to_key[:limit], model.vectors[:limit])
