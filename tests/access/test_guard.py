import os
import re
from unittest import mock

import pytest
import sqlalchemy as sql

from indexer.errors import BadInput
from indexer.settings import Settings
from searchapi.access import accounts, tokens
from searchapi.access.exposure import Exposure, check_start
from searchapi.access.roles import ROLES
from searchapi.web import server
from searchapi.web.app import create_app

NETWORK = "0.0.0.0"  # only told to the app: nothing here listens
DRAFT = {"title": "Sick days", "text": "Tell your manager when you are ill."}
PUBLIC = {"/healthz", "/readyz", "/login", "/logout", "/static/<path:filename>"}
READ_ONLY_POSTS = {"/api/v1/check", "/api/v1/trees", "/check", "/mediawiki/duplicates", "/mediawiki/connect"}


def every_request(app):
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods):
            yield rule.rule, method, re.sub(r"<[^>]+>", "1", rule.rule)


def without_routes(app):
    """Each route only says that it was reached."""
    for endpoint in app.view_functions:
        app.view_functions[endpoint] = lambda **_: "reached"
    return app


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_on_loopback_only_loopback_host_names_are_answered(open_sample):
    client = create_app(open_sample()).test_client()
    for host in ("localhost", "LOCALHOST:8000", "127.0.0.1:9", "[::1]:8000", "localhost."):
        assert client.get("/api/v1/pairs", headers={"Host": host}).status_code == 200
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "localhost@other.example"):
        for path in ("/api/v1/pairs", "/healthz", "/nowhere"):
            reply = client.get(path, headers={"Host": host})
            assert reply.status_code == 403
            assert "ALLOWED_HOSTS" in reply.text


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "X-Real-IP", "X-Forwarded-Host", "Via"])
def test_a_server_without_logins_does_not_answer_a_proxy(open_sample, header):
    reply = create_app(open_sample()).test_client().get("/api/v1/pairs", headers={header: "192.0.2.1"})
    assert reply.status_code == 403


@pytest.mark.parametrize("address", ["127.0.0.1", NETWORK])
def test_no_route_takes_a_write_from_another_site(open_sample, address):
    wiki = open_sample()
    app = without_routes(create_app(wiki, address))
    client, token = app.test_client(), bearer(tokens.add(wiki.index.catalog, "robot", "write"))
    foreign = [
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": "http://localhost"},
    ]
    own = [{}, {"Origin": "http://localhost"}, {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}]
    writes = [(method, path) for _, method, path in every_request(app) if method not in ("GET", "HEAD", "OPTIONS")]
    assert len(writes) > 5
    for method, path in writes:
        for headers in foreign + own:
            reply = client.open(path, method=method, headers=headers | token)
            assert reply.status_code == (403 if headers in foreign else 200), (method, path, headers)


def test_on_loopback_the_guard_asks_no_store(open_sample):
    wiki = open_sample()
    client = create_app(wiki).test_client()
    statements = []
    sql.event.listen(wiki.index.catalog.engine, "before_cursor_execute", lambda *event: statements.append(event[2]))
    client.set_cookie("mergewise_session", "anything")
    assert client.get("/healthz", headers=bearer("anything")).status_code == 200
    assert statements == []


@pytest.mark.parametrize(("address", "settings"), [(NETWORK, {}), ("127.0.0.1", {"allowed_hosts": "docs.example"})])
def test_with_logins_every_route_but_the_public_ones_refuses_a_stranger(open_sample, address, settings):
    app = create_app(open_sample(**settings), address)
    app.add_url_rule("/added/later", "later", lambda: "reached", methods=["GET", "PATCH"])
    client = without_routes(app).test_client()
    for rule, method, path in [*every_request(app), ("", "GET", "/nowhere")]:
        for headers in ({}, bearer("mergewise_wrong"), bearer(""), {"Authorization": "Basic YTpi"}):
            reply = client.open(path, method=method, headers=headers)
            assert reply.status_code == (200 if rule in PUBLIC else 401), (method, path)


def test_each_role_opens_its_routes_and_no_others(open_sample):
    wiki = open_sample()
    app = create_app(wiki, NETWORK)
    app.add_url_rule("/added/later", "later", lambda: "reached", methods=["GET", "POST"])
    client = without_routes(app).test_client()
    for role in ROLES:
        headers = bearer(tokens.add(wiki.index.catalog, role, role))
        for rule, method, path in every_request(app):
            reads = method in ("GET", "HEAD", "OPTIONS") or rule in PUBLIC | READ_ONLY_POSTS
            allowed = reads or role == "write" or (role == "review" and rule.startswith("/api/v1/verdicts"))
            reply = client.open(path, method=method, headers=headers)
            assert reply.status_code == (200 if allowed else 403), (role, method, path)


def test_a_token_works_until_it_is_revoked(open_sample):
    wiki = open_sample()
    client = create_app(wiki, NETWORK).test_client()
    headers = bearer(tokens.add(wiki.index.catalog, "robot"))
    reply = client.post("/api/v1/check", json=DRAFT, headers=headers)
    assert (reply.status_code, reply.headers["Cache-Control"]) == (200, "no-store")
    assert client.delete("/api/v1/articles/1", headers=headers).json["error"]["code"] == "forbidden"
    tokens.revoke(wiki.index.catalog, "robot")
    reply = client.post("/api/v1/check", json=DRAFT, headers=headers)
    assert reply.json["error"]["code"] == "unauthenticated"
    assert reply.headers["WWW-Authenticate"].startswith("Bearer")


def test_allowed_hosts_are_the_only_other_names_but_health_checks_take_any(open_sample):
    wiki = open_sample(allowed_hosts="Docs.example, https://second.example:8443/")
    client = create_app(wiki).test_client()
    token = bearer(tokens.add(wiki.index.catalog, "robot"))
    for host, status in (("docs.example:8000", 200), ("second.example", 200), ("other.example", 403)):
        assert client.get("/api/v1/pairs", headers={"Host": host} | token).status_code == status
    assert client.get("/readyz", headers={"Host": "192.0.2.7:8000"}).status_code == 200
    behind_a_proxy = {"Host": "127.0.0.1:8000", "Origin": "https://second.example:8443", "Via": "1.1 proxy"}
    assert client.post("/api/v1/check", json=DRAFT, headers=behind_a_proxy | token).status_code == 200


@pytest.mark.parametrize(
    ("address", "settings"), [(NETWORK, {}), ("::", {}), ("", {}), ("127.0.0.1", {"allowed_hosts": "docs.example"})]
)
def test_serving_others_needs_an_account_first(open_sample, quick_hashes, address, settings):
    wiki = open_sample(**settings)
    tokens.add(wiki.index.catalog, "robot")
    with pytest.raises(BadInput, match="accounts add"):
        check_start(wiki.settings, address)
    accounts.add(wiki.index.catalog, "ana", "a long password")
    check_start(wiki.settings, address)


def test_serve_checks_before_it_listens(open_sample, monkeypatch):
    monkeypatch.setattr("granian.Granian", lambda *_, **__: pytest.fail("It would have listened."))
    with mock.patch.dict(os.environ), pytest.raises(BadInput, match="accounts add"):
        server.run(open_sample(allowed_hosts="docs.example").settings, "127.0.0.1", 0)


@pytest.mark.parametrize(
    "settings",
    [{"allowed_hosts": "*"}, {"wiki_origins": "*"}, {"wiki_origins": "wiki.example"}, {"wiki_origins": "null"}],
)
def test_a_wildcard_or_half_an_origin_is_refused_by_name(settings):
    with pytest.raises(BadInput, match=next(iter(settings)).upper()):
        Exposure.of(Settings(**settings), "127.0.0.1")


def test_origins_are_read_as_browsers_spell_them():
    settings = Settings(wiki_origins="HTTPS://Wiki.example:443/wiki/Main_Page, http://[::1]:8080,")
    assert Exposure.of(settings, "::1").wiki_origins == {"https://wiki.example", "http://[::1]:8080"}


def test_every_reply_forbids_inline_code_and_framing(open_sample):
    client = create_app(open_sample(), NETWORK).test_client()
    for path in ("/login", "/healthz", "/api/v1/pairs", "/static/base.css"):
        with client.get(path) as reply:
            policy = reply.headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
            assert reply.headers["X-Content-Type-Options"] == "nosniff"
            assert "Access-Control-Allow-Origin" not in reply.headers


def test_the_openapi_document_names_the_role_of_each_operation(open_sample):
    spec = create_app(open_sample()).test_client().get("/api/v1/openapi.json").json
    assert spec["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
    assert spec["paths"]["/healthz"]["get"]["security"] == []
    assert spec["paths"]["/api/v1/check"]["post"]["security"] == [{"token": ["read"]}, {"login": ["read"]}]
    assert {"token": ["write"]} in spec["paths"]["/api/v1/bulk"]["post"]["security"]
