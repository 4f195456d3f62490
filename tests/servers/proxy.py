"""A proxy in front of the search server that adds what test builds lack: TLS, authentication and faults."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import urllib3

BUSY = {"type": "es_rejected_execution_exception", "reason": "rejected execution"}


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    body: bytes

    @property
    def is_bulk(self):
        return "/_bulk" in self.path


class Proxy:
    """Forwards to `upstream`, unless `fault(request)` returns a (status, JSON or text) to answer with instead."""

    def __init__(self, upstream, tls=None, authorization=None):
        self.upstream = upstream
        self.authorization = authorization
        self.requests = []
        self.fault = lambda request: None
        self._pool = urllib3.PoolManager(maxsize=16, retries=False, timeout=120)
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.proxy = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def forward(self, request):
        headers = {"content-type": "application/json"}
        reply = self._pool.request(request.method, self.upstream + request.path, body=request.body, headers=headers)
        return reply.status, reply.json() if reply.data else {}

    def reject_bulks(self, count):
        """Answer the next `count` bulks with 429."""
        self._spoil_bulks(count, lambda request: (429, {"error": BUSY, "status": 429}))

    def reject_bulk_items(self, count):
        """In the next `count` bulks, apply only every second item and report 429 for the others, inside a 200."""
        self._spoil_bulks(count, self._apply_half)

    def close(self):
        self._server.shutdown()
        self._server.server_close()
        self._pool.clear()

    def _spoil_bulks(self, count, answer):
        turns = iter(range(count))
        self.fault = lambda request: answer(request) if request.is_bulk and next(turns, None) is not None else None

    def _apply_half(self, request):
        lines = request.body.splitlines(keepends=True)
        actions = [action + document for action, document in zip(lines[::2], lines[1::2], strict=True)]
        items = [{"index": {"status": 429, "error": BUSY}}] * len(actions)
        if applied := b"".join(actions[1::2]):
            items[1::2] = self.forward(Request(request.method, request.path, applied))[1]["items"]
        return 200, {"errors": True, "items": items}


class _Server(ThreadingHTTPServer):
    def handle_error(self, request, client_address):
        """Hanging up on the client is how the proxy passes on that its upstream is down."""


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        proxy = self.server.proxy
        request = Request(self.command, self.path, self.rfile.read(int(self.headers.get("content-length", 0))))
        proxy.requests.append(request)
        if proxy.authorization not in (None, self.headers["authorization"]):
            status, reply = 401, f"<h1>Refused: {self.headers['authorization']}</h1>"
        else:
            status, reply = proxy.fault(request) or proxy.forward(request)
        body = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        self.send_header("content-type", "text/html" if isinstance(reply, str) else "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_DELETE = answer

    def log_message(self, format, *args):
        """Requests are in `Proxy.requests`."""
