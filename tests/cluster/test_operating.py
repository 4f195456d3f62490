import json
import logging
import socket
import ssl
from contextlib import closing, suppress

import msgspec
import pytest
import trustme
import urllib3

from indexer import logs
from indexer.errors import BadInput, Unavailable
from indexer.stores import articles, jobs, roster
from indexer.stores.schema import core
from indexer.stores.schema.jobs import workers
from indexer.work import changes
from tests.cluster import corpus
from tests.cluster.corpus import article
from tests.cluster.service import Api
from tests.commands import eventually, run, run_json
from tests.servers.proxy import Proxy
from tests.wikis import client, empty_wiki, sample_wiki
from workers import cluster, runner


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("BROKER_URL", "", "needs BROKER_URL"),
        ("BROKER_URL", "amqp://guest:sesame@127.0.0.1", "not of the form"),
        ("BROKER_URL", "redis://:ses/ame@127.0.0.1", "not of the form"),
        ("ELASTICSEARCH_API_KEY", "sesame", "ELASTICSEARCH_URL is not"),
    ],
)
def test_settings_that_cannot_work_are_refused_without_their_secrets(tmp_path, monkeypatch, name, value, message):
    monkeypatch.setenv(f"MERGEWISE_{name}", value)
    if name != "BROKER_URL":
        monkeypatch.setenv("MERGEWISE_BROKER_URL", "unused")
    output = run(tmp_path, "worker", status=1).output
    assert message in output
    assert "ses" not in output


def test_nobody_builds_with_settings_that_a_running_worker_would_undo(tmp_path):
    with empty_wiki(tmp_path) as wiki:
        roster.sign(wiki.index.catalog, msgspec.structs.replace(wiki.settings, language="it"), "w")
        with pytest.raises(BadInput, match="LANGUAGE is not set here but it for the worker w"):
            wiki.write([article("a")])
        wiki.index.catalog.run(workers.update().values(machine="elsewhere"))
        with pytest.raises(BadInput, match="another host"):
            wiki.runner.settle()


def test_the_health_check_passes_only_for_a_worker_on_this_host(tmp_path):
    with empty_wiki(tmp_path) as wiki:
        roster.sign(wiki.index.catalog, wiki.settings, "elsewhere-0a1b2c")
        assert "No worker on" in run(tmp_path, "worker", "--check", status=1).output
        roster.sign(wiki.index.catalog, wiki.settings, f"{socket.gethostname()}-0a1b2c")
        assert run(tmp_path, "worker", "--check").output == ""


def test_index_says_that_no_worker_is_running_and_keeps_the_articles(tmp_path, broker_url, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.2)
    monkeypatch.setenv("MERGEWISE_BROKER_URL", broker_url)
    (tmp_path / "a.jsonl").write_text('{"id": "a", "text": "Quokka."}')
    assert "No worker is running" in run(tmp_path / "data", "index", tmp_path / "a.jsonl", status=1).output
    assert run_json(tmp_path / "data", "status")["backlog"] == 1


@pytest.mark.parametrize("mode", ["embedded", "cluster"])
def test_a_writer_does_not_wait_for_ever(tmp_path, request, monkeypatch, mode):
    monkeypatch.setattr(runner, "WAIT_SECONDS", 0)
    with empty_wiki(tmp_path, broker_url=request.getfixturevalue("broker_url") if mode == "cluster" else "") as wiki:
        roster.sign(wiki.index.catalog, wiki.settings, "busy")
        with wiki.index.catalog.lease("build"), pytest.raises(Unavailable, match="The write is stored"):
            wiki.write([article("a")])


def test_a_rehearsal_changes_nothing(tmp_path):
    with sample_wiki(tmp_path) as wiki:
        state, pairs = wiki.index.catalog.state(), corpus.queued(wiki, 0)
        changes.rehearse(wiki.index.view().generation)
        assert (wiki.index.catalog.state(), corpus.queued(wiki, 0)) == (state, pairs)
        assert wiki.index.view().snapshot.staleness == 0


def test_a_write_job_follows_its_articles_and_stays_done(tmp_path):
    with sample_wiki(tmp_path) as wiki:
        http, job = client(wiki), wiki.write(corpus.articles(2), wait=False).job
        assert http.get(f"/api/v1/jobs/{job}").json.items() >= {"state": "waiting", "done": 0, "total": 2}.items()
        wiki.runner.settle()
        for _ in range(2):
            assert http.get(f"/api/v1/jobs/{job}").json.items() >= {"state": "done", "done": 2}.items()
            wiki.write([article("a0", "edited")], wait=False)
        assert http.get("/api/v1/jobs/%00").status_code == 404


def test_a_build_that_keeps_killing_its_workers_fails(tmp_path):
    with empty_wiki(tmp_path) as wiki:
        job = jobs.add(wiki.index.catalog, "index")
        assert sum(bool(jobs.take_builds(wiki.index.catalog)) for _ in range(20)) == 10
        assert "keep dying" in jobs.get(wiki.index.catalog, job).error


def test_verify_exits_with_1_until_the_drift_is_repaired(tmp_path):
    with sample_wiki(tmp_path) as wiki:
        wiki.index.catalog.run(core.neighbourhoods.delete().where(core.neighbourhoods.c.key == 3))
    assert "missing neighbours" in run(tmp_path, "verify", status=1).output
    assert all(each["mended"] for each in run_json(tmp_path, "verify", "--repair")["drift"])
    assert "Indexed" in run(tmp_path, "reindex").output
    assert "No drift" in run(tmp_path, "verify").output


def test_embedded_a_page_that_crashes_the_server_is_set_aside(tmp_path):
    with sample_wiki(tmp_path / "data") as wiki, closing(Api(tmp_path / "data", {"processes": 1})) as api:
        api.start()
        eventually(lambda: api.readiness() == "ready")
        with suppress(urllib3.exceptions.ProtocolError):  # The crash may come before the reply has left.
            api.ask("PUT", "/api/v1/articles/bad", {"text": "POISON"})
        eventually(lambda: "bad" in dict(articles.set_aside(wiki.index.catalog)))
        assert api.ask("PUT", "/api/v1/articles/good?wait=true", {"text": "Quokka."}).status == 200
        assert api.get("/api/v1/search?q=quokka")["results"][0]["id"] == "good"


def test_a_broker_behind_tls_must_have_a_trusted_certificate(tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    with (
        closing(Proxy("", tls=context)) as server,
        empty_wiki(tmp_path, broker_url=server.url.replace("https", "rediss")) as wiki,
    ):
        eventually(lambda: "no TLS certificate that is trusted" in wiki.runner.checks()["broker"])


def test_a_log_entry_is_one_line_of_json_or_of_harmless_text():
    record = logging.makeLogRecord({"name": "workers.x", "msg": "a\n\x1b[2J%s", "args": ("b",), "levelname": "INFO"})
    record.job = "7"
    entry = logs.JsonFormatter().format(record)
    assert json.loads(entry).items() >= {"message": "a\n\x1b[2Jb", "level": "info", "job": "7"}.items()
    assert entry.isprintable()
    assert logs.TerminalFormatter().format(record).isprintable()
