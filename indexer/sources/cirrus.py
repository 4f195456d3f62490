"""Pages as MediaWiki's CirrusSearch extension stores them, in its index and in its dumps."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from indexer.article import Article, Dialect, fold
from indexer.errors import BadInput
from indexer.sources.items import Alias

_PREFIXED_LINK = re.compile(r"\[\[([^\[\]|:\n]{1,40}):([^\[\]|\n]{1,255})[|\]]")
_MEDIA = (".gif", ".jpeg", ".jpg", ".ogg", ".pdf", ".png", ".svg", ".tif", ".tiff", ".webm", ".webp")


class _Redirect(msgspec.Struct):
    title: str
    namespace: int = 0


class _Page(msgspec.Struct):
    title: str
    text: str | None = None
    source_text: str | None = None
    content_model: str | None = None
    namespace: int = 0
    namespace_text: str | None = None
    language: str | None = None
    category: list[str] | None = None
    outgoing_link: list[str] | None = None
    redirect: list[_Redirect] | None = None

    @property
    def prefix(self) -> str:
        return (self.namespace_text or str(self.namespace)).replace("_", " ") if self.namespace else ""

    def full_title(self, title: str) -> str:
        return f"{self.prefix}:{title}" if self.prefix else title


CIRRUS_FIELDS = _Page.__struct_fields__
"""The fields of a document that are read."""


def cirrus_article(id: str | int, document: Mapping[str, Any]) -> Article:
    """Raises `BadInput` for a document that is no page."""
    page = _page(document)
    # The markup has the sections and merge tags that the rendered text has lost.
    markup = page.source_text if page.content_model in (None, "wikitext") else None
    text = markup or page.text
    if text is None and page.source_text is None:
        raise BadInput("The CirrusSearch document has neither `text` nor `source_text`.")
    categories = tuple(page.category or ())
    return Article(
        id=str(id),
        title=page.full_title(page.title),
        text=text or "",
        format="wikitext" if markup else "text",
        # Rendered links include every navigation box, so they only stand in for missing markup.
        links=() if markup else tuple(link.replace("_", " ") for link in page.outgoing_link or ()),
        categories=categories,
        namespace=page.prefix,
        language=page.language or "",
        dialect=_dialect(markup, categories) if markup else Dialect(),
    )


def cirrus_aliases(id: str | int, document: Mapping[str, Any]) -> list[Alias]:
    """The redirects to a page from its own namespace. CirrusSearch keeps no ids for them, so they get made-up ones."""
    page = _page(document)
    titles = dict.fromkeys(page.full_title(r.title) for r in page.redirect or () if r.namespace == page.namespace)
    return [Alias(f"{id}#{title}", title, page.full_title(page.title)) for title in titles]


def _page(document: Mapping[str, Any]) -> _Page:
    try:
        return msgspec.convert(document, _Page, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"This is not a CirrusSearch page: {error}.") from None


def _dialect(markup: str, categories: tuple[str, ...]) -> Dialect:
    """A document does not state the wiki's namespace names, but its own category and file links give them away."""
    known = set(map(fold, categories))
    links = [(prefix.strip(), name.strip()) for prefix, name in _PREFIXED_LINK.findall(markup)]
    file_words = {prefix for prefix, name in links if name.lower().endswith(_MEDIA)}
    category_words = {prefix for prefix, name in links if fold(name) in known}
    return Dialect(files=tuple(sorted(file_words)), categories=tuple(sorted(category_words)))
