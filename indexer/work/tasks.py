"""The pieces of work that a crew shares out."""

import logging
from collections.abc import Sequence

import msgspec

from indexer.article import fold
from indexer.errors import MergewiseError
from indexer.fingerprint.maker import Fingerprinter
from indexer.fingerprint.page import Page
from indexer.fingerprint.recipe import Recipe
from indexer.generation import Generation, Makeup
from indexer.index import Index
from indexer.matching import candidates, connecting
from indexer.stores import articles, prints
from indexer.stores.articles import Stored
from indexer.stores.cards import OPENING_LENGTH, Card
from indexer.stores.prints import Print
from indexer.stores.text import TextEntry
from indexer.text.phrases import introduction
from indexer.vectors.table import pretrained
from indexer.work import recipes

_log = logging.getLogger(__name__)


def warm_up() -> None:
    """Load the word vectors and the compiled loops, while there is nothing else to do."""
    Fingerprinter(Recipe(), pretrained()).fingerprint([])


def choose_recipe(index: Index, makeup: dict[str, str], keys: list[int]) -> bytes:
    """A recipe for the wiki that these articles are a sample of."""
    pages = [page for page in map(_parse, articles.load(index.catalog, keys)) if isinstance(page, Page)]
    return msgspec.msgpack.encode(recipes.choose(index, msgspec.convert(makeup, Makeup), pages))


def fingerprint(index: Index, number: int, keys: list[int]) -> bytes:
    """Bring the articles' fingerprints and text in a generation up to date."""
    stored = articles.load(index.catalog, keys)
    _store(index.generation(number), stored, [_parse(each) for each in stored])
    return b""


def set_aside(index: Index, number: int, key: int, problem: str) -> None:
    """Leave an article out of a generation until it is written again."""
    _store(index.generation(number), articles.load(index.catalog, [key]), [problem])


def scan(index: Index, number: int, change: int, start: int, stop: int) -> bytes:
    """The unscored edges of a block of the articles of a generation that is being built."""
    generation = index.generation(number)
    snapshot = generation.replica.at(change)
    profiles = snapshot.base.profiles
    rows, keys = candidates.find(
        snapshot, profiles.fingerprints.slice(start, stop), candidates.Breadth.affordable(len(snapshot))
    )
    return connecting.nearest(
        connecting.connect_to(snapshot, generation.model.affinity, profiles, rows + start, keys)
    ).tobytes()


def _parse(stored: Stored) -> Page | str | None:
    """The page, or why it cannot be read, or None for what is gone."""
    try:
        return Page.of(stored.article, stored.key, stored.aliases) if stored.article else None
    except MergewiseError as error:
        return str(error)
    except Exception as error:  # One page must not stop the wiki.
        _log.exception("Cannot parse the article with the key %d.", stored.key)
        return f"Its markup could not be parsed ({type(error).__name__})."


def _store(generation: Generation, stored: Sequence[Stored], parsed: Sequence[Page | str | None]) -> None:
    pages = [page for page in parsed if isinstance(page, Page)]
    blobs = generation.fingerprinter.fingerprint(pages).encode() if pages else iter(())
    if server := generation.text_server:
        # The text goes first: a fingerprint in the catalog then vouches for both.
        server.write([_text_entry(each, page) for each, page in zip(stored, parsed, strict=True)])
    made = [
        Print(each.key, each.version, _card(page), next(blobs))
        if isinstance(page, Page)
        else Print(each.key, each.version, problem=page)
        for each, page in zip(stored, parsed, strict=True)
    ]
    prints.save(generation.catalog, generation.number, made)


def _card(page: Page) -> Card:
    document = page.document
    opening = introduction(page.article.title, document)[:OPENING_LENGTH]
    return Card(opening, page.outline(), document.categories, document.merge_tags)


def _text_entry(stored: Stored, page: Page | str | None) -> TextEntry:
    if not isinstance(page, Page):
        return TextEntry(stored.key, stored.version, deleted=True)
    categories = [fold(name) for name in page.document.categories]
    article = page.article
    return TextEntry(
        stored.key, stored.version, article.title, page.document.text, page.aliases, categories, fold(article.namespace)
    )
