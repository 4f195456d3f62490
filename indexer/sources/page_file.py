"""One Markdown, MDX, HTML or text file: its text, and the title, categories and aliases that it states."""

import html
import logging
import re
import tomllib
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any

import pyromark
import yaml
from lxml import etree

from indexer.article import FRONT_PAGES, MAX_NAME_LENGTH, MAX_TEXT_BYTES, Format
from indexer.errors import BadInput
from indexer.sources.files import READ_ERRORS, explain, open_text
from indexer.text.front_matter import FRONT_MATTER

_log = logging.getLogger(__name__)

FORMAT_OF_SUFFIX: dict[str, Format] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "markdown",
    ".html": "html",
    ".htm": "html",
    ".txt": "text",
    ".wiki": "wikitext",
    ".mediawiki": "wikitext",
}

MAX_FRONT_MATTER = 64 * 1024
_TITLE_WITHIN = 16 * 1024
_HEADING = re.compile(r"^<h1\b[^>]*>(.*?)</h1>|\A<h[2-6]\b[^>]*>(.*?)</h[2-6]>", re.DOTALL | re.MULTILINE)
_REFRESH = re.compile(r"""\s*0\s*;\s*url\s*=\s*['"]?([^'"]+)""", re.IGNORECASE)


@dataclass(frozen=True)
class PageFile:
    text: str
    """All of the file, front matter included, so that line numbers stay true."""
    format: Format
    title: str
    categories: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    forwards_to: str = ""
    """The address that the file sends its reader on to, if that is all it does."""


def read_page_file(path: Path, id: str) -> PageFile:
    """A file of an unknown type counts as text. Raises `BadInput`, with a message that does not name the file."""
    text = _read(path)
    format = FORMAT_OF_SUFFIX.get(path.suffix.lower(), "text")
    fields, body = _front_matter(text, id)
    title, forwards_to = fields.get("title") if isinstance(fields.get("title"), str) else "", ""
    if format == "html":
        heading, forwards_to = _html_facts(body)
        title = title or heading
    elif format == "markdown":
        title = title or _markdown_heading(body)
    taxonomies = fields["taxonomies"] if isinstance(fields.get("taxonomies"), dict) else {}
    tags = (place.get(key) for place in (fields, taxonomies) for key in ("categories", "category", "tags"))
    return PageFile(
        text=text,
        format=format,
        title=_clean(title or "") or _title_from_name(id),
        categories=_names(*(value.split(",") if isinstance(value, str) else value for value in tags)),
        aliases=_names(*map(fields.get, ("aliases", "alias", "redirect_from"))),
        forwards_to=forwards_to,
    )


def _read(path: Path) -> str:
    try:
        with open_text(path) as file:
            # Room for the line ends that go, and enough for `Article` to refuse what is still too long.
            text = file.read(2 * MAX_TEXT_BYTES + 1)
    except UnicodeError:
        raise BadInput("The file is not in UTF-8.") from None
    except READ_ERRORS as error:
        raise BadInput(explain(error)) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _front_matter(text: str, id: str) -> tuple[dict[str, Any], str]:
    match = FRONT_MATTER.match(text, 0, MAX_FRONT_MATTER)
    if not match:
        return {}, text
    block = match["fields"]
    try:
        # The base loader builds only strings, lists and dicts, so `title: No` and `title: 1.10` stay as typed.
        fields = tomllib.loads(block) if match["fence"] == "+++" else yaml.load(block, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError):
        _log.warning("The front matter of %r is not valid YAML or TOML, so its title and tags are not used.", id)
        fields = None
    fields = {str(key).lower(): value for key, value in fields.items()} if isinstance(fields, dict) else {}
    return fields, text[match.end() :]


def _markdown_heading(body: str) -> str:
    """A top-level heading, or any that opens the page. A later, lower one names only its section."""
    options = pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    match = _HEADING.search(pyromark.html(body[:_TITLE_WITHIN], options=options))
    return html.unescape(re.sub(r"<[^<>]*>", "", match[1] or match[2] or "")) if match else ""


def _html_facts(text: str) -> tuple[str, str]:
    """The page's title, and the address that it forwards to."""
    page = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", no_network=True))
    if page is None:
        return "", ""
    refreshes = (meta for meta in page.iterfind("head/meta") if meta.get("http-equiv", "").lower() == "refresh")
    forward = next((_REFRESH.match(meta.get("content", "")) for meta in refreshes), None)
    # A site's banner is often an <h1> too, and <title> often carries the site's name.
    headings = sorted(islice(page.iter("h1"), 20), key=_distance_from_content)
    heading = "".join(headings[0].itertext()) if headings and _distance_from_content(headings[0]) < 2 else ""
    title = heading.strip().rstrip("¶\uf0c1\u200b") or page.findtext("head/title", "")
    return title, forward[1].strip() if forward else ""


def _distance_from_content(heading: Any) -> int:
    around = {name for element in heading.iterancestors() for name in (element.tag, element.get("role"))}
    return 0 if around & {"main", "article"} else 2 if around & {"header", "nav", "aside", "banner"} else 1


def _clean(name: str) -> str:
    """YAML's escapes can spell characters that no store accepts."""
    return " ".join(name.replace("\0", " ").encode(errors="replace").decode().split())[:MAX_NAME_LENGTH]


def _title_from_name(id: str) -> str:
    path = PurePosixPath(id)
    name = path.parent.name if path.stem.lower() in FRONT_PAGES and path.parent.name else path.stem
    return " ".join(re.split(r"[-_\s]+", name)).strip() or name


def _names(*values: object) -> tuple[str, ...]:
    names = (name for value in values for name in (value if isinstance(value, list) else [value]))
    return tuple(dict.fromkeys(filter(None, (_clean(name) for name in names if isinstance(name, str)))))
