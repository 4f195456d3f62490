"""Keeps users' text as text when it is written into a spreadsheet, wikitext, Markdown or a terminal."""

import re
from urllib.parse import quote

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SIGNED_NUMBER = re.compile(r"[+-][0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")
# The full-width signs start a formula in East Asian editions of Excel.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")

_WIKITEXT = re.compile(
    r"""[\[\]{}<>|=]
    | &(?=\#?\w+;)
    | '(?=') | (?<=')' | ^' | '$        # a quote at either end could join the caller's own
    | ~(?=~) | (?<=~)~ | _(?=_) | (?<=_)_ | !(?=!) | (?<=!)!
    | ^[*\#:;!+-]
    | (?<=[A-Za-z]):(?=\S)              # bare URLs
    | (?<=ISBN)\ | (?<=PMID)\ | (?<=RFC)\ """,
    re.VERBOSE,
)
# MediaWiki decodes entities and percent escapes in a link before it looks for the page, and expands tildes on saving.
_NOT_A_TITLE = re.compile(r"[\[\]{}<>|#\ufffd]|~~~|%[0-9A-Fa-f]{2}|&#?\w+;|^[\s:_]*$|(^|/)\.\.?(/|$)")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&$!{}]|^[-+=:]|(?<=\d)[.)](?= |$)|:(?=//)|(?<=www)\.|@")
# Site generators expand `{{` and `{%` before Markdown sees a backslash, and not every dialect knows these escapes.
_MARKDOWN_ENTITIES = frozenset("<>&{}~$=:@")


def terminal_text(text: str) -> str:
    """One line in which escape sequences and bidi overrides are spelt out instead of obeyed."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], re.sub(r"\r\n|[\t\n]", " ", text))


def csv_cell(value: object) -> str:
    """A cell that no spreadsheet runs as a formula. Quoting is left to the `csv` module."""
    text = "" if value is None else str(value)
    risky = text.startswith(("\t", "\r", "\n")) or text.replace("\0", "").lstrip().startswith(_FORMULA_SIGNS)
    return f"'{text}" if risky and not _SIGNED_NUMBER.fullmatch(text) else text


def one_line(text: str) -> str:
    """The text without line breaks, control characters and bidi overrides."""
    return _CONTROLS.sub("\ufffd", " ".join(text.split()))


def wikitext_text(text: str) -> str:
    """Wikitext that shows as `text`, on one line. It is also safe in a heading, table cell or template argument."""
    return _WIKITEXT.sub(lambda found: _entity(found[0]), one_line(text))


def is_wiki_title(title: str) -> bool:
    """Whether a link can name this page. Titles from other sources than MediaWiki may hold anything."""
    return not _NOT_A_TITLE.search(one_line(title))


def wikitext_target(title: str, section: str = "") -> str:
    """What stands between the brackets of a link to the page, or in a template argument that names it."""
    page = one_line(title).replace("''", "&#39;&#39;") if is_wiki_title(title) else wikitext_text(title)
    return f"{page}#{wikitext_text(section)}" if section else page


def wikitext_link(title: str, section: str = "") -> str:
    """A link to the page, or the title as plain text if no page can have it."""
    if not is_wiki_title(title):
        return wikitext_text(title)
    # Without a leading colon, `Category:X` files the page, `File:X` embeds a picture and `/X` is a subpage.
    colon = ":" if ":" in title or title.lstrip().startswith("/") else ""
    return f"[[{colon}{wikitext_target(title, section).lstrip(': ')}]]"


def wikitext_argument(name: str, title: str, section: str = "") -> str:
    """A template's `|name=title`. The first position, `1`, is named only if the title holds an equals sign."""
    value = wikitext_target(title, section)
    return f"|{value}" if name == "1" and "=" not in value else f"|{name}={value}"


def wikitext_cell(value: object) -> str:
    """A table cell on a line of its own."""
    return f"| {wikitext_text('' if value is None else str(value))}"


def markdown_text(text: str) -> str:
    """Markdown that shows as `text`, on one line. It is also safe in a heading, table cell or link label."""
    return _MARKDOWN.sub(
        lambda found: _entity(found[0]) if found[0] in _MARKDOWN_ENTITIES else f"\\{found[0]}", one_line(text)
    )


def markdown_link(label: str, url: str) -> str:
    """A link, or the label alone unless the URL is a web address or a path."""
    scheme = re.match(r"([^/?#]*):", url)
    if not url or (scheme and scheme[1].lower() not in ("http", "https")):
        return markdown_text(label)
    address = quote(url, safe="/:?#@&=+,;%", errors="replace").replace("&", "&amp;")
    return f"[{markdown_text(label)}]({address})"


def _entity(character: str) -> str:
    return f"&#{ord(character)};"
