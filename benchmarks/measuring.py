"""Clocks and scales: whole commands, single requests, and requests under load."""

import http.client
import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import psutil

_CLIENTS = 8
_MEMORY_EVERY = 0.5
Figures = dict[str, float]


class Request(NamedTuple):
    path: str
    body: Any = None
    method: str = ""


@dataclass(frozen=True, slots=True)
class Run:
    seconds: float
    peak_gb: float
    output: str


def memory_gb(pid: int) -> float:
    """Of a process and all below it, with shared pages counted once. Linux only."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in (parent := psutil.Process(pid), *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_full_info().pss
    return total / 1e9


def run(command: Sequence[str], environment: Mapping[str, str] | None = None) -> Run:
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        while True:
            try:
                output, _ = process.communicate(timeout=_MEMORY_EVERY)
                break
            except subprocess.TimeoutExpired:
                peak = max(peak, memory_gb(process.pid))
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed.")
    return Run(time.perf_counter() - start, peak, output)


class Client:
    """One kept-alive connection to a server on this host."""

    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=600)

    def close(self) -> None:
        self._connection.close()

    def send(self, request: Request) -> bytes:
        """A list as the body goes as JSON lines."""
        path, body, method = request
        is_lines = isinstance(body, list)
        content = (
            None
            if body is None
            else "".join(f"{json.dumps(each)}\n" for each in (body if is_lines else [body])).encode()
        )
        headers = {"Content-Type": "application/x-ndjson" if is_lines else "application/json"}
        self._connection.request(method or ("GET" if body is None else "POST"), path, content, headers)
        response = self._connection.getresponse()
        reply = response.read()
        if response.status >= 300:
            raise RuntimeError(f"{path} gave {response.status}: {reply[:300]!r}")
        return reply

    def ask(self, request: Request) -> Any:
        return json.loads(self.send(request))


def milliseconds(calls: Iterable[Callable[[], object]]) -> Figures:
    times = []
    for call in calls:
        start = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - start))
    return {"median_ms": statistics.median(times), "p95_ms": float(np.quantile(times, 0.95))}


def latency(port: int, requests: Iterable[Request]) -> Figures:
    with closing(Client(port)) as client:
        return milliseconds(lambda each=each: client.send(each) for each in requests)


def throughput(port: int, requests: Sequence[Request]) -> Figures:
    start = time.perf_counter()
    with ThreadPoolExecutor(_CLIENTS) as clients:
        list(clients.map(lambda first: latency(port, requests[first::_CLIENTS]), range(_CLIENTS)))
    return {"per_second": len(requests) / (time.perf_counter() - start)}


def report(articles: int, system: str, what: str, **figures: float) -> None:
    rounded = {name: float(f"{value:.3g}") for name, value in figures.items()}
    print(json.dumps({"articles": articles, "system": system, "what": what} | rounded), flush=True)
