"""mergewise as its users run it."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.measuring import Client, Request, Run, run

COMMAND = str(Path(sys.executable).with_name("mergewise"))


class Server(NamedTuple):
    port: int
    pid: int
    seconds_to_ready: float


def get(route: str, **query: object) -> Request:
    return Request(f"/api/v1/{route}?{urlencode(query)}")


class Product:
    """Embedded, unless the environment has the settings of a cluster."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = os.environ | {"MERGEWISE_DATA": str(folder), "MERGEWISE_LOG_LEVEL": "warning"}
        self.name = "mergewise, cluster" if os.environ.get("MERGEWISE_BROKER_URL") else "mergewise"

    def run(self, *arguments: str) -> Run:
        return run([COMMAND, *arguments], self.environment)

    @contextmanager
    def serving(self) -> Iterator[Server]:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        start, command = time.perf_counter(), [COMMAND, "serve", "--port", str(port)]
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.DEVNULL) as process:
            try:
                while not _is_ready(port):
                    if process.poll() is not None:
                        raise SystemExit("The server did not start.")
                    time.sleep(0.02)
                seconds = time.perf_counter() - start
                time.sleep(2)  # The other workers may be a little behind the first.
                yield Server(port, process.pid, seconds)
            finally:
                process.terminate()


def _is_ready(port: int) -> bool:
    with suppress(OSError, RuntimeError), closing(Client(port)) as client:
        return bool(client.send(Request("/readyz")))
    return False
