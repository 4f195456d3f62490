import gzip

import pytest

from indexer.sources.items import Alias, Removal
from indexer.stores import assets, migration, transfer
from indexer.stores.schema import core
from searchapi.triage import history
from tests.cluster import corpus
from tests.cluster.corpus import article, queued
from tests.commands import run, run_json
from tests.wikis import client, empty_wiki, sample_wiki


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """A wiki with something of every kind, and its export."""
    folder = tmp_path_factory.mktemp("exported")
    with sample_wiki(folder / "data") as wiki:
        wiki.write([article("é/\u2028", text="NUL \0 and 𝄞"), Removal("gone", 7), Alias("r", "Other", "Page é/\u2028")])
        wiki.runner.settle(rebuild=True)
        http = client(wiki)
        for pair, verdict in zip(sorted(map(sorted, queued(wiki, 0)))[:2], ("merge", "related"), strict=True):
            body = {"source": pair[0], "target": pair[1], "verdict": verdict}
            assert http.post("/api/v1/verdicts", json=body).status_code < 300
        run(folder / "data", "export", folder / "wiki.jsonl")
        yield wiki, folder / "wiki.jsonl"


def rows(wiki):
    tables = migration.tables().tables
    return {name: set(map(tuple, wiki.index.catalog.read(tables[name].select()))) for name in transfer.CARRIED}


def test_an_import_has_the_same_rows_queue_and_verdicts(exported, database_url, tmp_path, monkeypatch):
    original, path = exported
    monkeypatch.setenv("MERGEWISE_DATABASE_URL", database_url)
    run(tmp_path / "data", "import", path)
    assert run_json(tmp_path / "data", "verify")["drift"] == []
    with empty_wiki(tmp_path / "data", database_url=database_url) as copy:
        assert rows(copy) == rows(original)
        assert queued(copy, 0) == queued(original, 0) != set()
        verdicts = history.history(copy.index).results
        assert len(verdicts) == 2
        assert verdicts == history.history(original.index).results
        run(tmp_path / "data", "export", tmp_path / "again.jsonl.gz")
        again = gzip.decompress((tmp_path / "again.jsonl.gz").read_bytes())
        assert sorted(again.splitlines()) == sorted(path.read_bytes().splitlines())
        assert copy.write([article("gone", revision=6), article("new")]).outcomes == ["stale", "added"]


def test_an_import_keeps_a_teams_own_vectors(tmp_path):
    with empty_wiki(tmp_path / "a") as original, empty_wiki(tmp_path / "b") as copy:
        name = assets.save(original.index.catalog, "vectors", bytes(range(256)))
        original.index.catalog.run(core.state.update().values(vectors=name))
        transfer.export(original.index.catalog, tmp_path / "export")
        transfer.restore(copy.index.catalog, tmp_path / "export")
        assert assets.load(copy.index.catalog, copy.index.catalog.state().vectors) == bytes(range(256))


def test_every_table_is_carried_or_known_to_stay_behind():
    derived = {
        "state",
        "generations",
        "fingerprints",
        "neighbourhoods",
        "pairs",
        "jobs",
        "parts",
        "workers",
        "failures",
    }
    logins = {"accounts", "tokens", "sessions", "login_failures"}
    assert set(migration.tables().tables) == {*transfer.CARRIED, *derived, *logins}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda lines: lines[:-1], "cut off"),
        (lambda lines: lines[:5] + lines[6:], "lost lines"),
        (lambda lines: [*lines[:3], b"{]", *lines[4:]], "line 4"),
        (lambda lines: lines[1:], "not made by `mergewise export`"),
        (lambda lines: [b'{"mergewise_export": 2}'], "newer mergewise"),
        (lambda lines: lines + lines, "line"),
    ],
)
def test_a_spoilt_export_imports_nothing(exported, tmp_path, spoil, message):
    (tmp_path / "spoilt").write_bytes(b"\n".join(spoil(exported[1].read_bytes().splitlines())))
    assert message in run(tmp_path / "data", "import", tmp_path / "spoilt", status=1).output
    with empty_wiki(tmp_path / "data") as wiki:
        assert not any(rows(wiki).values())


def test_an_import_leaves_a_catalog_with_articles_alone(exported, tmp_path):
    with empty_wiki(tmp_path) as wiki:
        wiki.write(corpus.articles(1), wait=False)
    assert "already holds articles" in run(tmp_path, "import", exported[1], status=1).output


def test_an_export_is_private_and_replaces_only_an_export(exported, tmp_path):
    wiki, path = exported
    run(wiki.settings.folder, "export", path)
    assert path.stat().st_mode & 0o077 == 0
    (tmp_path / "mine.jsonl").write_text('{"id": "a", "text": "b"}')
    assert "left alone" in run(wiki.settings.folder, "export", tmp_path / "mine.jsonl", status=1).output
    assert [each.name for each in tmp_path.iterdir()] == ["mine.jsonl"]
