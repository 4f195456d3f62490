"""Words that carry grammar rather than subject."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

# The general-purpose English lists also drop words such as "fire", "home" and "general", which name subjects in a wiki.
_ENGLISH = """
a about above after again against all almost along already also although always am among an and another any are aren
around as at be became because become becomes been before being below between both but by can cannot could couldn d did
didn do does doesn doing don down during each either else even ever every few for from further had hadn has hasn have
haven having he hence her here hers herself him himself his how however i if in into is isn it its itself just ll many
may me might more most much must my myself neither no nor not now of off often on once only onto or other others
otherwise our ours ourselves out over own per rather re s same several shall she should shouldn since so some still such
t than that the their theirs them themselves then there therefore these they this those though through throughout thus
to too toward towards under unless until up upon us ve very via was wasn we were weren what whatever when whenever where
whereas whether which while who whom whose why will with within without would wouldn yet you your yours yourself
"""


ENOUGH_ARTICLES = 20
"""In fewer, the commonest words are the subjects."""
_LONG_ARTICLE = 200
_SHORT_WORD = 3


def languages() -> list[str]:
    import stopwordsiso

    return sorted(stopwordsiso.langs())


def listed(language: str) -> frozenset[str]:
    """The known function words of a language; none for a language without a list."""
    if language == "en":
        return frozenset(_ENGLISH.split())
    import stopwordsiso

    return frozenset(unicodedata.normalize("NFKC", word) for word in stopwordsiso.stopwords(language))


def most_frequent(articles: Sequence[Sequence[str]], count: int = 40) -> frozenset[str]:
    """The first filter of Supaniratisai et al.: the most frequent words of the corpus."""
    if len(articles) < ENOUGH_ARTICLES:
        return frozenset()
    counts = Counter(word for words in articles for word in words)
    return frozenset(word for word, _ in counts.most_common(count))


def widespread(articles: Sequence[Sequence[str]], times: int = 2, share: float = 0.95) -> frozenset[str]:
    """Their second filter: the words that occur more than `times` times in `share` of the articles.

    Only long articles count, since a stub has hardly any word three times.
    """
    articles = [words for words in articles if len(words) >= _LONG_ARTICLE]
    if len(articles) < ENOUGH_ARTICLES:
        return frozenset()
    holders = Counter(word for words in articles for word, count in Counter(words).items() if count > times)
    return frozenset(word for word, count in holders.items() if count >= share * len(articles))


def for_language(language: str, articles: Sequence[Sequence[str]]) -> frozenset[str]:
    """The default for a language other than English: its list or, without one, the wiki's most frequent words.

    Both hold words that people search for, such as "città" and "governo", so a long word must be in most articles.
    """
    words, everywhere = listed(language), widespread(articles, times=0, share=0.6)
    if not words:
        return frozenset(word for word in most_frequent(articles) if len(word) <= _SHORT_WORD and word.isalpha())
    return frozenset(word for word in words if len(word) <= _SHORT_WORD or word in everywhere)
