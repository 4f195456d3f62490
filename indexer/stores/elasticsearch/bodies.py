"""Mappings, documents and queries as plain data, in the language that every supported server shares."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from indexer.stores.text import TextEntry, TextQuery
from indexer.text.words import without_accents

Body = dict[str, Any]

FIELD_BOOSTS = {"title": 2.0, "aliases": 1.5, "text": 1.0}
# The servers allow 1,024 clauses in a query. Each term is one clause a field, and the filters need a few.
MAX_TERMS = 1000 // len(FIELD_BOOSTS)
MAX_WORD_LENGTH = 100

# The analyzers that both Elasticsearch 7.10 and OpenSearch 1.3 have built in.
_ANALYZERS = {
    "ar": "arabic",
    "bg": "bulgarian",
    "bn": "bengali",
    "ca": "catalan",
    "ckb": "sorani",
    "cs": "czech",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "es": "spanish",
    "et": "estonian",
    "eu": "basque",
    "fa": "persian",
    "fi": "finnish",
    "fr": "french",
    "ga": "irish",
    "gl": "galician",
    "hi": "hindi",
    "hu": "hungarian",
    "hy": "armenian",
    "id": "indonesian",
    "it": "italian",
    "ja": "cjk",
    "ko": "cjk",
    "lt": "lithuanian",
    "lv": "latvian",
    "nb": "norwegian",
    "nl": "dutch",
    "nn": "norwegian",
    "no": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
    "tr": "turkish",
    "zh": "cjk",
}

# An analyzer may start a term at anything but a digit or a Latin, Greek or Cyrillic letter.
_BREAK = re.compile(r"[^0-9a-zß-öø-ɏά-ώа-џ]")
# Thai, Lao, Myanmar, Khmer, katakana and Hangul: queries hold pairs of characters, where the server sees whole runs.
_PAIRED = re.compile("[\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3\u30a1-\u30ff\uac00-\ud7a3]{3,}")


def analyzer(language: str) -> str:
    return _ANALYZERS.get(re.split("[-_]", language.lower())[0], "standard")


def index(alias: str, owner: str, language: str) -> Body:
    # BM25 needs counts only: no positions. The catalog holds the text, so `_source` would be a second copy.
    words = {"type": "text", "analyzer": analyzer(language), "index_options": "freqs"}
    label = {"type": "keyword", "doc_values": False}
    return {
        "aliases": {alias: {}},
        # One shard, because each shard scores with its own idf.
        "settings": {"number_of_shards": 1, "auto_expand_replicas": "0-1", "refresh_interval": "-1"},
        "mappings": {
            "_meta": {"owner": owner},
            "_source": {"enabled": False},
            "dynamic": "strict",
            "properties": {
                **dict.fromkeys(FIELD_BOOSTS, words),
                "key": {"type": "long"},
                "deleted": {"type": "boolean", "index": False},
                "categories": label,
                "namespace": label,
            },
        },
    }


def action(entry: TextEntry) -> Body:
    # `external_gte` rather than `external`, so that a repair can write the same version again.
    return {"index": {"_id": str(entry.key), "version": entry.version, "version_type": "external_gte"}}


def document(entry: TextEntry) -> Body:
    if entry.deleted:
        # The server forgets a real delete after a minute, and a late write would then bring the article back.
        # A tombstone has no words, so no search finds it.
        return {"key": entry.key, "deleted": True}
    return {
        "key": entry.key,
        "deleted": False,
        "title": _spell(entry.title),
        "aliases": [_spell(alias) for alias in entry.aliases],
        "text": _spell(entry.text),
        "categories": list(entry.categories),
        "namespace": entry.namespace,
    }


def search(query: TextQuery, limit: int) -> Body:
    fields = [f"{field}^{boost}" for field, boost in FIELD_BOOSTS.items()]
    # `multi_match` only analyses its text: unlike `query_string`, it has no syntax.
    should = [
        {"multi_match": {"query": " ".join(words), "fields": fields, "type": "most_fields", "boost": boost}}
        for boost, words in _heaviest(query.words).items()
    ]
    filters = {"categories": query.category, "namespace": query.namespace}
    required = [{"term": {field: value}} for field, value in filters.items() if value is not None]
    matching = {"bool": {"should": should, "filter": required, "minimum_should_match": 1}}
    return _keys(matching if should else {"match_none": {}}, limit)


def versions(after: int | None, size: int) -> Body:
    page = _keys({"match_all": {}}, size) | {"docvalue_fields": ["key", "deleted"], "version": True, "sort": ["key"]}
    # The servers refuse to report versions with stored fields switched off.
    del page["stored_fields"]
    return page if after is None else page | {"search_after": [after]}


def _keys(query: Body, size: int) -> Body:
    """Without a total the server skips articles that cannot make the top; without stored fields it unpacks nothing."""
    return {
        "query": query,
        "size": size,
        "track_total_hits": False,
        "_source": False,
        "stored_fields": "_none_",
        "docvalue_fields": ["key"],
    }


def _heaviest(words: Mapping[str, float]) -> dict[float, list[str]]:
    """As many of the heaviest words as fit in a query, grouped by boost."""
    groups = defaultdict(list)
    room = MAX_TERMS
    for word, boost in sorted(words.items(), key=lambda item: (-item[1], item[0])):
        word = _spell(word[:MAX_WORD_LENGTH])[:MAX_WORD_LENGTH]
        room -= min(len(word), 1 + 2 * len(_BREAK.findall(word)))
        if room < 0 or boost <= 0:
            break
        groups[float(boost)].append(word)
    return groups


def _spell(text: str) -> str:
    """Text in a form that the built-in analyzers split and fold as `indexer.text.words` does.

    Left alone, they would tell `café` from `cafe`, and keep `pacman.conf` or a whole Thai sentence as one term.
    """
    if not text.isascii():
        text = without_accents(unicodedata.normalize("NFKC", text).casefold())
        text = _PAIRED.sub(lambda run: " ".join(map("".join, pairwise(run[0]))), text)
    for joiner in ".,:;_'’":
        text = text.replace(joiner, " ")
    return text
