"""CirrusSearch dumps and search indices, from the command line to the answers."""

import gzip

import msgspec

from indexer.stores.elasticsearch.client import SearchClient
from tests.commands import run
from tests.wikis import client, empty_wiki

PAGES = {
    "1": {
        "title": "Heron",
        "namespace": 0,
        "source_text": "The '''heron''' is a wading [[bird]] that eats fish.",
        "redirect": [{"namespace": 0, "title": "Ardea"}],
    },
    "2": {"title": "Quay", "namespace": 0, "text": "A quay is a stone wharf where ships unload."},
}


def bulk(documents):
    lines = [line for id, document in documents.items() for line in ({"index": {"_id": id}}, document)]
    return msgspec.json.Encoder().encode_lines(lines)


def found(data, *queries):
    with empty_wiki(data) as wiki:
        replies = [client(wiki).get("/api/v1/search", query_string={"q": query}).json for query in queries]
    return [reply["results"][0]["title"] for reply in replies]


def test_a_cirrus_dump_is_recognised_and_its_pages_and_redirects_are_searchable(tmp_path):
    dump = tmp_path / "wiki-cirrussearch-content.json.gz"
    dump.write_bytes(gzip.compress(bulk(PAGES)))
    assert "2 added" in run(tmp_path / "data", "index", dump).stdout
    assert found(tmp_path / "data", "wading", "Ardea", "wharf") == ["Heron", "Heron", "Quay"]


def test_a_cirrus_index_is_indexed_and_a_deleted_page_leaves(tmp_path, search_url, index_prefix):
    server = SearchClient(search_url)
    server.insist("POST", f"/{index_prefix}/_bulk?refresh", bulk(PAGES))
    index = ("index", f"{search_url}/{index_prefix}", "--kind", "cirrus")
    assert "2 added" in run(tmp_path, *index).stdout
    assert found(tmp_path, "Ardea", "wharf") == ["Heron", "Quay"]
    server.insist("DELETE", f"/{index_prefix}/_doc/2?refresh")
    assert "1 removed" in run(tmp_path, *index).stdout


def test_a_search_index_is_indexed_through_its_mapped_fields(tmp_path, search_url, index_prefix):
    documents = {"a": {"page": {"name": "Heron", "body": "A *wading* bird."}}}
    SearchClient(search_url).insist("POST", f"/{index_prefix}/_bulk?refresh", bulk(documents))
    mapping = ("--column", "title=page.name", "--column", "text=page.body", "--markup", "markdown")
    assert "1 added" in run(tmp_path, "index", f"{search_url}/{index_prefix}", "--kind", "index", *mapping).stdout
    assert found(tmp_path, "wading") == ["Heron"]
