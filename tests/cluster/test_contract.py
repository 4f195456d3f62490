"""What must hold on both catalogs and both text stores."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sql

from indexer.errors import Unavailable
from indexer.sources.items import Alias, Removal
from indexer.stores import articles, prints
from indexer.stores.locks import Busy
from indexer.stores.schema import core
from indexer.stores.text import TextEntry
from indexer.work import changes, upkeep, verifying
from tests.cluster import corpus
from tests.cluster.corpus import article, queued
from tests.wikis import client, empty_wiki
from workers.processes import Processes


@pytest.fixture(params=["embedded", "elasticsearch"])
def wiki(request, database_url, tmp_path):
    settings = {"database_url": database_url}
    if request.param == "elasticsearch":
        settings["elasticsearch_url"] = request.getfixturevalue("search_url")
        settings["elasticsearch_index"] = request.getfixturevalue("index_prefix")
    with empty_wiki(tmp_path, **settings) as wiki:
        wiki.write([*corpus.articles(40), article("copy", "a1", categories=("Tools",))])
        yield wiki


def found(wiki, words, **filters):
    reply = client(wiki).get("/api/v1/search", query_string={"q": words, **filters})
    return [hit["id"] for hit in reply.json["results"]]


def key(wiki, id):
    return articles.find(wiki.index.catalog, id).key


def drift(wiki):
    return {(each.store, each.problem): each.examples for each in verifying.verify(wiki.index).drift}


def repair(wiki):
    return verifying.repair(wiki.index, lambda rebuild: wiki.runner.settle(rebuild=rebuild))


def test_adds_edits_and_deletes_show_in_searches_and_the_queue(wiki):
    assert queued(wiki) == {frozenset({"a1", "copy"})}
    assert found(wiki, corpus.text("a1")[:60], category="tools") == ["copy"]
    wiki.write([article("new", text=f"{corpus.text('a2')} Quokka."), Alias("r", "Wombat", "Page a3")])
    assert (found(wiki, "quokka"), found(wiki, "wombat")) == (["new"], ["a3"])
    assert frozenset({"a2", "new"}) in queued(wiki)
    wiki.write([article("new", "other"), Removal("copy")])
    assert (found(wiki, "quokka"), queued(wiki)) == ([], set())
    assert "copy" not in {*corpus.paired(wiki), *found(wiki, corpus.text("a1")[:60])}
    assert drift(wiki) == {}


def test_a_stale_write_undoes_neither_an_edit_nor_a_delete(wiki):
    wiki.write([article("a5", text="Quokka.", revision=5), Removal("a6", 5)])
    late = wiki.write([article("a5", text="Wombat.", revision=4), article("a6", text="Wombat.", revision=4)])
    assert late.outcomes == ["stale", "stale"]
    prints.save(wiki.index.catalog, wiki.index.view().generation.number, [prints.Print(key(wiki, "a5"), 1)])
    assert (found(wiki, "quokka"), found(wiki, "wombat"), drift(wiki)) == (["a5"], [], {})


def test_copies_that_are_written_at_once_find_each_other(wiki):
    couples = [(f"x{number}", f"y{number}") for number in range(3)]
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda id: wiki.write([article(id, id[1:])]), [id for couple in couples for id in couple]))
    assert set(map(frozenset, couples)) <= queued(wiki)


def test_a_reindex_keeps_the_writes_that_come_during_it_and_the_old_generation_goes(wiki, monkeypatch):
    old = wiki.index.view().generation
    coming = {
        "Indexing": article("early", "a7"),
        "Finding neighbours": Removal("copy"),
        "Scoring pairs": article("late", "a8"),
    }

    def write(stage, *_):
        if stage in coming:
            written = wiki.write([coming.pop(stage)], wait=stage != "Scoring pairs")
            assert written.keys

    wiki.runner.settle(write, rebuild=True)
    assert not coming
    assert queued(wiki) == {frozenset({"a7", "early"}), frozenset({"a8", "late"})}
    assert verifying.verify(wiki.index) == verifying.Verification(42)

    monkeypatch.setattr(upkeep, "_GRACE_SECONDS", -1)
    wiki.runner.settle()
    for table in (core.fingerprints, core.neighbourhoods, core.pairs):
        assert not wiki.index.catalog.read(table.select().where(table.c.generation == old.number))
    with pytest.raises(Unavailable, match="replaced"):
        prints.save(wiki.index.catalog, old.number, [prints.Print(1, 99)])


def test_verify_takes_no_write_in_flight_for_drift(wiki, monkeypatch):
    wiki.write([article("a1", "edited"), Removal("a2"), article("new")], wait=False)
    assert verifying.verify(wiki.index) == verifying.Verification(39, 3)

    replica = verifying._replica

    def write_meanwhile(generation):
        changes.apply(wiki.index, Processes(wiki.index), wiki.write([article("a3", "edited")], wait=False).keys)
        return replica(generation)

    monkeypatch.setattr(verifying, "_replica", write_meanwhile)
    assert verifying.verify(wiki.index) == verifying.Verification(38, 4)


def test_verify_finds_and_mends_lost_rows_without_a_new_generation(wiki):
    catalog, generation = wiki.index.catalog, wiki.index.view().generation
    catalog.run(core.fingerprints.delete().where(core.fingerprints.c.key == key(wiki, "a9")))
    catalog.run(core.pairs.delete().where(core.pairs.c.low == key(wiki, "a1"), core.pairs.c.high == key(wiki, "copy")))
    wanted = {
        ("fingerprints", "missing"): ["a9"],
        ("faiss", "left behind"): ["a9"],
        ("pairs", "unlike the queue"): ["a1", "copy"],
    }
    if generation.text_server:
        generation.text_server.write([TextEntry(key(wiki, "a4"), catalog.state().version, deleted=True)])
        wanted["text", "missing"] = ["a4"]
    assert drift(wiki) == wanted
    result = repair(wiki)
    assert (result.drift, len(result.mended)) == ([], len(wanted))
    assert queued(wiki) == {frozenset({"a1", "copy"})}
    assert found(wiki, corpus.text("a4")[:80])[0] == "a4"
    assert wiki.index.view().generation is generation


def test_verify_finds_and_mends_damaged_files_and_a_lost_text_index(wiki):
    generation = wiki.index.view().generation
    (path,) = wiki.index.replica_folder(generation.number).glob("*/*.faiss")
    path.write_bytes(path.read_bytes()[:-8] + b"\1" * 8)
    if generation.text_server:
        generation.text_server.drop()
    assert {store for store, _ in drift(wiki)} == ({"faiss", "text"} if generation.text_server else {"faiss"})
    assert repair(wiki).drift == []
    assert found(wiki, corpus.text("a4")[:80])[0] == "a4"


def test_a_lease_has_one_holder(database_url, tmp_path):
    with empty_wiki(tmp_path, database_url=database_url) as wiki:
        catalog = wiki.index.catalog
        with catalog.lease("x"), pytest.raises(Busy), catalog.lease("x", wait=False):
            pass
        with catalog.lease("x", wait=False), catalog.lease("y", wait=False):
            assert wiki.write([article("a")], wait=False).keys


def test_whoever_has_lost_a_lease_with_its_connection_writes_nothing(postgres_url, tmp_path):
    with empty_wiki(tmp_path, database_url=postgres_url) as wiki:
        catalog = wiki.index.catalog
        with catalog.lease("x"):
            catalog.read(sql.text("select pg_terminate_backend(pid, 60000) from pg_locks where locktype = 'advisory'"))
            for _ in range(2):
                with pytest.raises(Unavailable, match="PostgreSQL"):
                    wiki.write([article("a")], wait=False)
        assert catalog.state().version == 0
        assert wiki.write([article("a")], wait=False).keys


def test_a_catalog_that_hangs_or_restarts_is_named_and_then_used_again(postgres, postgres_url, tmp_path):
    with empty_wiki(tmp_path, database_url=postgres_url) as wiki:
        catalog = wiki.index.catalog
        catalog.close()  # so that the pool holds just one connection
        ((backend,),) = catalog.read(sql.select(sql.func.pg_backend_pid()))
        frozen = [backend, int((postgres.folder / "data/postmaster.pid").read_text().split()[0])]
        try:
            for process in frozen:
                os.kill(process, signal.SIGSTOP)
            with pytest.raises(Unavailable, match=r"catalog \(PostgreSQL\)"):
                catalog.state()
        finally:
            for process in frozen:
                os.kill(process, signal.SIGCONT)
        assert catalog.state().name == wiki.index.name
        postgres.restart()
        assert catalog.state().name == wiki.index.name
