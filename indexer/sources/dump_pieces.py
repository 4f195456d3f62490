"""Cuts a MediaWiki export into pieces that are parsed one by one, so that a malformed page spoils no other."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from indexer.sources.items import MAX_RECORD_BYTES

# An export escapes every `<` in a page's text, so outside CDATA these can only be its own tags.
_TAG = re.compile(rb"<(?:(/?(?:page|revision|upload|siteinfo|mediawiki))(?:\s[^<>]{0,2000}+)?>|(!\[CDATA\[))")
_LONGEST_TAG = 2048
_TIMESTAMP = re.compile(rb"<timestamp>([^<]{0,40})<")


@dataclass(slots=True)
class Buffer:
    """Bytes that stop being kept once there are too many."""

    parts: list[bytes] = field(default_factory=list)
    size: int = 0

    def add(self, data: bytes) -> None:
        self.size += len(data)
        if not self.overflowed:
            self.parts.append(data)

    @property
    def overflowed(self) -> bool:
        return self.size > MAX_RECORD_BYTES

    def __bytes__(self) -> bytes:
        return b"".join(self.parts)


@dataclass(slots=True)
class Piece:
    """A `mediawiki` start or end tag, or the content of a `siteinfo` or `page`, with only its newest revision."""

    name: bytes
    line: int
    head: Buffer = field(default_factory=Buffer)
    revision: Buffer = field(default_factory=Buffer)
    timestamp: bytes = b""
    whole: bool = True

    def offer(self, revision: Buffer) -> None:
        # Special:Export can list a history newest first.
        found = _TIMESTAMP.search(bytes(revision))
        timestamp = found[1] if found else self.timestamp
        if timestamp >= self.timestamp:
            self.revision, self.timestamp = revision, timestamp


def pieces(chunks: Iterable[bytes]) -> Iterator[Piece]:
    """A page that the file ends in is not yielded. One with unpaired tags is, with `whole` false."""
    piece: Piece | None = None
    inner: Buffer | None = None
    line = 1
    for before, name, tag in _tokens(chunks):
        line += before.count(b"\n")
        if piece:
            (inner or piece.head).add(before)
        if name in (b"page", b"siteinfo", b"mediawiki", b"/mediawiki"):
            if piece:
                piece.whole = False
                yield piece
            piece, inner = Piece(name, line), None
            if name.endswith(b"mediawiki"):
                piece.head.add(tag)
                yield piece
                piece = None
        elif name in (b"/page", b"/siteinfo"):
            piece = piece or Piece(name[1:], line, whole=False)
            piece.whole &= inner is None
            yield piece
            piece = inner = None
        elif name and piece:
            opens = not name.startswith(b"/")
            piece.whole &= opens == (inner is None)
            if name == b"/revision" and inner:
                piece.offer(inner)
            inner = Buffer() if opens else None
        line += tag.count(b"\n")


def _tokens(chunks: Iterable[bytes]) -> Iterator[tuple[bytes, bytes, bytes]]:
    """The bytes before each structural tag, its name and the tag. The last two are empty where a chunk ends."""
    data = closer = b""
    at = 0
    for chunk in chunks:
        data += chunk
        done = 0
        while True:
            if closer:
                end = data.find(closer, at)
                if end < 0:
                    break
                at, closer = end + len(closer), b""
            found = _TAG.search(data, at)
            if not found:
                break
            at = found.end()
            if found[2]:
                closer = b"]]>"
            else:
                yield data[done : found.start()], found[1], found[0]
                done = at
        # The chunk may end inside a tag.
        keep = max(at, len(data) - _LONGEST_TAG)
        yield data[done:keep], b"", b""
        data, at = data[keep:], 0
