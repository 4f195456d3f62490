"""The store behind a proxy that is busy, broken, or asks for TLS and credentials."""

import base64
import logging
import ssl
import threading
import traceback
from contextlib import closing

import pytest
import trustme

from indexer.errors import BadInput, TooLarge, Unavailable
from indexer.stores.elasticsearch.client import RETRIES, SearchClient
from indexer.stores.elasticsearch.store import ElasticsearchStore
from indexer.stores.text import TextEntry, TextQuery
from tests.servers.proxy import BUSY, Proxy

ENTRIES = [TextEntry(key, 1, text="heron " * 20) for key in range(40)]
VERSIONS = [(key, 1, False) for key in range(40)]
QUERY = TextQuery({"heron": 1})
WHOLE = {"timed_out": False, "_shards": {"total": 1, "successful": 1, "failed": 0}}


def encoded(text):
    return base64.b64encode(text.encode()).decode()


@pytest.fixture
def store(search_proxy, index_prefix):
    store = ElasticsearchStore(SearchClient(search_proxy.url, read_timeout=60, first_pause=0.001), index_prefix, "ours")
    store.create()
    search_proxy.requests.clear()
    return store


@pytest.mark.parametrize("fault", [Proxy.reject_bulks, Proxy.reject_bulk_items])
def test_writes_outlast_429s(store, search_proxy, fault):
    fault(search_proxy, 8)
    store.write(ENTRIES)
    assert len(search_proxy.requests) > 8
    assert list(store.versions()) == VERSIONS


@pytest.mark.parametrize("status", [413, 429])
def test_a_bulk_that_is_too_large_is_split(store, search_proxy, status):
    search_proxy.fault = lambda request: (status, "Too large") if len(request.body) > 2000 else None
    store.write(ENTRIES)
    assert list(store.versions()) == VERSIONS


def test_one_article_that_is_too_large_is_named_as_the_cause(store, search_proxy):
    search_proxy.fault = lambda request: (413, "Too large")
    with pytest.raises(TooLarge, match="article is larger"):
        store.write(ENTRIES)


@pytest.mark.parametrize(("status", "most"), [(429, 4 * RETRIES), (503, RETRIES + 1), (500, 1), (400, 1)])
def test_a_write_gives_up_and_retries_only_what_may_pass(store, search_proxy, status, most):
    search_proxy.fault = lambda request: (status, {"error": BUSY})
    with pytest.raises(Unavailable, match=f"search server at {search_proxy.url} answered with HTTP {status}"):
        store.write(ENTRIES)
    assert 1 <= len(search_proxy.requests) <= most


def test_a_write_whose_reply_was_lost_is_sent_again(store, search_proxy):
    def lose_first_reply(request):
        if len(search_proxy.requests) == 1:
            search_proxy.forward(request)
            raise ConnectionError

    search_proxy.fault = lose_first_reply
    store.write(ENTRIES)
    assert len(search_proxy.requests) == 2
    assert list(store.versions()) == VERSIONS


@pytest.mark.parametrize("reply", [{}, "<h1>Welcome</h1>"])
def test_a_200_from_something_else_acknowledges_nothing(store, search_proxy, reply):
    search_proxy.fault = lambda request: (200, reply)
    for use in (lambda: store.write(ENTRIES), store.refresh, store.ping, lambda: store.search([QUERY, QUERY], 1)):
        with pytest.raises(Unavailable, match="search server"):
            use()


@pytest.mark.parametrize("queries", [1, 2])
@pytest.mark.parametrize(
    "flaw",
    [
        {"timed_out": True},
        {"_shards": {"total": 2, "successful": 1, "failed": 1}},
        {"_shards": {"total": 2, "successful": 1, "failed": 0}},
        {"error": BUSY, "status": 429},
    ],
)
def test_a_partial_answer_is_a_failure_at_once(store, search_proxy, flaw, queries):
    search_proxy.fault = lambda request: (200, WHOLE | flaw if queries == 1 else {"responses": [WHOLE, WHOLE | flaw]})
    with pytest.raises(Unavailable, match="search server"):
        store.search([QUERY] * queries, 5)
    assert len(search_proxy.requests) == 1


def test_a_server_that_hangs_is_unavailable(search_proxy):
    over = threading.Event()
    search_proxy.fault = lambda request: (over.wait(), {})
    with pytest.raises(Unavailable, match=r"did not answer within 0\.1 s"):
        SearchClient(search_proxy.url, read_timeout=0.1).ping()
    over.set()


@pytest.fixture
def guarded(search_url, tmp_path):
    authority = trustme.CA()
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with closing(Proxy(search_url, tls)) as proxy:
        proxy.ca = tmp_path / "ca.pem"
        authority.cert_pem.write_to_path(proxy.ca)
        yield proxy


@pytest.mark.parametrize(
    ("login", "api_key", "header"),
    [
        ("ann:hunter%40two@", None, f"Basic {encoded('ann:hunter@two')}"),
        ("ann:12/hunter#t?w@o@", None, f"Basic {encoded('ann:12/hunter#t?w@o')}"),
        ("", "id:hunter", f"ApiKey {encoded('id:hunter')}"),
        ("", encoded("id:hunter") + "\n", f"ApiKey {encoded('id:hunter')}"),
    ],
)
def test_credentials_work_over_a_private_ca_and_are_never_shown(guarded, index_prefix, caplog, login, api_key, header):
    caplog.set_level(logging.DEBUG)
    guarded.authorization = header
    client = SearchClient(guarded.url.replace("//", f"//{login}"), api_key=api_key, ca=guarded.ca, read_timeout=60)
    store = ElasticsearchStore(client, index_prefix, "ours")
    store.create()
    store.write(ENTRIES)
    assert list(store.versions()) == VERSIONS
    shown = caplog.text + repr(client)

    guarded.fault = lambda request: (400, {"error": {"type": "echo", "reason": f"bad header {header}"}})
    with pytest.raises(Unavailable, match="bad header") as echoed:
        store.ping()
    guarded.authorization = "Basic changed"
    with pytest.raises(Unavailable, match="refused the password or API key") as refused:
        client.ping()
    shown += "".join(traceback.format_exception(echoed.value) + traceback.format_exception(refused.value))
    assert "hunter" not in shown
    assert header.split()[1] not in shown


def test_missing_credentials_are_named_as_the_cause(guarded):
    guarded.authorization = "Basic needed"
    with pytest.raises(Unavailable, match="needs a password or an API key"):
        SearchClient(guarded.url, ca=guarded.ca).ping()


def test_nothing_is_sent_to_a_server_whose_certificate_is_untrusted_or_for_another_name(guarded):
    for client in (
        SearchClient(guarded.url),
        SearchClient(guarded.url.replace("127.0.0.1", "localhost"), ca=guarded.ca),
    ):
        with pytest.raises(Unavailable, match="TLS certificate"):
            client.ping()
    assert guarded.requests == []


@pytest.mark.parametrize(
    ("url", "options", "cause"),
    [
        ("ann:hunter@127.0.0.1:9200", {}, "not of the form"),
        ("http://ann:hunter", {}, "not of the form"),
        ("ftp://ann:hunter@127.0.0.1", {}, "not of the form"),
        ("http://127.0.0.1?key=hunter", {}, "not of the form"),
        ("http://ann:hunter@127.0.0.1", {"api_key": "id:hunter"}, "both"),
        ("http://127.0.0.1", {"api_key": "hunter\r\nx"}, "API key"),
        ("http://127.0.0.1", {"ca": __file__}, "https"),
        ("https://127.0.0.1", {"ca": __file__}, "PEM"),
    ],
)
def test_unusable_settings_are_refused_without_being_quoted(url, options, cause):
    with pytest.raises(BadInput, match=cause) as refused:
        SearchClient(url, **options)
    assert "hunter" not in "".join(traceback.format_exception(refused.value))
