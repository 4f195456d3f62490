from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import g

from searchapi.access import accounts, sessions, throttle, tokens
from searchapi.web.app import create_app
from tests.wikis import empty_wiki

PASSWORD = "pässword for tests"


@pytest.fixture
def wiki(tmp_path, quick_hashes):
    with empty_wiki(tmp_path, allowed_hosts="docs.example") as opened:
        accounts.add(opened.index.catalog, "Ana", PASSWORD)
        yield opened


@pytest.fixture
def app(wiki):
    app = create_app(wiki)
    app.add_url_rule("/who", "who", lambda: g.user)
    return app


def log_in(client, name="Ana", password=PASSWORD, address="192.0.2.1", **options):
    options.setdefault("headers", {"X-Forwarded-For": address})
    return client.post("/login", data={"name": name, "password": password}, **options)


def guess(app, times, **options):
    return [log_in(app.test_client(), password="wrong", **options).status_code for _ in range(times)]


def test_a_browser_is_sent_to_log_in_and_then_back(app):
    client = app.test_client()
    login_page = client.get("/who?a=1%262", headers={"Accept": "text/html"}).location
    assert client.get(login_page).status_code == 200
    reply = client.post(login_page, data={"name": " ANA", "password": "pa\u0308ssword for tests"})
    assert reply.location == "/who?a=1%262"
    assert client.get(reply.location).text == "Ana"


def test_a_wrong_name_and_a_wrong_password_look_alike(app):
    for name, password in (("Ana", "wrong"), ("Nobody", PASSWORD), ("", ""), ("a\0", "\0"), ('"><b>', "x")):
        reply = log_in(app.test_client(), name, password)
        assert reply.status_code == 401
        assert "The name or the password is wrong." in reply.text and "<b>" not in reply.text
        assert "Set-Cookie" not in reply.headers


def test_a_login_never_leads_to_another_site(app):
    for page in ("//other.example", "/\\other.example", "https://other.example", "/\t/other.example", "javascript:1"):
        assert log_in(app.test_client(), query_string={"next": page}).location == "/"


def test_cookies_are_hidden_from_scripts_and_other_sites_and_kept_to_https(app):
    for headers, secure in (({}, False), ({"Origin": "https://docs.example"}, True)):
        cookies = log_in(app.test_client(), headers=headers).headers.getlist("Set-Cookie")
        assert len(cookies) == 2
        assert all("HttpOnly" in each and "SameSite=Lax" in each and ("; Secure" in each) == secure for each in cookies)


@pytest.mark.parametrize("event", ["logout", "password", "removal", "expiry"])
def test_a_session_ends_even_for_a_copy_of_its_cookie(app, wiki, pass_time, event):
    client, copy, catalog = app.test_client(), app.test_client(), wiki.index.catalog
    log_in(client)
    copy.set_cookie("mergewise_session", client.get_cookie("mergewise_session").value)
    assert copy.get("/who").status_code == 200
    {
        "logout": lambda: client.post("/logout"),
        "password": lambda: accounts.set_password(catalog, "ana", "another password"),
        "removal": lambda: (accounts.remove(catalog, "ana"), accounts.add(catalog, "Ana", PASSWORD)),
        "expiry": lambda: pass_time(sessions.SESSION_SECONDS + 1),
    }[event]()
    assert copy.get("/who").status_code == 401


def test_removing_the_last_account_shuts_the_server(app, wiki):
    accounts.remove(wiki.index.catalog, "Ana")
    assert log_in(app.test_client()).status_code == 401
    assert app.test_client().get("/who").status_code == 401
    assert create_app(wiki).test_client().get("/api/v1/pairs").status_code == 401


def test_a_new_role_holds_from_the_next_request(app, wiki):
    client = app.test_client()
    log_in(client)
    assert client.delete("/api/v1/articles/1").status_code == 403
    accounts.set_role(wiki.index.catalog, "ana", "write")
    assert client.delete("/api/v1/articles/1").status_code != 403


def test_no_secret_is_stored(app, wiki):
    client = app.test_client()
    log_in(client, name=PASSWORD)
    log_in(client)
    token = tokens.add(wiki.index.catalog, "robot")
    stored = b"".join(path.read_bytes() for path in wiki.settings.folder.glob("catalog*"))
    assert b"robot" in stored
    for secret in (PASSWORD, token, client.get_cookie("mergewise_session").value):
        assert secret.encode() not in stored


def test_failed_logins_are_slowed_in_every_process_for_a_minute_at_most(app, wiki, pass_time):
    assert guess(app, 6) == [401] * 5 + [429]
    with empty_wiki(wiki.settings.folder, allowed_hosts="docs.example") as other:
        assert log_in(create_app(other).test_client()).status_code == 429
    waits = []
    for _ in range(8):
        waits.append(int(log_in(app.test_client()).headers["Retry-After"]))
        pass_time(waits[-1])
        assert guess(app, 1) == [401]
    assert waits == [1, 2, 4, 8, 16, 32, 60, 60]
    pass_time(60)
    assert log_in(app.test_client()).status_code == 303
    assert guess(app, 2) == [401, 401]


def test_guesses_sent_at_once_are_slowed_too(app, pass_time):
    with ThreadPoolExecutor(10) as threads:
        statuses = [status for (status,) in threads.map(lambda _: guess(app, 1), range(10))]
    assert sorted(statuses) == [401] * 5 + [429] * 5


def test_a_stranger_does_not_lock_out_another_address(app, pass_time):
    assert guess(app, 30, address="198.51.100.9")[-1] == 429
    assert log_in(app.test_client()).status_code == 303


def test_guesses_from_many_addresses_are_slowed_but_a_known_browser_gets_in(app, pass_time):
    known = app.test_client()
    log_in(known)
    known.post("/logout")
    statuses = [guess(app, 1, address=f"198.51.100.{number}")[0] for number in range(21)]
    assert statuses == [401] * 20 + [429]
    assert log_in(known).status_code == 303


def test_guesses_at_many_names_are_slowed(app, pass_time):
    statuses = [guess(app, 1, name=f"n{number}", address=f"2001:db8::{number}")[0] for number in range(31)]
    assert statuses == [401] * 30 + [429]


def test_accounts_and_sessions_work_on_postgresql(tmp_path, postgres_url, quick_hashes, pass_time):
    with empty_wiki(tmp_path, database_url=postgres_url) as wiki:
        catalog = wiki.index.catalog
        accounts.add(catalog, "Ana", PASSWORD)
        assert tokens.holder(catalog, tokens.add(catalog, "robot")).name == "robot"
        secret = sessions.log_in(catalog, "ana", PASSWORD, "here").secret
        key = sessions.gadget_key(catalog, secret, "https://wiki.example")
        assert sessions.holder(catalog, key, "https://wiki.example").name == "Ana"
        accounts.remove(catalog, "Ana")
        assert sessions.holder(catalog, secret) is None
        with pytest.raises(throttle.TooSoon):
            for _ in range(6):
                sessions.log_in(catalog, "a\0", "wrong", "here")
