"""The store against a real server."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from indexer.errors import BadInput, Conflict, TooLarge, Unavailable
from indexer.stores.elasticsearch import bodies
from indexer.stores.elasticsearch import store as store_module
from indexer.stores.elasticsearch.client import MissingIndex, SearchClient
from indexer.stores.elasticsearch.store import ElasticsearchStore
from indexer.stores.text import TextEntry, TextQuery
from indexer.text.words import Vocabulary


@pytest.fixture
def client(search_url):
    return SearchClient(search_url, read_timeout=60)


@pytest.fixture
def store(client, index_prefix):
    store = ElasticsearchStore(client, index_prefix, "ours")
    store.create()
    return store


def fill(store, *entries):
    store.write(entries)
    store.refresh()


def find(store, *words, **filters):
    [hits] = store.search([TextQuery(dict.fromkeys(words, 1.0), **filters)], 10)
    return [key for key, _ in hits]


def test_a_write_is_found_by_its_stem_once_refreshed(store):
    store.write([TextEntry(1, 1, "Kites", "Flying kites needs wind.")])
    assert find(store, "kite") == []
    store.refresh()
    assert find(store, "kite") == [1]


def test_title_and_aliases_count_more_than_text(store):
    fill(
        store,
        TextEntry(1, 1, "finch", "heron", ["crane"]),
        TextEntry(2, 1, "crane", "finch", ["heron"]),
        TextEntry(3, 1, "heron", "crane", ["finch"]),
    )
    assert find(store, "heron") == [3, 2, 1]


def test_boosts_decide_the_order_and_each_query_gets_its_own_answer(store):
    fill(store, TextEntry(1, 1, text="heron"), TextEntry(2, 1, text="crane"))
    queries = [{"heron": 3, "crane": 1}, {"stork": 1}, {}, {"heron": 1, "crane": 3}] * 20
    answers = store.search([TextQuery(words) for words in queries], 5)
    assert [[key for key, _ in hits] for hits in answers] == [[1, 2], [], [], [2, 1]] * 20
    assert answers[0][0][1] == pytest.approx(3 * answers[0][1][1])


def test_filters_narrow_a_search_and_match_nothing_by_themselves(store):
    fill(
        store,
        TextEntry(1, 1, text="heron", categories=["wading birds"]),
        TextEntry(2, 1, text="heron", namespace="help"),
        TextEntry(3, 1, text="stork", categories=["wading birds"]),
    )
    assert find(store, "heron", category="wading birds") == [1]
    assert find(store, "heron", namespace="help") == [2]
    assert find(store, "heron", namespace="") == [1]
    assert find(store, category="wading birds") == []


def test_names_from_code_are_found_whole_and_by_their_parts(store):
    fill(store, TextEntry(1, 1, "Help:Settings", "Set max_size in pacman.conf"))
    assert [find(store, word) for word in ("pacman", "pacman.conf", "size", "max_size", "settings")] == [[1]] * 5


def test_a_stale_write_undoes_neither_an_edit_nor_a_delete(store, client, index_prefix):
    client.insist("PUT", f"/{index_prefix}/_settings", {"gc_deletes": "0s"})
    fill(store, TextEntry(1, 5, text="newer"), TextEntry(2, 5, text="older", deleted=True))
    fill(store, TextEntry(1, 4, text="older"), TextEntry(2, 4, text="older"), TextEntry(3, 1, text="older"))
    assert (find(store, "newer"), find(store, "older")) == ([1], [3])
    assert list(store.versions()) == [(1, 5, False), (2, 5, True), (3, 1, False)]


def test_the_same_version_can_be_written_again(store):
    fill(store, TextEntry(1, 5, text="damaged"))
    fill(store, TextEntry(1, 5, text="mended"))
    assert (find(store, "damaged"), find(store, "mended")) == ([], [1])


def test_versions_lists_every_key_in_order_even_unrefreshed(store, monkeypatch):
    monkeypatch.setattr(store_module, "MAX_HITS", 7)
    keys = [*range(30), 2**53 + 1]
    store.write([TextEntry(key, key + 1) for key in reversed(keys)])
    assert list(store.versions()) == [(key, key + 1, False) for key in keys]


def test_query_words_are_never_syntax(store):
    fill(store, TextEntry(1, 1, "Heron", "grey bird"), TextEntry(2, 1, "Crane", "tall bird"))
    assert find(store, "*") == find(store, "her*") == find(store, "/her.n/") == find(store, "herom~1") == []
    assert find(store, "-grey") == find(store, '"grey') == find(store, 'grey"}}\n{') == [1]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_query_past_the_clause_limit_keeps_its_heaviest_words(client, index_prefix, language):
    store = ElasticsearchStore(client, index_prefix, "ours", language)
    store.create()
    fill(store, TextEntry(1, 1, text="heron", categories=["birds"]))
    plain = {f"w{number}": 1 + number / 5000 for number in range(3000)}
    unspaced = {"".join(chr(0x4E00 + 9 * n + i) for i in range(9)): 1.0 for n in range(500)}
    queries = [TextQuery(words | {"heron": 9}, "birds", "") for words in (plain, unspaced, {"a-b" * 5000: 10})]
    assert [hits[0][0] for hits in store.search(queries, 5)] == [1, 1, 1]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(), st.dictionaries(st.text(), st.floats(0, 100)))
def test_any_text_can_be_written_and_asked_for(store, text, words):
    fill(store, TextEntry(1, 1, text, f"heron {text}", [text], [text], text))
    [hits] = store.search([TextQuery(words | {"heron": 101}, text, text)], 5)
    assert [key for key, _ in hits] == [1]


def test_a_limit_past_the_servers_window_is_refused(store):
    with pytest.raises(TooLarge, match="10,000"):
        store.search([TextQuery({"heron": 1})], 10_001)


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("ja", "東京都は日本の首都です", "首都"),
        ("it", "dell'articolo", "articoli"),
        ("ltg", "Latgolys upis", "latgolys"),
    ],
)
def test_the_language_chooses_the_analyzer(client, index_prefix, language, text, word):
    store = ElasticsearchStore(client, index_prefix, "ours", language)
    store.create()
    fill(store, TextEntry(1, 1, text=text), TextEntry(2, 1, text="都会の首"))
    assert find(store, word) == [1]


@pytest.mark.parametrize("language", ["en", "ja", "tr"])
def test_every_word_that_we_split_from_a_text_finds_it(client, index_prefix, language):
    text = "Cafe\u0301 Straße İzmir ﬁnch O’Brien 1,250 x86_64 ガイド ｶﾞｽ 대한민국 ประเทศไทย Ёлка ΟΔΌΣ हिन्दी"
    [words] = Vocabulary(language, frozenset()).words([text])
    store = ElasticsearchStore(client, index_prefix, "ours", language)
    store.create()
    fill(store, TextEntry(1, 1, text=text))
    words = [word for word in (*words, "cafe") if word != "o"]  # a stop word in Turkish
    answers = store.search([TextQuery({word: 1}) for word in words], 1)
    assert [word for word, hits in zip(words, answers, strict=True) if not hits] == []


def test_the_server_has_every_analyzer_that_we_name(client):
    assert bodies.analyzer("zh-Hant") == "cjk"
    for name in set(bodies._ANALYZERS.values()):
        assert client.insist("POST", "/_analyze", {"analyzer": name, "text": "heron"})["tokens"]


def test_creating_again_keeps_the_articles_and_restores_a_lost_alias(store, client, index_prefix):
    fill(store, TextEntry(1, 1, text="heron"))
    client.insist("DELETE", f"/{index_prefix}/_alias/*")
    store.create()
    assert find(store, "heron") == [1]


def test_a_dropped_index_is_reported_and_no_write_brings_it_back(store, client, index_prefix):
    store.ping()
    store.drop()
    store.drop()
    query = TextQuery({"heron": 1})
    for use in (
        lambda: store.write([TextEntry(1, 1)]),
        lambda: store.search([query], 1),
        lambda: store.search([query, query], 1),
        lambda: list(store.versions()),
        store.ping,
    ):
        with pytest.raises(MissingIndex, match="search server"):
            use()
    assert client.insist("GET", f"/{index_prefix}*") == {}


@pytest.mark.parametrize("stranger", ["another catalog", "another program", "an alias"])
def test_an_index_that_we_did_not_make_is_left_alone(client, index_prefix, stranger):
    if stranger == "another catalog":
        ElasticsearchStore(client, index_prefix, "theirs").create()
    elif stranger == "another program":
        client.insist("PUT", f"/{index_prefix}")
    else:
        client.insist("PUT", f"/{index_prefix}-real", {"aliases": {index_prefix: {}}})
    store = ElasticsearchStore(client, index_prefix, "ours")
    for use in (store.create, store.drop):
        with pytest.raises(Conflict, match="left alone"):
            use()
    for use in (lambda: store.write([TextEntry(1, 1)]), store.ping):
        with pytest.raises(MissingIndex):
            use()
    client.insist("POST", f"/{index_prefix}/_refresh")
    assert client.insist("GET", f"/{index_prefix}/_count")["count"] == 0


@pytest.mark.parametrize("name", ["", "*", "_all", "a,b", "a/b", "Wiki", "..", "a\n"])
def test_a_name_that_could_mean_other_indices_is_refused(client, name):
    with pytest.raises(BadInput, match="index name"):
        ElasticsearchStore(client, name, "ours")


def test_a_write_block_is_reported_with_the_servers_reason(store, client, index_prefix):
    client.insist("PUT", f"/{index_prefix}/_settings", {"index.blocks.write": True})
    with pytest.raises(Unavailable, match="blocked"):
        store.write([TextEntry(1, 1)])


def test_a_killed_server_is_unavailable_and_comes_back_with_every_acknowledged_write(opensearch, index_prefix):
    opensearch.start()
    store = ElasticsearchStore(SearchClient(opensearch.url, read_timeout=60), index_prefix, "ours")
    store.create()
    store.write([TextEntry(1, 1, text="heron"), TextEntry(2, 2, deleted=True)])
    opensearch.kill()
    with pytest.raises(Unavailable, match=f"search server at {opensearch.url} cannot be reached"):
        find(store, "heron")
    opensearch.start()
    fill(store, TextEntry(2, 1, text="heron"))
    assert find(store, "heron") == [1]
