"""Reads an HTML page's own content, without the site around it.

The parser's events are used and no tree is built: HTML5 tree builders take quadratic time on unclosed tags.
"""

# ruff: noqa: SIM905
from collections.abc import Mapping

from lxml import etree

from indexer.article import Article, fold
from indexer.text.banner import BANNER_NAMES, Banner
from indexer.text.document import Document, Section
from indexer.text.hrefs import is_outside, link_target
from indexer.text.plain import clean_lines

# The commonest elements only end a line, which a character does at a fraction of the cost.
_PLAIN_BLOCKS = ("p", "li", "ul", "ol", "blockquote")
_LINE_BREAK = "\u2029"

_CHUNK = 2048
_DEEPEST = 256

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    "address article aside blockquote br caption dd details div dl dt fieldset figcaption figure footer form header hr "
    "li main ol p pre section summary table tr ul".split()
)
_CELLS = frozenset(("td", "th"))
_UNSEEN = frozenset(
    "annotation button canvas dialog iframe nav noscript rp rt script select style svg template title".split()
)
# Inside the content these hold the page's title, notes and tips.
_AROUND_CONTENT = frozenset(("header", "footer", "aside"))
_LANDMARKS = _AROUND_CONTENT | {"main", "article"}
_CLUTTER_ROLES = frozenset(("navigation", "banner", "contentinfo", "search", "dialog"))
_CLUTTER_NAMES = frozenset(
    """ombox tmbox cmbox navbox vertical-navbox noprint hatnote dablink rellink mw-editsection
    mw-jump-link mw-cite-backlink mw-indicators printfooter siteSub contentSub jump-to-nav mw-navigation
    toc breadcrumb breadcrumbs navbar headerlink hash-link sr-only visually-hidden skip-link
    cookie-banner pagination linenos theme-doc-footer md-source-file""".split()
)
_NAMES_AROUND_CONTENT = frozenset(
    ("sidebar", "sphinxsidebar", "nav", "navigation", "menu", "header", "footer", "site-header", "site-footer")
)
_DISAMBIGUATION_NAMES = frozenset(("disambigbox", "disambig", "dmbox-disambig"))


def parse_html(html: str, article: Article, whole_page: bool = True) -> Document:
    """With `whole_page` false the HTML is all content, and no site is looked for around it."""
    reader = _Reader(article, whole_page)
    for tag in _PLAIN_BLOCKS:
        if f"<{tag} " not in html and f"<{tag}\n" not in html:
            html = html.replace(f"<{tag}>", _LINE_BREAK).replace(f"</{tag}>", _LINE_BREAK)
    data = html.removeprefix("\ufeff").replace("\0", "").encode(errors="replace")
    parser = None
    for start in range(0, len(data), _CHUNK):
        parser = parser or etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True, no_network=True)
        chunk = data[start : start + _CHUNK]
        # libxml2 searches all open elements for each end tag, so it starts afresh when too many are left open.
        if reader.depth > _DEEPEST and (cut := chunk.rfind(b">") + 1):
            parser.feed(chunk[:cut])
            reader.stay_in_main()
            parser.close()
            chunk = b"<span>" + chunk[cut:]
        parser.feed(chunk)
    if parser:
        parser.close()
    return reader.finish()


class _Reader:
    """The parser's target. Elements that change how text is read are remembered by their depth, or 0 outside them."""

    def __init__(self, article: Article, whole_page: bool) -> None:
        self.article = article
        self.whole_page = whole_page
        self.document = Document([Section("", "")])
        self.parts: list[str] = []
        self.asides: list[str] = []
        self.hrefs: dict[str, str] = {}
        self.depth = 0
        self.dropped = self.heading = self.code = self.row = self.infobox = self.main = self.story = 0
        self.seen_main = False
        self.banner: Banner | None = None

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if self.dropped:
            if self.banner and tag == "a" and not is_outside(href := attributes.get("href", ""), self.article):
                self.banner.open_link(link_target(href, self.article))
            return
        if tag == "a" and len(attributes) == 1 and (href := attributes.get("href", "")):
            self._link(href.strip())
        elif tag in _UNSEEN or ((attributes or tag in _LANDMARKS) and self._is_clutter(tag, attributes)):
            self.dropped = self.depth
        elif tag in _BLOCKS:
            self._break()
            if tag == "pre":
                self.code = self.code or self.depth
            elif tag == "tr":
                self.row = self.row or self.depth
        elif tag == "a":
            if href := attributes.get("href", ""):
                self._link(href.strip())
        elif tag in _CELLS:
            self.data(" ")
        elif tag in _HEADINGS and not (self.heading or self.infobox or self._after_main()):
            self._close_section()
            self.heading = self.depth

    def end(self, tag: str) -> None:
        depth = self.depth
        self.depth -= 1
        if self.dropped:
            if self.banner and tag == "a":
                self.banner.close_link()
            if depth == self.dropped:
                if self.banner and not self._after_main():
                    self.document.merge_tags += self.banner.merge_tags()
                self.dropped, self.banner = 0, None
            return
        if depth == self.heading:
            self.heading = 0
            self._open_section(_HEADINGS.get(tag, 2))
        elif tag in _BLOCKS:
            if depth == self.code:
                self.code = 0
            elif depth == self.row:
                self.row = 0
            self._break()
        if depth == self.infobox:
            self.infobox = 0
        if depth == self.story:
            self.story = 0
        if depth == self.main:
            self.main = 0

    def data(self, text: str) -> None:
        if self.banner:
            self.banner.add(text)
        elif not self.dropped and (self.main or not self.seen_main):
            if not self.code:
                text = text.replace("\n", " ")
            if _LINE_BREAK in text:
                text = text.replace(_LINE_BREAK, " " if self.row or self.heading else "\n")
            (self.asides if self.infobox else self.parts).append(text)

    def close(self) -> None:
        self.depth = self.dropped = self.heading = self.code = self.row = self.infobox = self.story = 0
        self.banner = None

    def stay_in_main(self) -> None:
        """Keeps the content open when the parser closes every element to start afresh."""
        if self.main:
            self.main = -1

    def finish(self) -> Document:
        self._close_section()
        return self.document

    def _break(self) -> None:
        (self.asides if self.infobox else self.parts).append(" " if self.row or self.heading else "\n")

    def _after_main(self) -> bool:
        return self.seen_main and not self.main

    def _is_clutter(self, tag: str, attributes: Mapping[str, str]) -> bool:
        """Also notes the landmarks that the element opens."""
        if tag in ("html", "body"):
            return False
        names = attributes.get("class", "").split()
        # On other elements an id is usually an anchor made from a heading's words.
        if tag in ("div", "table", "ul") and "section" not in names:
            names.append(attributes.get("id", ""))
        role = attributes.get("role")
        if not _DISAMBIGUATION_NAMES.isdisjoint(names):
            self.document.disambiguation = True
            return True
        if not BANNER_NAMES.isdisjoint(names):
            self.banner = Banner()
            return True
        if role in _CLUTTER_ROLES or not _CLUTTER_NAMES.isdisjoint(names) or (tag == "sup" and "reference" in names):
            return True
        if "infobox" in names:
            self.infobox = self.infobox or self.depth
        if not self.whole_page:
            return False
        if "mw-content-text" in names:
            # A skin's `main` holds the page's tabs and tools as well.
            self.seen_main, self.main = False, 0
            self._open_main()
        elif tag == "main" or role == "main" or "main-content" in names:
            self._open_main()
        elif tag == "article":
            self.story = self.story or self.depth
        elif not (self.main or self.story or self.row or self.code):
            return tag in _AROUND_CONTENT or (tag in ("div", "ul") and not _NAMES_AROUND_CONTENT.isdisjoint(names))
        return False

    def _open_main(self) -> None:
        if not self.seen_main:
            self.document = Document([Section("", "")])
            self.parts, self.asides, self.heading = [], [], 0
        self.seen_main = True
        self.main = self.main or self.depth

    def _link(self, href: str) -> None:
        if is_outside(href, self.article):
            if not self._after_main():
                self.document.sections[-1].references.append(href)
            return
        if href not in self.hrefs:
            self.hrefs[href] = link_target(href, self.article)
        target = self.hrefs[href]
        prefix, colon, name = target.partition(":")
        if colon and (prefix == "Category" or prefix in self.article.dialect.categories):
            self.document.categories.append(name)
        elif target != self.article.id and not self._after_main():
            self.document.links.append(target)

    def _close_section(self) -> None:
        if self.parts or self.asides:
            section = self.document.sections[-1]
            section.text = clean_lines("".join((*self.parts, "\n", *self.asides)))
            if section.references:
                section.references = list(dict.fromkeys(section.references))
            self.parts, self.asides = [], []

    def _open_section(self, level: int) -> None:
        heading = " ".join("".join(self.parts).replace("\u200b", "").split())
        self.parts = []
        sections = self.document.sections
        if level == 1 and len(sections) == 1 and not sections[0].text and heading:
            # The page's own title heads the lead, not a section.
            if fold(heading) != fold(self.article.title):
                self.parts = [heading, "\n"]
        else:
            sections.append(Section(heading, "", level))
