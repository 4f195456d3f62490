"""An article as it is received, and the limits on it."""

import unicodedata
from pathlib import PurePosixPath
from typing import Literal

import msgspec

from indexer.errors import BadInput, TooLarge

MAX_TEXT_BYTES = 4 * 1024 * 1024
MAX_NAME_LENGTH = 512
MAX_URL_LENGTH = 4096
MAX_NAMES = 50_000
FRONT_PAGES = frozenset({"index", "_index", "readme"})
"""The names of files that stand for their folder."""

Format = Literal["text", "wikitext", "markdown", "html"]


class Dialect(msgspec.Struct, frozen=True, omit_defaults=True):
    """A wiki's own names for the namespaces that change what a link means. The English names always apply."""

    files: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()


class Article(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    text: str
    title: str = ""
    format: Format = "text"
    url: str = ""
    links: tuple[str, ...] = ()
    """Titles or ids of the pages that this one links to, besides those in its markup."""
    categories: tuple[str, ...] = ()
    namespace: str = ""
    """Empty for the main namespace."""
    language: str = ""
    """A code such as `it`, where the source states one."""
    edition: str = ""
    """The version or translation that the page belongs to, such as `v2`. Two editions never pair up."""
    revision: int | None = None
    """The writer's own counter or timestamp. A write with a lower one than the stored article's is ignored."""
    dialect: Dialect = Dialect()

    def __post_init__(self) -> None:
        if not self.id.strip():
            raise BadInput("The id is empty.")
        names = (self.id, self.title, self.namespace, self.language, self.edition, *self.categories)
        if max(map(len, names)) > MAX_NAME_LENGTH:
            raise TooLarge(f"An id, title, namespace or category is longer than {MAX_NAME_LENGTH} characters.")
        if len(self.url) > MAX_URL_LENGTH:
            raise TooLarge(f"The URL is longer than {MAX_URL_LENGTH:,} characters.")
        if len(self.links) + len(self.categories) > MAX_NAMES:
            raise TooLarge(f"The article has more than {MAX_NAMES:,} links and categories.")
        if "\0" in "".join((*names, self.url)):
            raise BadInput("An id, title, URL, namespace or category holds a NUL character.")
        if self.revision is not None and not 0 <= self.revision < 2**63:
            raise BadInput("The revision is not between 0 and 2^63 - 1.")
        if len(self.text) > MAX_TEXT_BYTES // 4 and len(self.text.encode(errors="replace")) > MAX_TEXT_BYTES:
            raise TooLarge(f"The text is larger than {MAX_TEXT_BYTES // 2**20} MB.")


def fold(title: str) -> str:
    """The form in which titles, aliases, links and categories are compared."""
    return " ".join(unicodedata.normalize("NFKC", title).replace("_", " ").casefold().split())


def is_storable(text: str) -> bool:
    """The database drivers raise on NUL and on half a surrogate pair."""
    return "\0" not in text and (text.isascii() or text.encode(errors="replace").decode() == text)


def without_suffix(path: str) -> str:
    """Where a site builder puts a file: `a/b.md` at `a/b`, and `a/index.md` at `a`."""
    file = PurePosixPath(path)
    return "/".join(file.parts[:-1] if file.stem.lower() in FRONT_PAGES else (*file.parts[:-1], file.stem))
