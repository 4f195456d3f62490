import io
from urllib.parse import quote

import pytest

from indexer.article import MAX_TEXT_BYTES
from searchapi.limits import MAX_BULK_ITEMS, MAX_REQUEST_BYTES
from tests.wikis import client, empty_wiki, sample_wiki

BEES = (
    "The beehives on the roof are inspected every second Tuesday by the apiary club. Wear a veil and gloves, light "
    "the smoker first, and note the queen, the brood and the honey stores in the hive diary afterwards."
)


@pytest.fixture
def api(tmp_path):
    with sample_wiki(tmp_path) as wiki:
        yield client(wiki)


def put(api, id, wait=False, **fields):
    return api.put(f"/api/v1/articles/{quote(id)}", query_string={"wait": wait}, json={"text": BEES} | fields)


def ids(reply):
    assert reply.status_code == 200, reply.json
    return [each["id"] for each in reply.json["results"]]


def queued(api):
    return [{pair["source"]["id"], pair["target"]["id"]} for pair in api.get("/api/v1/pairs").json["results"]]


@pytest.mark.parametrize("id", ["a/b/c.md", "/docs//bees/", "Città 100%?#", "bulk"])
def test_an_article_comes_back_under_any_id(api, id):
    assert put(api, id, title="Bees", categories=["Roof"]).json["outcome"] == "added"
    article = api.get(f"/api/v1/articles/{quote(id)}").json
    assert (article["id"], article["text"], article["format"], article["categories"]) == (id, BEES, "text", ["Roof"])


def test_a_write_that_is_waited_for_shows_in_every_answer(api):
    put(api, "a", True, title="Roof bees")
    put(api, "b", True, title="Bees on the roof")
    assert {"a", "b"} in queued(api)
    assert ids(api.get("/api/v1/duplicates?id=a")) == ["b"]
    assert api.delete("/api/v1/articles/b?wait=true").json["outcome"] == "removed"
    assert {"a", "b"} not in queued(api)
    assert ids(api.get("/api/v1/duplicates?id=a")) == []
    assert api.get("/api/v1/articles/b").status_code == api.delete("/api/v1/articles/b").status_code == 404


def test_an_empty_index_answers_and_grows(tmp_path):
    with empty_wiki(tmp_path) as wiki:
        api = client(wiki)
        assert api.get("/api/v1/status").json["articles"] == 0
        assert ids(api.post("/api/v1/check", json={"text": BEES})) == []
        put(api, "a", True, title="Roof bees")
        assert ids(api.post("/api/v1/check", json={"title": "Roof bees", "text": BEES})) == ["a"]


def test_a_stale_write_undoes_neither_an_edit_nor_a_delete(api):
    put(api, "a", revision=5, title="New")
    assert put(api, "a", revision=4, title="Old").json["error"]["code"] == "conflict"
    assert api.delete("/api/v1/articles/a?revision=4").status_code == 409
    assert api.get("/api/v1/articles/a").json["title"] == "New"
    api.delete("/api/v1/articles/a")
    assert put(api, "a", revision=5).status_code == 409
    assert put(api, "a", revision=6).json["outcome"] == "added"


def test_a_delete_that_overtakes_its_write_keeps_it_out(api):
    assert api.delete("/api/v1/articles/new?revision=2").status_code == 200
    assert put(api, "new", revision=1).status_code == 409


def test_each_item_of_a_bulk_has_its_own_result(api):
    items = [
        {"id": 9001, "text": BEES, "revision": 2},
        {"id": "no text"},
        {"id": 9001, "text": "Older.", "revision": 1},
        "nonsense",
        {"id": "gone", "text": "Brief."},
        {"id": "gone", "deleted": True},
    ]
    results = api.post("/api/v1/bulk?wait=true", json={"articles": items}).json["results"]
    assert [each["outcome"] for each in results] == ["added", "refused", "stale", "refused", "added", "removed"]
    assert (results[1]["id"], results[1]["message"]) == ("no text", 'The record has no "text".')
    assert api.get("/api/v1/status").json["backlog"] == 0


def test_a_draft_is_matched_but_not_stored_and_never_matches_its_own_version(api):
    put(api, "a", True, title="Roof bees")
    before = api.get("/api/v1/status").json["articles"]
    draft = {"title": "Roof bees", "text": BEES}
    assert ids(api.post("/api/v1/check", json=draft)) == ["a"]
    assert ids(api.post("/api/v1/check", json=draft | {"id": "a"})) == []
    assert api.get("/api/v1/status").json["articles"] == before


@pytest.mark.parametrize("text", ["", "word", "the of and"])
def test_articles_with_next_to_no_words_break_nothing(api, text):
    assert put(api, "a", True, text=text).status_code == 200
    assert ids(api.get("/api/v1/duplicates?id=a")) == []
    assert ids(api.post("/api/v1/check", json={"text": text})) in ([], ["a"])


JSON = "application/json"
BAD_REQUESTS = {
    "no text": ("PUT", "articles/a", {"json": {"title": "T"}}, 400, '"text"'),
    "two ids": ("PUT", "articles/a", {"json": {"id": "b", "text": ""}}, 400, "differs"),
    "format": ("POST", "check", {"json": {"text": "", "format": "pdf"}}, 400, "format"),
    "not JSON": ("PUT", "articles/a", {"data": "{", "content_type": JSON}, 400, "JSON"),
    "not UTF-8": ("POST", "check", {"data": b'{"text": "\xe9"}', "content_type": JSON}, 400, "UTF-8"),
    "surrogate": ("POST", "check", {"data": '{"text": "\\ud800"}', "content_type": JSON}, 400, "JSON"),
    "nested": ("POST", "check", {"data": '{"a":' + "[" * 100_000, "content_type": JSON}, 400, "nested"),
    "a form": ("POST", "check", {"data": {"text": "a"}}, 415, "application/json"),
    "NUL": ("DELETE", "articles/a%00", {}, 400, "NUL"),
    "limit": ("GET", "duplicates?id=1&limit=101", {}, 400, "limit"),
    "score": ("GET", "duplicates?id=1&min_score=nan", {}, 400, "min_score"),
    "no id": ("GET", "duplicates", {}, 400, "id"),
    "unknown id": ("GET", "duplicates?id=nothing", {}, 404, "nothing"),
    "no route": ("GET", "nothing", {}, 404, "Not Found"),
    "method": ("PUT", "status", {}, 405, "Not Allowed"),
    "long text": ("PUT", "articles/a", {"json": {"text": "a" * (MAX_TEXT_BYTES + 1)}}, 413, "4 MB"),
    "long bulk": ("POST", "bulk", {"json": {"articles": [{}] * (MAX_BULK_ITEMS + 1)}}, 413, "5,000"),
}


@pytest.mark.parametrize("case", BAD_REQUESTS)
def test_every_error_has_one_shape_and_names_its_cause(api, case):
    method, path, options, status, cause = BAD_REQUESTS[case]
    reply = api.open(f"/api/v1/{path}", method=method, **options)
    assert (reply.status_code, list(reply.json), list(reply.json["error"])) == (status, ["error"], ["code", "message"])
    assert cause in reply.json["error"]["message"]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused_without_being_read_to_its_end(api, chunked):
    body = io.BytesIO(b" " * (MAX_REQUEST_BYTES + 2**20))
    reply = api.post(
        "/api/v1/bulk",
        input_stream=body,
        content_type=JSON,
        headers={"Transfer-Encoding": "chunked"} if chunked else {},
        environ_overrides={"wsgi.input_terminated": True},
    )
    assert (reply.status_code, reply.json["error"]["message"]) == (413, "The request is larger than 32 MB.")
    assert body.read(1)
