import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.article import Article
from searchapi import snippets
from searchapi.search import search
from tests.wikis import client, empty_wiki


def titles(wiki, query, **options):
    return [hit.title for hit in search(wiki.index, query, **options).results]


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.highlights]


@pytest.mark.parametrize(("query", "title"), [("station", "Station"), ("  HOLIDAY ", "Annual leave")])
def test_an_exact_title_or_alias_comes_first(handbook, query, title):
    first, *others = search(handbook.index, query).results
    assert (first.title, first.score) == (title, 1)
    assert all(hit.score < 1 for hit in others)


@pytest.mark.parametrize(("query", "title"), [("bike", "Bicycle parking"), ("scam", "Phishing")])
def test_a_query_that_shares_no_word_finds_the_article(handbook, query, title):
    first = search(handbook.index, query).results[0]
    assert (first.title, first.measures.words) == (title, 0)
    assert "meaning" in first.reason


def test_engine_syntax_is_only_words(handbook):
    assert titles(handbook, '+"password" -manager*') == titles(handbook, "password, manager")


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text(st.characters(), min_size=1, max_size=30).filter(str.strip))
def test_any_text_is_a_query(handbook, query):
    for hit in search(handbook.index, f"{query} leave", 3).results:
        assert 0 < hit.score <= 1
        assert all(0 <= start < end <= len(hit.snippet) for start, end in hit.highlights)


def test_pages_join_up_to_one_ranking_however_far_one_reads(wiki):
    wiki.write([Article(f"n{n}", f"Gadget {n}. " + "A widget turns. " * (n % 7 + 1), f"Item {n}") for n in range(95)])
    whole, paged, offset = search(wiki.index, "widget", 100).results, [], 0
    while offset is not None:
        page = search(wiki.index, "widget", 30, offset)
        paged, offset = paged + page.results, page.next
    assert paged[:100] == whole
    assert len({hit.id for hit in paged}) == len(paged) >= 95
    assert [hit.score for hit in paged] == sorted((hit.score for hit in paged), reverse=True)


def test_filters_fill_the_page_from_far_down_the_ranking(wiki):
    strong = [Article(f"s{n}", f"Widget widget widget {n}.") for n in range(70)]
    text = "Rain fell on the old town for days and nights while someone mended a widget, number {}."
    weak = [Article(f"w{n}", text.format(n), categories=("Old tales",), namespace="Help" * (n < 3)) for n in range(12)]
    wiki.write(strong + weak)
    assert [hit.id[0] for hit in search(wiki.index, "widget", category="old_Tales").results] == ["w"] * 10
    assert {hit.id for hit in search(wiki.index, "widget", namespace="help").results} == {"w0", "w1", "w2"}
    assert len(search(wiki.index, "widget", category="Old tales", namespace="").results) == 9
    assert titles(wiki, "Annual leave", category="No such category") == []


def test_a_removed_article_is_not_found(wiki):
    wiki.remove(["Annual leave"])
    assert "Annual leave" not in titles(wiki, "Annual leave")


@pytest.mark.parametrize(
    ("format", "text", "query", "words"),
    [
        ("text", "The Café opens early. Cafés are not cafeterias.", "cafe", ["Café", "Cafés"]),
        ("text", "İstanbul has ferries; a ferry is slow.", "ferry", ["ferries", "ferry"]),
        ("text", "これは東京大学の図書館です。", "東京大学", ["東京大学"]),
        ("wikitext", "Filler text here.\n\n" * 400 + "'''Bold''' [[Yak|zebras]] graze.", "zebra", ["zebras"]),
        ("html", "<p>Filler text here.</p>" * 400 + "<p><b>Bold</b> <i>zebras</i> graze.</p>", "zebra", ["zebras"]),
    ],
    ids=["accents", "stems", "unspaced", "wikitext", "html"],
)
def test_a_snippet_marks_the_words_in_clean_text(wiki, format, text, query, words):
    wiki.write([Article("new", text, "New", format)])
    hit = next(hit for hit in search(wiki.index, query).results if hit.id == "new")
    assert marked(hit) == words
    assert not set(hit.snippet) & set("[]'<>")


def test_only_a_little_of_a_huge_page_is_parsed_for_its_snippet(wiki, monkeypatch):
    filler = "Some filler sentence.\n\n" * 10_000
    wiki.write([Article("huge", f"{filler}A zebra.\n\n{filler}", "Huge", "wikitext")])
    parsed, parse = [], snippets.parse
    monkeypatch.setattr(snippets, "parse", lambda article: parsed.append(len(article.text)) or parse(article))
    assert marked(search(wiki.index, "zebra").results[0]) == ["zebra"]
    assert sum(parsed) < 5000


@pytest.mark.parametrize(("query", "status"), [("q=+", 400), ("q=a&offset=-1", 400), ("q=" + "a" * 2001, 413)])
def test_a_bad_search_is_refused(api, query, status):
    assert api.get(f"/api/v1/search?{query}").status_code == status


def test_an_empty_index_finds_nothing(tmp_path):
    with empty_wiki(tmp_path) as wiki:
        assert client(wiki).get("/api/v1/search?q=leave").json == {"results": [], "next": None}
        assert client(wiki).get("/search?q=leave").status_code == 200
