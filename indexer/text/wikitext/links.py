"""Links, categories, files and references."""

import html
import re

from indexer.article import Article
from indexer.text.document import Document
from indexer.text.wikitext import marks
from indexer.text.wikitext.names import MEDIA_SUFFIX
from indexer.text.wikitext.tags import Stash, strip_html
from indexer.text.wikitext.templates import arguments

_URL = r"[^\s<>\[\]{}|\"\x01-\x07]++"
_OUTSIDE_LINK = re.compile(rf"\[((?:https?:|ftp:)?//{_URL}) ?((?:[^\[\]\n]++|\[\[[^\[\]]*+\]\])*+)\]")
_BARE_URL = re.compile(rf"https?://{_URL}")
_LINK = re.compile(r"\[\[([^\[\]|\n]*+)(?:\|([^\[\]]*+(?:(?:\[(?!\[)|\](?!\]))[^\[\]]*+)*+))?\]\]")
_OTHER_LANGUAGE = re.compile(r"\[\[(?:[a-z]{2,3}(?:-[a-z]+){0,2}|simple):[^\[\]|\n]*+\]\](?=[ \t]*+(?:\n|\Z|\[\[))")
_OTHER_WIKI = re.compile(r"[a-z]{1,2}|wikt|wiktionary|wikipedia|wikisource|wikiquote|commons|meta|doi|media|special")
_MEDIA_FILE = re.compile(rf"{MEDIA_SUFFIX}\s*$", re.I)
_IMAGE_OPTION = re.compile(
    r"thumb(?:nail)?|frame(?:d|less)?|border|left|right|cent(?:er|re)|none|top|middle|bottom|baseline|upright[ \d.]*"
    r"|[\dx ]+px|\w+ ?=.*|mini(?:atura?)?|destra|sinistra|centro|links|rechts|vignette|мини|サムネイル|[左右]",
    re.I | re.S,
)
_QUOTES = re.compile(r"''+")
_TEMPLATE_NOISE = re.compile(r"\{\{[^{}|]*+|\|[^|=\[\]]{1,30}=|\[\[(?:[^\[\]|]*+\|)?|[\[\]{}|]")
_LONGEST_REFERENCE = 500
_DEEPEST = 3


def stash_outside_links(text: str, stash: Stash) -> str:
    if "//" not in text:
        return text
    text = _OUTSIDE_LINK.sub(lambda found: found[2] + stash.reference(found[1]), text)
    return _BARE_URL.sub(lambda found: stash.reference(found[0].rstrip(".,;:")), text)


def reference_text(markup: str) -> str:
    """A reference's URL if it has one, and else its words."""
    if url := _BARE_URL.search(markup):
        return url[0].replace("&amp;", "&")
    markup = markup.strip()[:_LONGEST_REFERENCE]
    if markup.startswith("{{"):
        values, named = arguments(markup.partition("}}")[0])
        markup = named.get("title") or named.get("titolo") or " ".join(values or named.values())
    text = _TEMPLATE_NOISE.sub("", strip_html(marks.LITERALS.sub("", marks.REFERENCES.sub("", markup))))
    return " ".join(html.unescape(marks.ANY.sub(" ", _QUOTES.sub("", text))).split())


class Links:
    """Replaces links with their labels, and notes their targets and the categories in `document`."""

    def __init__(self, article: Article, document: Document) -> None:
        self.document = document
        self.files = {"file", "image", *map(str.lower, article.dialect.files)}
        self.categories = {"category", *map(str.lower, article.dialect.categories)}

    def replace(self, text: str) -> str:
        text = _OTHER_LANGUAGE.sub("", text)
        targets: list[str] = []
        # A caption holds links of its own, so the inner ones go first.
        for _ in range(_DEEPEST):
            parts = _LINK.split(text)
            if len(parts) == 1:
                break
            found = parts[1::3]
            targets += [target for target in found if ":" not in target]
            parts[2::3] = [
                self._prefixed(target, label, targets) if ":" in target else label or target
                for target, label in zip(found, parts[2::3], strict=True)
            ]
            del parts[1::3]
            text = "".join(parts)
        self.document.links += map(_title, dict.fromkeys(targets))
        return text.replace("[[", "").replace("]]", "")

    def _prefixed(self, target: str, label: str | None, targets: list[str]) -> str:
        prefix, _, name = target.partition(":")
        namespace = prefix.replace("_", " ").strip().lower()
        if namespace in self.categories:
            self.document.categories.append(_title(name))
            return ""
        # Dumps do not list a namespace's older names, such as Immagine, but the file's name gives it away.
        if namespace in self.files or (namespace not in ("", "media") and _MEDIA_FILE.search(name[-20:])):
            captions = [part for part in (label or "").split("|") if not _IMAGE_OPTION.fullmatch(part.strip())]
            return marks.aside(captions[-1]) if captions else ""
        target = target.strip().removeprefix(":")
        prefix, colon, _ = target.partition(":")
        if not (colon and _OTHER_WIKI.fullmatch(prefix if len(prefix) < 3 else prefix.lower())):
            targets.append(target)
        return label or target


def _title(target: str) -> str:
    if "&" in target:
        target = html.unescape(target[:_LONGEST_REFERENCE])
    title = target.partition("#")[0].replace("_", " ").strip()
    return title if title.isprintable() else "" if marks.ANY.search(title) else " ".join(title.split())
