"""Choosing a generation's language, function words and word vectors."""

from collections import Counter
from collections.abc import Sequence

from indexer.fingerprint.maker import Fingerprinter
from indexer.fingerprint.page import Page
from indexer.fingerprint.recipe import Recipe
from indexer.generation import Makeup
from indexer.index import Index
from indexer.text import function_words
from indexer.text.words import Vocabulary
from indexer.vectors import stored


def choose(index: Index, makeup: Makeup, sample: Sequence[Page]) -> Recipe:
    stated = Counter(page.article.language for page in sample if page.article.language)
    language = (makeup.language or max(stated, key=stated.__getitem__, default="en")).lower().partition("-")[0]
    if makeup.function_words == "listed":
        dropped = function_words.listed(language)
    else:
        words = Vocabulary(language, frozenset()).words([page.document.text for page in sample])
        dropped = (function_words.most_frequent if makeup.function_words == "frequent" else function_words.widespread)(
            words
        )
    recipe = Recipe(language, dropped, makeup.vectors)
    return Fingerprinter(recipe, stored.load(index.catalog, recipe.vectors)).fit(sample)
