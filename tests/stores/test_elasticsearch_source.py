"""Someone else's index as a source."""

import msgspec
import pytest

from indexer.article import Article
from indexer.errors import BadInput, Unavailable
from indexer.sources import search_index
from indexer.sources.items import Alias, Problem
from indexer.sources.search_index import SearchIndexSource, split_index_url
from indexer.stores.elasticsearch.client import SearchClient

PAGES = {str(number): {"text": f"Page {number}"} for number in range(25)}


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(search_index, "PAGE_SIZE", 10)


@pytest.fixture
def load(search_url, index_prefix):
    def load(documents, suffix="", **index):
        client, name = SearchClient(search_url), index_prefix + suffix
        client.insist("PUT", f"/{name}", index, accept={400})
        lines = [line for id, document in documents.items() for line in ({"index": {"_id": id}}, document)]
        assert not client.insist("POST", f"/{name}/_bulk?refresh", msgspec.json.Encoder().encode_lines(lines))["errors"]

    return load


@pytest.fixture
def source(search_proxy, index_prefix):
    client = SearchClient(search_proxy.url, read_timeout=60)
    return lambda *arguments: SearchIndexSource(client, f"{index_prefix}*", *arguments)


def test_every_document_of_every_shard_is_read_once_and_only_searches_are_sent(load, source, search_proxy):
    load(PAGES, settings={"number_of_shards": 3})
    assert sorted(source().read(), key=lambda article: int(article.id)) == [Article(id, f"Page {id}") for id in PAGES]
    assert all("/_search" in request.path for request in search_proxy.requests)
    assert search_proxy.requests[-1].method == "DELETE"


def test_writes_during_a_read_do_not_disturb_it(load, source):
    load(PAGES)
    items = source().read()
    first = next(items)
    load({id: {"text": "Edited"} for id in PAGES})
    assert {article.text for article in (first, *items)} == {page["text"] for page in PAGES.values()}


def test_a_mapping_reaches_nested_dotted_and_repeated_fields(load, source):
    load(
        {
            "a": {"n": 7, "page": {"name": ["Heron"], "body": ["# One", "Two"]}, "tags": [{"is": "x"}, {"is": "y"}]},
            "b": {"n": 8, "page.name": "Crane", "page.body": "Three", "tags": {"is": "z"}},
        }
    )
    fields = {"id": "n", "title": "page.name", "text": "page.body", "categories": "tags.is"}
    assert list(source(fields, "markdown").read()) == [
        Article("7", "# One\n\nTwo", "Heron", "markdown", categories=("x", "y")),
        Article("8", "Three", "Crane", "markdown", categories=("z",)),
    ]


def test_the_cirrus_preset_gives_articles_and_their_redirects(load, source):
    page = {"title": "Heron", "namespace": 0, "text": "A bird.", "source_text": "A [[bird]].", "category": ["Birds"]}
    load({"12": page | {"redirect": [{"namespace": 0, "title": "Herons"}]}})
    article, alias = source("cirrus").read()
    assert (article.id, article.title, article.text, article.format) == ("12", "Heron", "A [[bird]].", "wikitext")
    assert isinstance(alias, Alias)
    assert (alias.title, alias.target) == ("Herons", "Heron")


def test_a_bad_or_repeated_document_is_reported_with_its_place_and_the_rest_is_read(load, source):
    load({"1": {"text": "One"}, "2": {"title": "No text"}}, "-a")
    load({"1": {"text": "Other one"}, "3": {"text": "Three"}}, "-b")
    items = list(source().read())
    assert sorted(item.id for item in items if isinstance(item, Article)) == ["1", "3"]
    problems = "\n".join(str(item) for item in items if isinstance(item, Problem))
    assert "-a, document '2': The document has no \"text\"." in problems
    assert "Another document has the id '1' too." in problems


def test_a_mistyped_field_is_one_error_but_a_rare_one_is_none(load, source):
    load(PAGES | {"last": {"text": "Last", "heading": "Rare"}})
    with pytest.raises(BadInput, match='"headnig" to take the title from'):
        list(source({"title": "headnig"}).read())
    with pytest.raises(BadInput, match='no field "body"'):
        source({"body": "text"})
    assert list(source({"title": "heading"}).read())[-1].title == "Rare"


def test_an_index_that_is_missing_or_keeps_no_source_is_named_as_the_cause(load, source):
    with pytest.raises(BadInput, match="has no index"):
        list(source().read())
    load(PAGES, mappings={"_source": {"enabled": False}})
    with pytest.raises(BadInput, match="_source"):
        list(source().read())


def test_a_read_that_loses_a_page_fails_rather_than_end_early(load, source, search_proxy):
    load(PAGES)
    items = source().read()
    next(items)

    def swallow_a_page(request):
        search_proxy.fault = lambda request: None
        search_proxy.forward(request)

    search_proxy.fault = swallow_a_page
    with pytest.raises(Unavailable, match="left out 10 documents"):
        list(items)


def test_the_name_holds_no_password():
    server, index = split_index_url("https://ann:hun/ter@127.0.0.1:9200/search/wiki_content/")
    assert SearchIndexSource(SearchClient(server), index).name == "https://127.0.0.1:9200/search/wiki_content"
    with pytest.raises(BadInput, match=r"URL https://127\.0\.0\.1:9200 names no index"):
        split_index_url("https://ann:hun/ter@127.0.0.1:9200/")
