"""The markup behind an article's sentences, so that what is carried over keeps its links and references."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from indexer.article import Article
from indexer.text.parse import parse
from searchapi.escaping import markdown_text, wikitext_text
from searchapi.triage.sentences import sentence_key

MarkUp = Callable[[str], str]
"""Takes a sentence's clean text."""

_SEARCHED, _SEARCHED_PIECES = 500_000, 4000
"""How much of the source is looked through. The longest real pages have about half as much."""
_MOST_PIECES = 4
"""That make one sentence, since a piece also ends after an abbreviation."""
_ESCAPES: dict[str, MarkUp] = {"wikitext": wikitext_text, "markdown": markdown_text}
_TOKEN = re.compile(
    r"""(?P<gap>\n[ \t]*\n\s*)
    | (?P<line>\n(?=[ \t]*(?:[*#:;|!=>]|[-+]\ |\d+[.)]\ )))
    | (?P<space>\s)
    | (?P<mark><ref\b[^<>]*/>|["'”’)*_])
    | (?P<open>\{\{|\[|<ref\b[^<>]*>|<!--)
    | (?P<close>\}\}|\]|</ref\s*>|-->)
    | (?P<stop>[.!?])
    | (?P<full_stop>[。！？])
    | `[^`\n]+` | \w+ | .""",
    re.VERBOSE,
)
_BETWEEN_ITEMS = re.compile(r"^([*#:;-].*)\n\n(?=[*#:;-])", re.MULTILINE)
_OWN_LINE = re.compile(r"[ \t]*(?:[*#:;=]|\{\{.*\}\}\s*$)")


def marking_up(source: Article, target: Article, sentences: Collection[str]) -> MarkUp:
    """Gives each of the source's `sentences` as it can be pasted into the target."""
    if not (escape := _ESCAPES.get(target.format)):
        return str
    found = _find(source, set(map(sentence_key, sentences))) if source.format == target.format else {}
    return lambda sentence: found.get(sentence_key(sentence)) or escape(sentence)


def join_paragraphs(paragraphs: Iterable[str]) -> str:
    """With a blank line between them, except between the items of a list."""
    return _BETWEEN_ITEMS.sub(r"\1\n", "\n\n".join(paragraphs))


def _find(article: Article, keys: set[str]) -> dict[str, str]:
    """A stretch of markup counts only if, read by itself, it gives the very sentence."""
    pieces = list(islice(_pieces(article.text[:_SEARCHED], article.format == "wikitext"), _SEARCHED_PIECES))
    found, start = dict[str, str](), 0
    while start < len(pieces):
        stop = start + 1
        for end in range(stop, min(start + _MOST_PIECES, len(pieces)) + 1):
            markup = "".join(pieces[start:end]).strip()
            key = sentence_key(parse(replace(article, text=markup, links=(), categories=())).text)
            is_whole = not markup.startswith(("|", "!", "{|")) and not any(
                markup.count(fence) % 2 for fence in ("''", "```")
            )
            if key in keys and is_whole:
                found.setdefault(key, markup)
                stop = end
            if key in keys or not key or pieces[end - 1].endswith("\n"):
                break
        start = stop
    return found


def _pieces(text: str, is_wikitext: bool) -> Iterator[str]:
    """The text cut where a sentence may end: after its stop and any references, but never inside a link or template."""
    start = depth = line = 0
    has_ended = False
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind in ("open", "close"):
            depth = max(0, depth + (1 if kind == "open" else -1))
        elif kind == "gap" or (not depth and kind != "mark"):
            is_line_end = token[0] == "\n" and is_wikitext and _OWN_LINE.match(text, line, token.start())
            if kind in ("gap", "line", "full_stop") or (kind == "space" and (has_ended or is_line_end)):
                yield text[start : token.end()]
                start, depth = token.end(), 0
            has_ended = kind == "stop"
            line = token.end() if "\n" in token[0] else line
    yield text[start:]
