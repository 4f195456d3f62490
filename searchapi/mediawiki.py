"""What a MediaWiki's own pages ask, by title: cards for RelatedArticles, and marks for Special:NewPages."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from indexer.errors import TooLarge
from indexer.index import Index
from indexer.stores import articles
from indexer.stores.articles import Entry
from searchapi.escaping import is_wiki_title, one_line
from searchapi.limits import MAX_RESULTS
from searchapi.merges.duplicates import Duplicate, duplicates
from searchapi.related import related
from searchapi.triage.sentences import split_sentences

MAX_TITLES = 50
"""As in MediaWiki's own API."""
_MAIN_NAMESPACE = 0
_DESCRIPTION_LENGTH = 200
# Some releases of the extension paste a description into their HTML unescaped, and others would show an entity as is.
_NO_TAGS = str.maketrans("<>", "‹›")


@dataclass(slots=True)
class Suggestion:
    title: str
    description: str | None
    """None if no article has the title."""


@dataclass(slots=True)
class Marked:
    title: str
    duplicate: Duplicate


def more_like(index: Index, title: str, namespaces: Collection[int], limit: int) -> list[Suggestion]:
    """Articles keep their namespace's name, not its number, so any number but 0 stands for the page's own."""
    if not (entry := _titled(index, title)):
        return []
    wanted = {"" if number == _MAIN_NAMESPACE else entry.namespace or None for number in namespaces}
    chosen: list[Entry] = []
    # Most wikis have articles in one namespace only, and then the short list is enough.
    for depth in (limit, MAX_RESULTS):
        ids = [each.id for each in related(index, entry, depth)]
        entries = articles.with_ids(index.catalog, ids)
        found = (entries[each] for each in ids if each in entries)
        chosen = [each for each in found if each.namespace in wanted and _can_show(each.title)][:limit]
        if len(chosen) == limit or len(ids) < depth:
            break
    return _suggestions(index, chosen)


def described(index: Index, titles: Sequence[str]) -> list[Suggestion]:
    """Pages that editors chose. One that is not indexed keeps its place, since the wiki may well have it."""
    _check_count(titles)
    pages = [_titled(index, title) or title.replace("_", " ").strip() for title in titles]
    return [each for each in _suggestions(index, list(dict.fromkeys(pages))) if _can_show(each.title)]


def likely_duplicates(index: Index, titles: Sequence[str]) -> list[Marked]:
    """The best duplicate of each page that has one. The title must be exact, or a namesake's mark would be shown."""
    _check_count(titles)
    return [
        Marked(title, duplicate)
        for title in dict.fromkeys(titles)
        if (entry := _titled(index, title)) and entry.title == title
        for duplicate in duplicates(index, entry, limit=1)
    ]


def _check_count(titles: Sequence[str]) -> None:
    if len(titles) > MAX_TITLES:
        raise TooLarge(f"There are more than {MAX_TITLES} titles.")


def _titled(index: Index, title: str) -> Entry | None:
    return next(iter(articles.titled(index.catalog, title.replace("_", " "))), None)


def _can_show(title: str) -> bool:
    """Those releases also paste the title into an attribute, where a quote and a `=` would start another."""
    return is_wiki_title(title) and not ('"' in title and "=" in title)


def _suggestions(index: Index, pages: Sequence[Entry | str]) -> list[Suggestion]:
    view = index.view()
    cards = view.cards([page.key for page in pages if isinstance(page, Entry)]) if view else {}
    return [
        Suggestion(page.title, _description(cards[page.key].opening) if page.key in cards else "")
        if isinstance(page, Entry)
        else Suggestion(page, None)
        for page in pages
    ]


def _description(opening: str) -> str:
    sentence = one_line(next(iter(split_sentences(opening)), "")).translate(_NO_TAGS)
    first, *rest = textwrap.wrap(sentence, _DESCRIPTION_LENGTH) or [""]
    return f"{first}…" if rest else first
