"""Says which article a link in Markdown or HTML points to."""

import posixpath
import re
from functools import lru_cache
from urllib.parse import unquote, unquote_plus

from indexer.article import MAX_URL_LENGTH, Article

_ORIGIN = re.compile(r"(?:https?:|ftp:)?//([^/?#]*)", re.I)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.I)
_WIKI_PATH = re.compile(r"/(?:wiki|title|(?:\w+/)?index\.php)/([^?]*)")
_WIKI_QUERY = re.compile(r"[^?]*index\.php\?(?:[^&]*+&)*?title=([^&]*)")
_ASSET = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|pdf|zip|gz|mp[34]|ogg|webm)$", re.I)
_SIBLING = re.compile(r"[\w-]{1,200}+(?:\.(?:mdx?|html))?")
_NO_ARTICLE = ("Special:", "File:", "Image:", "Talk:", "Template:", "User:")


def is_outside(href: str, article: Article) -> bool:
    origin = _ORIGIN.match(href)
    if not origin:
        return False
    home = _ORIGIN.match(article.url or article.id)
    return not home or home[1].lower() != origin[1].lower()


def link_target(href: str, article: Article) -> str:
    """The title or id that a link within the site names, or "" if it names no other article."""
    if _SIBLING.fullmatch(href):
        return _folder(article.id) + href
    href = href.partition("#")[0]
    if len(href) > MAX_URL_LENGTH:
        return ""
    if origin := _ORIGIN.match(href):
        href = href[origin.end() :]
    elif _SCHEME.match(href):
        return ""
    if wiki := _WIKI_PATH.match(href):
        return _title(unquote(wiki[1]))
    if wiki := _WIKI_QUERY.match(href):
        return _title(unquote_plus(wiki[1]))
    path = unquote(href.partition("?")[0])
    if not path or _ASSET.search(path):
        return ""
    return _resolve(path, article.id)


@lru_cache(maxsize=1)
def _folder(id: str) -> str:
    """Most links of a long list are to pages beside it, so their folder is worked out once."""
    return _resolve("page", id).removesuffix("page")


def _resolve(path: str, id: str) -> str:
    # An id may be a URL, whose site is then part of every other id too.
    site = found[0] if (found := _ORIGIN.match(id)) else ""
    own = id[len(site) :]
    path = posixpath.normpath(posixpath.join("/", posixpath.dirname(own), path))
    return site + path if site or own.startswith("/") else path.lstrip("/")


def _title(name: str) -> str:
    return "" if name.startswith(_NO_ARTICLE) else name.replace("_", " ").strip()
