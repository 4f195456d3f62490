"""A MediaWiki XML export."""

import html
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lxml import etree

from indexer.article import MAX_NAME_LENGTH, MAX_TEXT_BYTES, Article
from indexer.errors import BadInput, TooLarge
from indexer.sources.dump_pieces import Piece, pieces
from indexer.sources.dump_site import Site
from indexer.sources.files import READ_ERRORS, explain, open_binary, source_name, utf8_chunks
from indexer.sources.items import Alias, Item, Problem

_LANGUAGE = re.compile(rb"""xml:lang=["']([A-Za-z-]{1,35})["']""")
_TITLE = re.compile(rb"<title>([^<]{1,300})</title>")
_NAMESPACE = re.compile(rb"<ns>([0-9]{1,9})</ns>")
_LINK = re.compile(r"\[\[:?([^\[\]|]*+)")
# Exports from before MediaWiki 1.16, and those that scripts write, do not mark redirects.
_REDIRECT = re.compile(
    r"\s*+[#＃](?:redirect(?:ion)?|rinvia|weiterleitung|redirecci[oó]n|redirecionamento|doorverwijzing|patrz|転送|リダイレクト"
    r"|重定向|перенаправление|пренасочване|виж)[\s:]*+\[\[",
    re.I,
)


class DumpSource:
    """Ids are page ids. `namespaces` are names or numbers; without them, those that hold content are read."""

    def __init__(self, path: Path | str, namespaces: Sequence[int | str] | None = None) -> None:
        self.path = Path(path)
        self.namespaces = namespaces
        self._last_site = Site()

    @property
    def name(self) -> str:
        return source_name(self.path)

    def leaves_out(self, title: str) -> bool:
        return self._last_site.namespace_of(title) not in self._last_site.choose(self.namespaces)

    def read(self) -> Iterator[Item]:
        site = Site()
        chosen: set[int] | None = None
        piece = last_page = fault = None
        with open_binary(self.path) as file:
            try:
                for piece in pieces(utf8_chunks(file)):
                    if piece.name == b"mediawiki":
                        language = _LANGUAGE.search(bytes(piece.head))
                        site, chosen = Site(language[1].decode() if language else ""), None
                    elif piece.name == b"siteinfo":
                        site, chosen = self._site(piece, site.language), None
                    elif piece.name == b"page":
                        chosen, last_page = chosen or site.choose(self.namespaces), piece
                        try:
                            item: Item | None = _item(piece, site, chosen)
                        except BadInput as error:
                            item = Problem(self._place(piece), str(error))
                        if item:
                            yield item
            except READ_ERRORS as error:
                fault = explain(error)
        self._last_site = site
        if piece is None:
            raise BadInput(f"Cannot read {self.path}: {fault or 'It is not a MediaWiki XML export.'}")
        if fault or piece.name != b"/mediawiki":
            cause = (fault or "The file is cut off.").removesuffix(".")
            if last_page:
                yield Problem(self._place(last_page), f"{cause} after this page, and was read up to there.")
            else:
                yield Problem(str(self.path), f"{cause} before its first page.")

    def _place(self, piece: Piece) -> str:
        title = _TITLE.search(bytes(piece.head))
        place = f"{self.path}, line {piece.line}"
        return f"{place} ({html.unescape(title[1].decode(errors='replace'))})" if title else place

    def _site(self, piece: Piece, language: str) -> Site:
        try:
            info = _element(piece)
        except BadInput as error:
            raise BadInput(f"Cannot read the siteinfo of {self.path}: {error}") from error
        site = Site(language, info.findtext("base", "").strip())
        for namespace in info.iter("namespace"):
            if re.fullmatch("[0-9]{1,9}", number := namespace.get("key", "")):
                site.namespaces[int(number)] = (namespace.text or "").strip()
        return site


def _element(piece: Piece) -> Any:
    """The piece is parsed without the file's DOCTYPE, so no entity can be declared, expanded or fetched."""
    if piece.head.overflowed or piece.revision.overflowed:
        raise TooLarge(f"The text is larger than {MAX_TEXT_BYTES // 2**20} MB.")
    if not piece.whole:
        raise BadInput("The XML is malformed: a start or end tag is missing.")
    xml = b"".join((b"<page>", *piece.head.parts, b"<revision>", *piece.revision.parts, b"</revision></page>"))
    try:
        return etree.fromstring(xml, etree.XMLParser(huge_tree=True, resolve_entities=False, remove_comments=True))
    except etree.XMLSyntaxError as error:
        # The parser counts lines from the start of the piece, which would mislead.
        cause = re.sub(r",? line \d+(?:, column \d+)?", "", error.msg).strip().rstrip(".")
        raise BadInput(f"The XML is malformed: {cause[:200]}.") from error


def _item(piece: Piece, site: Site, chosen: set[int]) -> Article | Alias | None:
    stated = _NAMESPACE.search(bytes(piece.head))
    if stated and int(stated[1]) not in chosen:
        return None
    page = _element(piece)
    title = page.findtext("title", "").strip()
    if not title:
        raise BadInput("The page has no title.")
    namespace = int(stated[1]) if stated else site.namespace_of(title)
    if namespace not in chosen or (page.findtext("revision/model") or "wikitext").strip() != "wikitext":
        return None
    id = page.findtext("id", "").strip() or title
    text = page.findtext("revision/text", "")
    if target := _redirect_target(page.find("redirect"), text):
        if max(map(len, (id, title, target))) > MAX_NAME_LENGTH:
            raise TooLarge(f"The redirect's id, title or target is longer than {MAX_NAME_LENGTH} characters.")
        return Alias(id, title, target)
    _require_text(page.find("revision/text"))
    return Article(
        id=id,
        text=text,
        title=title,
        format="wikitext",
        url=site.url(title),
        namespace=site.namespaces.get(namespace, str(namespace)),
        language=site.language,
        dialect=site.dialect,
    )


def _redirect_target(redirect: Any, text: str) -> str:
    if redirect is None and not _REDIRECT.match(text):
        return ""
    target: str = "" if redirect is None else redirect.get("title", "")
    if not target and (link := _LINK.search(text)):
        target = link[1]
    return target.partition("#")[0].replace("_", " ").strip()


def _require_text(text: Any) -> None:
    """A page whose text was left out must not pass for an empty one."""
    if text is not None and len(text):
        raise BadInput("The XML is malformed: the page's text holds tags that are not escaped.")
    if text is None or (not text.text and (text.get("bytes", "0") != "0" or text.get("deleted"))):
        raise BadInput("The dump leaves out this page's text, as stub dumps do: use a pages-articles dump.")
