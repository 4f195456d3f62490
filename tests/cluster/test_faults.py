"""One service on real servers, with a fault at a time during a stream of writes."""

import json
import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sql
import urllib3
from prometheus_client.parser import text_string_to_metric_families

from indexer.sources.choose import SourceOptions
from indexer.stores import articles, jobs, parts
from indexer.stores.catalog import BUILD_LEASE, MATCH_LEASE
from indexer.stores.schema import jobs as tables
from indexer.work import identity, verifying
from tests.cluster import corpus
from tests.cluster.service import Service, Stream
from tests.commands import eventually
from tests.servers.mediawiki import running_wiki
from tests.servers.proxy import Proxy
from workers.broker import Broker

SIZE = 400
PASSWORD = "sesame-0451"


@pytest.fixture(scope="module")
def proxy(opensearch):
    with closing(Proxy(opensearch.url)) as proxy:
        yield proxy


@pytest.fixture(scope="module")
def _service(tmp_path_factory, opensearch, broker, postgres, proxy):
    for server in (opensearch, broker, postgres):
        server.start()
    prefix = f"test-{uuid.uuid4().hex[:12]}"
    with postgres.database() as database:
        service = Service(
            tmp_path_factory.mktemp("service"),
            database_url=database.replace("@", f":{PASSWORD}@"),
            broker_url=broker.url,
            elasticsearch_url=proxy.url.replace("//", f"//user:{PASSWORD}@"),
            elasticsearch_index=prefix,
        )
        with closing(service):
            service.start()
            service.wiki.write(corpus.articles(SIZE), wait=False)
            service.wiki.runner.settle()
            yield service
    urllib3.request("DELETE", f"{opensearch.url}/{prefix}*", timeout=60, retries=False)


@pytest.fixture
def service(_service, opensearch, broker, postgres):
    for each in (opensearch, broker, postgres, _service):
        each.start()
    return _service


def metrics(service):
    families = text_string_to_metric_families(service.api.ask("GET", "/metrics").data.decode())
    return {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}


def test_copies_that_arrive_at_the_same_moment_find_each_other(service):
    def put(id):
        return service.api.ask("PUT", f"/api/v1/articles/{id}?wait=true", {"text": corpus.text(id[:-1])}).status

    couples = [(f"twin{number}a", f"twin{number}b") for number in range(4)]
    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(put, [id for couple in couples for id in couple])) == {200}
    assert set(map(frozenset, couples)) <= corpus.queued(service.wiki)


def test_a_bulk_write_gives_a_job_that_ends(service):
    body = {"articles": [{"id": f"bulk{number}", "text": corpus.text(number)} for number in range(5)]}
    path = f"/api/v1/jobs/{service.api.ask('POST', '/api/v1/bulk', body).json()['job']}"
    eventually(lambda: service.api.get(path)["state"] == "done")
    assert service.api.get(path)["done"] == 5
    assert service.backlog() == 0


def test_metrics_add_up_the_requests_of_every_web_process(service):
    counter = "mergewise_requests_total", "GET /healthz", "200"
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(service.api.get, ["/healthz"] * 40))
    assert {metrics(service)[counter] for _ in range(8)} == {40}
    assert metrics(service)["mergewise_workers",] == 2


def test_a_worker_that_is_called_to_help_scans_a_block_and_leaves_its_edges_in_the_catalog(service):
    with service.catalog.lease(BUILD_LEASE):  # A sweep would withdraw the part.
        batch = parts.post(service.catalog, "scan", [(service.catalog.state().generation, 0, 0, 10)])
        with closing(Broker(service.wiki.index)) as broker:
            broker.wake("help", batch)
        eventually(lambda: parts.results(service.catalog, batch, [0]).get(0))
    eventually(lambda: not service.catalog.read(tables.parts.select()))


def test_nothing_is_lost_when_workers_are_killed_and_one_alone_finishes_their_build(service):
    with Stream(service, "worker") as stream:
        job = jobs.add(service.catalog, "reindex")
        while not service.catalog.read(tables.parts.select()):
            if jobs.get(service.catalog, job).state == "done":
                job = jobs.add(service.catalog, "reindex")
        service.kill_workers()
        generation = service.catalog.state().generation
        stream.go_on()
        assert service.api.readiness() == "degraded"
        assert metrics(service)["mergewise_index_lag_seconds",] > 0
        reply = service.api.ask("PUT", "/api/v1/articles/unwatched?wait=true", {"text": corpus.text("unwatched")})
        assert (reply.status, reply.json()["error"]["message"][:20]) == (503, "No worker is running")
        service.workers[0].start()
        eventually(lambda: jobs.get(service.catalog, job).state == "done")
        assert service.catalog.state().generation != generation
    assert stream.failures == []
    service.check_nothing_is_lost()
    assert list(articles.set_aside(service.catalog)) == []


def test_nothing_is_lost_with_the_broker_and_its_data(service, broker):
    with Stream(service, "broker") as stream:
        with service.catalog.lease(MATCH_LEASE):  # so that both workers are in the middle of a task
            eventually(lambda: len(service.catalog.read(sql.text("select 1 from pg_locks where not granted"))) >= 2)
            broker.kill()
        stream.go_on()
        assert service.api.get("/readyz")["checks"]["broker"] == "failing"
        reply = service.api.ask("PUT", "/api/v1/articles/unsent?wait=true", {"text": corpus.text("unsent")})
        assert (reply.status, reply.json()["error"]["message"][:10]) == (503, "The broker")
        broker.start()
        stream.go_on()
    assert stream.failures == []
    service.check_nothing_is_lost()


def test_nothing_is_lost_when_the_api_is_killed(service):
    with Stream(service, "api") as stream:
        service.api.kill()
        eventually(lambda: stream.failures)
        service.api.start()
        stream.go_on()
    service.check_nothing_is_lost()


def test_nothing_is_lost_while_the_search_server_is_down_and_searches_say_so(service, opensearch):
    with Stream(service, "search") as stream:
        opensearch.stop()
        stream.go_on()
        reply = service.api.ask("GET", "/api/v1/search?q=page")
        assert (reply.status, reply.json()["error"]["message"][:17]) == (503, "The search server")
        reply = service.api.ask("GET", "/readyz")
        assert (reply.status, reply.json()["checks"]["search_server"]) == (503, "failing")
        opensearch.start()
        stream.go_on()
    assert stream.failures == []
    service.check_nothing_is_lost()


def test_nothing_is_lost_when_the_catalog_is_killed(service, postgres):
    with Stream(service, "catalog") as stream:
        postgres.kill()
        reply = service.api.ask("GET", "/api/v1/pairs")
        assert (reply.status, reply.json()["error"]["message"][:24]) == (503, "The catalog (PostgreSQL)")
        assert service.api.readiness() == "unavailable"
        assert metrics(service)["mergewise_catalog_up",] == 0
        postgres.start()
        stream.go_on()
    assert set(stream.failures) <= {503}
    service.check_nothing_is_lost()


def test_nothing_is_lost_when_bulks_are_refused(service, proxy):
    with Stream(service, "busy") as stream:
        for refuse in (proxy.reject_bulks, proxy.reject_bulk_items):
            refuse(3)
            proxy.requests.clear()
            eventually(lambda: sum(request.is_bulk for request in proxy.requests[:]) > 3)
    assert stream.failures == []
    service.check_nothing_is_lost()


def test_a_page_that_crashes_its_worker_is_set_aside_and_the_rest_go_on(service):
    with Stream(service, "poison") as stream:
        service.api.ask("PUT", "/api/v1/articles/bad", {"text": "POISON"})
        eventually(lambda: list(articles.set_aside(service.catalog)))
        stream.go_on()
    assert service.api.get("/api/v1/status")["set_aside"] == [
        {"id": "bad", "problem": "It crashed the process that read it."}
    ]
    assert metrics(service)["mergewise_failures_total", "crash"] >= 1
    service.api.ask("PUT", "/api/v1/articles/bad", {"text": corpus.text("mended")})
    assert stream.failures == []
    service.check_nothing_is_lost()
    assert service.api.get("/api/v1/status")["set_aside"] == []


def test_eight_readers_meet_no_error_in_a_minute_of_writes_and_a_reindex(service):
    deadline, generation = time.monotonic() + 60, service.catalog.state().generation

    def read(seed):
        chance, statuses = random.Random(seed), set()
        while time.monotonic() < deadline or not rebuilt.done():
            a, b, c = (f"a{number}" for number in chance.sample(range(SIZE), 3))
            request = chance.choice(
                [
                    ("GET", f"/api/v1/search?q={corpus.text(a).split()[1]}"),
                    ("GET", f"/api/v1/related?id={a}"),
                    ("GET", f"/api/v1/duplicates?id={a}&min_score=0&limit=30"),
                    ("GET", f"/api/v1/compare?a={a}&b={b}"),
                    ("GET", "/api/v1/pairs?min_score=0"),
                    ("POST", "/api/v1/check", {"text": corpus.text(a)}),
                    ("POST", "/api/v1/trees", {"ids": [a, b, c]}),
                ]
            )
            reply = service.api.ask(*request)
            statuses.add(reply.status if reply.status == 200 else (request[1], reply.data))
            time.sleep(0.05)
        return statuses

    with Stream(service, "read") as stream, ThreadPoolExecutor(9) as threads:
        rebuilt = threads.submit(service.wiki.runner.settle, rebuild=True)
        readers = [threads.submit(read, seed) for seed in range(8)]
        rebuilt.result()
        for _ in range(5):
            assert verifying.verify(service.wiki.index).drift == []
            stream.go_on(3)
        assert [reader.result() for reader in readers] == [{200}] * 8
    assert stream.failures == []
    assert service.catalog.state().generation != generation
    service.check_nothing_is_lost()


def test_workers_follow_a_live_wiki_on_their_own_schedule(service, tmp_path):
    with running_wiki(tmp_path) as site:
        service.wiki.read(identity.readings(service.wiki.index, [site.url], SourceOptions()))
        id = site.edit("Followed", corpus.text("a1"))
        eventually(lambda: frozenset({id, "a1"}) in corpus.queued(service.wiki))


def test_logs_are_json_without_secrets_and_a_worker_signs_off(service):
    assert service.workers[0].stop() == 0
    assert metrics(service)["mergewise_workers",] == 1
    for process in (*service.workers, service.api):
        assert PASSWORD not in process.log()
    assert PASSWORD not in json.dumps(service.api.get("/api/v1/status"))
    entries = [json.loads(line) for worker in service.workers for line in worker.log().splitlines()]
    assert any(entry.get("articles", 0) >= SIZE and entry["level"] == "info" for entry in entries)
