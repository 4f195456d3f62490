"""Real workers and a real API, each with a data folder of its own, and a client that keeps writing."""

import os
import random
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import urllib3

from indexer.settings import Settings
from indexer.stores import articles, roster
from indexer.stores.schema import core
from indexer.stores.schema.jobs import workers
from indexer.work import verifying
from searchapi.wiki import Wiki
from tests.cluster import corpus
from tests.commands import eventually
from tests.servers.process import free_port

_PATH = Path(__file__).with_name("crashing"), Path(__file__).parents[2]


class Process:
    """A `mergewise` command with all its children. A page that holds the word POISON crashes them."""

    def __init__(self, folder, settings, *arguments):
        self._arguments, self._log, self._process = arguments, folder.with_suffix(".log"), None
        variables = {f"MERGEWISE_{name.upper()}": str(value) for name, value in (settings | {"data": folder}).items()}
        self._environment = os.environ | variables | {"PYTHONPATH": os.pathsep.join(map(str, _PATH))}

    def start(self):
        if not self._process or self._process.poll() is not None:
            with self._log.open("ab") as log:
                self._process = subprocess.Popen(
                    [sys.executable, "-m", "mergewise", *self._arguments],
                    env=self._environment,
                    stdout=subprocess.DEVNULL,
                    stderr=log,
                    start_new_session=True,
                )

    def kill(self):
        if self._process:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None

    close = kill

    def stop(self):
        self._process.terminate()
        return self._process.wait(120)

    def log(self):
        return self._log.read_text()


class Api(Process):
    def __init__(self, folder, settings):
        port = free_port()
        super().__init__(folder, settings, "serve", "--port", str(port))
        self._url = f"http://127.0.0.1:{port}"

    def ask(self, method, path, body=None):
        """On a new connection each time, which spreads requests over the server's processes."""
        with urllib3.PoolManager(retries=False, timeout=120) as pool:
            return pool.request(method, self._url + path, json=body)

    def get(self, path):
        reply = self.ask("GET", path)
        assert reply.status == 200, reply.data
        return reply.json()

    def readiness(self):
        with suppress(urllib3.exceptions.HTTPError):
            return self.ask("GET", "/readyz").json()["status"]
        return None


class Service:
    def __init__(self, folder, **settings):
        self.wiki = Wiki(Settings(data=str(folder / "client"), **settings))
        self.catalog = self.wiki.index.catalog
        self.workers = [Process(folder / name, settings, "worker", "--processes", "1") for name in ("one", "two")]
        self.api = Api(folder / "api", settings | {"processes": 2})
        self.acknowledged = {}
        """The text of each article that a stream has written, or None once it is deleted."""

    def start(self):
        for process in (*self.workers, self.api):
            process.start()
        eventually(lambda: self.api.readiness() == "ready" and len(roster.running(self.catalog)) >= 2)

    def kill_workers(self):
        for worker in self.workers:
            worker.kill()
        self.catalog.run(workers.delete())  # rather than wait for their silence to be noticed

    def close(self):
        for process in (*self.workers, self.api):
            process.kill()
        self.wiki.close()

    def backlog(self):
        return articles.count(self.catalog, articles.IS_PENDING)

    def check_nothing_is_lost(self):
        eventually(lambda: not self.backlog())
        for id, text in self.acknowledged.items():
            reply = self.api.ask("GET", f"/api/v1/articles/{id}")
            assert (reply.status, reply.json().get("text")) == (200 if text else 404, text)
        found = verifying.verify(self.wiki.index)
        assert (found.drift, found.in_flight) == ([], 0)
        assert found.checked == articles.count(self.catalog, core.articles.c.live)
        live = [id for id, text in self.acknowledged.items() if text]
        for id in live[-5:]:
            hits = self.api.get(f"/api/v1/search?q={'+'.join(self.acknowledged[id].split()[:10])}")["results"]
            assert id in [hit["id"] for hit in hits]
        paired = corpus.paired(self.wiki)
        assert not paired & (self.acknowledged.keys() - set(live))


class Stream:
    """Adds, edits and deletes, until the block ends. A write that is not acknowledged is sent again."""

    def __init__(self, service, name):
        self._service, self._name, self._chance = service, name, random.Random(name)
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._write)
        self.count, self.failures = 0, []

    def __enter__(self):
        self._thread.start()
        self.go_on()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        self._thread.join()

    def go_on(self, writes=8):
        """Return once that many more are acknowledged."""
        goal = self.count + writes
        eventually(lambda: self.count >= goal)

    def _write(self):
        acknowledged = self._service.acknowledged
        while not self._stopped.wait(0.15):
            id = f"{self._name}{self._chance.randrange(12)}"
            is_delete = acknowledged.get(id) and self._chance.random() < 0.4
            text = None if is_delete else corpus.text((self._name, self.count))
            acknowledged.pop(id, None)  # unknown, until there is an answer
            while not self._send(id, text):
                if self._stopped.is_set():
                    return
                time.sleep(0.1)
            acknowledged[id] = text
            self.count += 1

    def _send(self, id, text):
        path, revision = f"/api/v1/articles/{id}", self.count + 1
        request = (
            ("PUT", path, {"text": text, "revision": revision}) if text else ("DELETE", f"{path}?revision={revision}")
        )
        try:
            status = self._service.api.ask(*request).status
        except urllib3.exceptions.HTTPError as error:
            status = type(error).__name__
        if status != 200:
            self.failures.append(status)
        return status == 200
