"""What a real wiki cannot be made to do on demand: fail, stall and point elsewhere."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from indexer.errors import BadInput, Unavailable
from indexer.sources import mediawiki_api
from indexer.sources.mediawiki_api import WikiApi

FINE = (200, {}, '{"batchcomplete": true}')
STALL = None


class Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self)
        script = self.server.script
        reply = script.pop(0) if len(script) > 1 else script[0]
        if reply is STALL:
            self.rfile.read(1)
            return
        status, headers, body = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    servers = []

    def serve(*script):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Scripted)
        server.script, server.requests, server.url = list(script), [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        servers.append(server)
        return server

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


def test_a_rate_limit_is_waited_out_and_the_client_says_who_it_is(serve):
    server, waits = serve(FINE, (429, {"Retry-After": "17"}, ""), (503, {}, ""), FINE), []
    api = WikiApi(f"{server.url}/api.php", contact="docs@example.org", sleep=waits.append)
    assert list(api.query()) == [{"batchcomplete": True}]
    assert waits == [17, 2]
    agent = server.requests[-1].headers["User-Agent"]
    assert agent.startswith("mergewise/") and "(docs@example.org)" in agent


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        ((503, {}, ""), "after 6 tries: it answers HTTP 503", 6),
        ((429, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, ""), "asks for a pause", 1),
        ((200, {}, "<html>Log in</html>"), "did not answer in JSON", 1),
        ((200, {}, '{"error": {"code": "badvalue"}}'), "'badvalue'", 1),
        ((200, {}, '{"continue": {"from": "A"}}'), "keeps sending the same", 2),
    ],
)
def test_a_failing_wiki_is_given_up_on_without_showing_the_password(serve, reply, message, requests):
    server = serve(FINE, reply)
    api = WikiApi(server.url.replace("//", "//me:hunter2@") + "/api.php?key=hunter2", sleep=lambda _: None)
    with pytest.raises(Unavailable, match=message) as failure:
        list(api.query())
    assert len(server.requests) == 1 + requests
    assert server.requests[-1].headers["Authorization"].startswith("Basic ")
    assert "hunter2" not in f"{failure.value} {api.url}"


def test_a_request_that_stalls_is_sent_again(serve, monkeypatch):
    monkeypatch.setattr(mediawiki_api, "TIMEOUT", (10, 0.5))
    api = WikiApi(f"{serve(FINE, STALL, FINE).url}/api.php", sleep=lambda _: None)
    assert list(api.query()) == [{"batchcomplete": True}]


def test_a_password_is_never_sent_to_another_address_than_the_one_given(serve):
    other = serve(FINE)
    page = serve((200, {}, f'<link rel="EditURI" type="application/rsd+xml" href="{other.url}/api.php?action=rsd"/>'))
    moved = serve((307, {"Location": f"{other.url}/api.php"}, ""))
    for url in (page.url, f"{moved.url}/api.php"):
        with pytest.raises(BadInput, match="give that address"):
            list(WikiApi(url, user="Bot@x", password="secret").query())
    assert [request.command for request in other.requests] == ["GET"]
    assert WikiApi(page.url).url == f"{other.url}/api.php"


def test_a_site_that_is_no_wiki_says_so(serve):
    with pytest.raises(BadInput, match="No MediaWiki was found"):
        list(WikiApi(serve((404, {}, "Not found")).url).query())
