"""The connection to a search server: credentials, timeouts, retries, and errors that hold no secret."""

import base64
import random
import re
import ssl
import time
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import msgspec

from indexer.errors import BadInput, Unavailable

READ_TIMEOUT = 5.0
WRITE_TIMEOUT = 60.0
RETRIES = 5
# Not 500: the servers also answer that to requests that can never succeed.
PASSING_STATUSES = frozenset({429, 502, 503, 504})


class ServerError(Unavailable):
    """The server refused a request or, where `status` is None, did not answer it."""

    def __init__(self, message: str, status: int | None = None, kind: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.kind = kind

    @property
    def may_pass(self) -> bool:
        return self.status is None or self.status in PASSING_STATUSES


class MissingIndex(ServerError):
    """The server is up but has no such index."""


class SearchClient:
    """Safe to share between threads. A user and password go in the URL; `ca` is a PEM file."""

    def __init__(
        self,
        url: str,
        *,
        api_key: str | None = None,
        ca: Path | str | None = None,
        read_timeout: float = READ_TIMEOUT,
        first_pause: float = 0.5,
    ) -> None:
        from elasticsearch import Elasticsearch

        self.address, login = split_login(url)
        self.read_timeout = read_timeout
        self._first_pause = first_pause
        # Plain JSON types: the client's named methods ask for a dialect that only Elasticsearch 9 speaks.
        self._headers = {"accept": "application/json"}
        self._secrets: list[str] = []
        if login and api_key:
            raise BadInput("The search server was given both a password and an API key, and takes only one.")
        if login or api_key:
            scheme, token = ("ApiKey", _api_token(api_key)) if api_key else ("Basic", _base64(login))
            self._headers["authorization"] = f"{scheme} {token}"
            self._secrets = [secret for secret in (token, (api_key or login).split(":", 1)[-1].strip()) if secret]
        node = urlsplit(self.address)
        host: dict[str, str | int] = {
            "scheme": node.scheme,
            "host": node.hostname or "",
            "port": node.port or (443 if node.scheme == "https" else 80),
            "path_prefix": node.path,
        }
        tls: dict[str, Any] = {"ssl_context": _trust(ca, node.scheme)} if ca else {}
        self._transport = Elasticsearch([host], connections_per_node=32, **tls).transport

    def __repr__(self) -> str:
        return f"SearchClient({self.address!r})"

    def close(self) -> None:
        self._transport.close()

    def ping(self) -> None:
        """Raise `Unavailable` unless the server answers and accepts the credentials."""
        # 403: credentials that are limited to our indices may not see the cluster's front page.
        self.request("GET", "/", accept={403})

    def request(
        self, method: str, path: str, body: Any = None, *, timeout: float | None = None, accept: Collection[int] = ()
    ) -> dict[str, Any]:
        """One attempt. A body of bytes is sent as JSON lines. A status in `accept` gives an empty reply."""
        import elastic_transport

        lines = isinstance(body, bytes)
        timeout = timeout or self.read_timeout
        try:
            meta, reply = self._transport.perform_request(
                method,
                path,
                body=body if lines or body is None else msgspec.json.encode(body),
                headers=self._headers | {"content-type": "application/x-ndjson" if lines else "application/json"},
                request_timeout=timeout,
                max_retries=0,
                retry_on_status=(),
            )
        # `from None`: the library's own messages may quote whatever the other side sent.
        except elastic_transport.ConnectionTimeout:
            raise self.error(f"did not answer within {timeout:g} s") from None
        except elastic_transport.TlsError:
            raise self.error("has no TLS certificate that is trusted and valid for that address", 495) from None
        except elastic_transport.ConnectionError:
            raise self.error("cannot be reached") from None
        except elastic_transport.TransportError:
            raise self.error("sent a reply that cannot be read") from None
        if meta.status in accept:
            return {}
        if meta.status >= 300:
            raise self.refusal(meta.status, reply.get("error") if isinstance(reply, dict) else None)
        if not isinstance(reply, dict):
            raise self.error("does not answer like Elasticsearch or OpenSearch", meta.status)
        return reply

    def insist(self, method: str, path: str, body: Any = None, *, accept: Collection[int] = ()) -> dict[str, Any]:
        """A request that is safe to repeat and that no reader waits for: tried again while the trouble may pass."""
        failures = 0
        while True:
            try:
                return self.request(method, path, body, timeout=WRITE_TIMEOUT, accept=accept)
            except ServerError as error:
                failures += 1
                self.pause_or_raise(error, failures)

    def pause_or_raise(self, error: ServerError, failures: int) -> None:
        if not error.may_pass or failures > RETRIES:
            raise error
        time.sleep(self._first_pause * 2 ** (failures - 1) * random.uniform(0.5, 1))

    def hits(self, reply: dict[str, Any]) -> list[dict[str, Any]]:
        """The hits of one search. Both servers report a search that half failed as a success."""
        if "error" in reply:
            raise self.refusal(reply.get("status", 500), reply["error"])
        if reply.get("timed_out") is not False or not all_shards_answered(reply):
            raise self.error("gave only part of an answer")
        hits: list[dict[str, Any]] = reply.get("hits", {}).get("hits", [])
        return hits

    def refusal(self, status: int, error: object) -> ServerError:
        """The error for a status and `error` object, of a whole reply or of one item in it."""
        if status == 401:
            sent = "authorization" in self._headers
            return self.error("refused the password or API key" if sent else "needs a password or an API key", status)
        if not isinstance(error, dict):
            return self.error(f"answered with HTTP {status}", status)
        cause = (error.get("root_cause") or [error])[0]
        kind, reason = str(cause.get("type", "")), str(cause.get("reason", ""))
        for secret in self._secrets:
            reason = reason.replace(secret, "***")
        reason = "".join(filter(str.isprintable, reason[:300])).rstrip(".")
        if kind == "index_not_found_exception":
            return MissingIndex(f"The search server at {self.address} lacks the index ({reason}).", status, kind)
        return self.error(f"answered with HTTP {status} ({reason})", status, kind)

    def error(self, what: str, status: int | None = None, kind: str = "") -> ServerError:
        return ServerError(f"The search server at {self.address} {what}.", status, kind)


def all_shards_answered(reply: dict[str, Any]) -> bool:
    # A shard that is not allocated counts as neither failed nor successful.
    shards = reply.get("_shards", {})
    return bool(shards.get("failed") == 0 and shards.get("successful") == shards.get("total"))


def split_login(url: str) -> tuple[str, str]:
    """The URL without its `user:password`, and that part decoded."""
    scheme, _, rest = url.strip().partition("://")
    # At the last @, so that a password with an unescaped / ? or # never ends up in the address, which is shown.
    login, _, place = rest.rpartition("@")
    try:
        parts = urlsplit(f"{scheme}://{place}")
        usable = scheme.lower() in ("http", "https") and parts.hostname and parts.port != 0 and not parts.query
    except ValueError:
        usable = False
    if not usable:
        raise BadInput("The search server's URL is not of the form http(s)://[user:password@]host[:port][/path].")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}", unquote(login)


def _api_token(api_key: str) -> str:
    """Elasticsearch hands out a key both as `id:secret` and already encoded."""
    token = _base64(api_key.strip()) if ":" in api_key else api_key.strip()
    if not re.fullmatch(r"[\w+/=-]+", token, re.ASCII):
        raise BadInput("The search server's API key is neither `id:secret` nor its encoded form.")
    return token


def _base64(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def _trust(ca: Path | str, scheme: str) -> ssl.SSLContext:
    if scheme != "https":
        raise BadInput("A CA file was given for the search server, but its URL does not start with https://.")
    try:
        return ssl.create_default_context(cafile=ca)
    except OSError as error:
        raise BadInput(f"The search server's CA file {ca} cannot be read as PEM certificates.") from error
