import json

import pytest
from click.testing import CliRunner

from searchapi.access import sessions, tokens
from searchapi.cli.main import with_commands
from tests.wikis import empty_wiki


@pytest.fixture
def run(tmp_path):
    return lambda *words, input=None: CliRunner().invoke(with_commands(), ["--data", str(tmp_path), *words], input)


def test_an_account_is_added_changed_and_removed(run, tmp_path):
    assert run("accounts", "add", "Ana", input="first password\r\n").exit_code == 0
    assert run("accounts", "role", "ana", "write").exit_code == 0
    (listed,) = json.loads(run("accounts", "list", "--format", "json").stdout)["results"]
    assert listed == {"name": "Ana", "role": "write", "created_at": listed["created_at"]}
    with empty_wiki(tmp_path) as wiki:
        assert sessions.log_in(wiki.index.catalog, "Ana", "first password", "")
        assert run("accounts", "password", "Ana", input="second password").exit_code == 0
        assert not sessions.log_in(wiki.index.catalog, "Ana", "first password", "")
    assert "last account" in run("accounts", "remove", "Ana").stderr
    assert run("accounts", "list").stdout == "No accounts.\n"


def test_a_token_is_printed_once_and_alone(run, tmp_path):
    token = run("tokens", "add", "ci").stdout.removesuffix("\n")
    listing = run("tokens", "list").stdout
    assert "ci" in listing and token not in listing
    with empty_wiki(tmp_path) as wiki:
        assert tokens.holder(wiki.index.catalog, token).role == "read"
        assert run("tokens", "revoke", "ci").exit_code == 0
        assert tokens.holder(wiki.index.catalog, token) is None


@pytest.mark.parametrize(
    ("words", "password", "message"),
    [
        (["accounts", "add", "Ana"], "", "A password is 8 to"),
        (["accounts", "add", "Ana"], "with\ta tab in it", "cannot be typed"),
        (["accounts", "add", "administrator"], "Administrator", "same as the name"),
        (["accounts", "add", "CI"], "a long password", "already a token named 'ci'"),
        (["accounts", "add", "a\x1b[2J"], "a long password", "printable"),
        (["accounts", "password", "Ana"], "a long password", "no account named 'Ana'"),
        (["accounts", "remove", "ci"], "", "no account named 'ci'"),
        (["tokens", "revoke", "other"], "", "no token named 'other'"),
    ],
)
def test_a_mistake_is_named(run, quick_hashes, words, password, message):
    run("tokens", "add", "ci")
    result = run(*words, input=password)
    assert result.exit_code != 0
    assert message in result.stderr
