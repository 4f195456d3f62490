"""A polite client of MediaWiki's Action API: finding it, logging in, waiting and continuing."""

import html
import re
import time
from collections.abc import Callable, Iterator
from email.utils import mktime_tz, parsedate_tz
from functools import cached_property
from importlib.metadata import version
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

import requests

from indexer.errors import BadInput, Unavailable

Reply = dict[str, Any]

TIMEOUT = (10, 120)
ATTEMPTS = 6
LONGEST_WAIT = 600
MAX_LAG = 5

_BUSY_STATUSES = {429, 500, 502, 503, 504}
_BUSY_CODES = ("maxlag", "ratelimited", "internal_api_error_DB")
_LOGGED_OUT = {"assertuserfailed", "readapidenied"}
_JSON = {"format": "json", "formatversion": 2}
# Every page of a wiki names its API in this link, even the page that asks a visitor to log in.
_API_LINK = re.compile(r'<link rel="EditURI"[^<>]{0,200}? href="([^"<>]{1,2000})"')


class WikiApi:
    """`url` is the wiki's front page, any page on it, or its api.php. Nothing is sent until it is needed."""

    def __init__(
        self,
        url: str,
        *,
        user: str = "",
        password: str = "",
        contact: str = "",
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        try:
            parts = urlsplit(url.strip())
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise BadInput("The wiki's address is not a valid http:// or https:// URL.")
        if bool(user) != bool(password):
            raise BadInput("Logging in to a wiki takes both the bot's user name and its password.")
        self._given = parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl()
        self._user, self._password, self._sleep = user, password, sleep
        self._logged_in = False
        self._session = requests.Session()
        self._session.headers["User-Agent"] = _user_agent(contact)
        if parts.username:
            self._session.auth = (unquote(parts.username), unquote(parts.password or ""))

    @cached_property
    def url(self) -> str:
        """The address of api.php, free of secrets."""
        for guess in self._guesses():
            self._guard_secrets(guess)
            response = self._send("GET", guess, {"action": "query", **_JSON})
            if {"batchcomplete", "query", "error"} & _json(response).keys():
                found = response.url.partition("?")[0]
                self._guard_secrets(found)
                return found
            if response.status_code in (401, 403):
                raise BadInput(f"The web server refused access to {guess} (HTTP {response.status_code}).")
        raise BadInput(f"No MediaWiki was found at {self._given}; give the address of its api.php.")

    def query(self, **parameters: Any) -> Iterator[Reply]:
        """Each reply to a query, to the end of its continuation. Replies carry the wiki's time as `curtimestamp`."""
        position: Reply = {}
        while True:
            reply = self._query({**parameters, **position})
            yield reply
            if "continue" not in reply:
                return
            if reply["continue"] == position:
                raise Unavailable(f"{self.url} keeps sending the same part of a long reply.")
            position = reply["continue"]

    def close(self) -> None:
        self._session.close()

    def _guesses(self) -> Iterator[str]:
        if self._given.endswith("/api.php"):
            yield self._given
            return
        page = self._send("GET", self._given, {})
        if link := _API_LINK.search(page.text):
            yield urljoin(page.url, html.unescape(link[1])).partition("?")[0]
        else:
            yield from (urljoin(self._given, path) for path in ("api.php", "/w/api.php"))

    def _guard_secrets(self, url: str) -> None:
        given, found = urlsplit(self._given), urlsplit(url)
        upgraded = (given.scheme, found.scheme) == ("http", "https") and given.hostname == found.hostname
        if (self._password or self._session.auth) and given[:2] != found[:2] and not upgraded:
            raise BadInput(f"{self._given} leads to {url}; give that address if the password may be sent there.")

    def _query(self, parameters: Reply) -> Reply:
        parameters = {"action": "query", "curtimestamp": 1, "maxlag": MAX_LAG, **parameters}
        if self._user:
            # Without this, a lapsed session would quietly see only what the public sees.
            parameters["assert"] = "user"
            if not self._logged_in:
                self._log_in()
        reply = self._call(parameters)
        if self._user and _error_code(reply) in _LOGGED_OUT:
            self._log_in()
            reply = self._call(parameters)
        if _error_code(reply) == "readapidenied":
            raise BadInput(f"{self.url} is private; give the user name and password of a bot that may read it.")
        return self._checked(reply)

    def _log_in(self) -> None:
        self._logged_in = False
        self._session.cookies.clear()
        tokens = self._checked(self._call({"action": "query", "meta": "tokens", "type": "login"}))["query"]["tokens"]
        form = {"action": "login", "lgname": self._user, "lgpassword": self._password, "lgtoken": tokens["logintoken"]}
        if self._checked(self._call(form))["login"]["result"] != "Success":
            raise BadInput(f"{self.url} refused the login; use a name and password from Special:BotPasswords.")
        self._logged_in = True

    def _call(self, parameters: Reply) -> Reply:
        # Lists go with the API's other separator, so that a "|" in a title stays in that title.
        form = {k: "".join(f"\x1f{x}" for x in v) if isinstance(v, list) else v for k, v in parameters.items()}
        response = self._send("POST", self.url, {**form, **_JSON})
        if not (reply := _json(response)):
            raise Unavailable(f"{self.url} did not answer in JSON (HTTP {response.status_code}).")
        return reply

    def _checked(self, reply: Reply) -> Reply:
        if code := _error_code(reply):
            raise Unavailable(f"{self.url} refused the request with the error {code[:80]!r}.")
        return reply

    def _send(self, method: str, url: str, form: Reply) -> requests.Response:
        for attempt in range(1, ATTEMPTS + 1):
            wait = 2.0 ** (attempt - 1)
            try:
                if method == "GET":
                    response = self._session.get(url, params=form, timeout=TIMEOUT)
                else:
                    # A redirect would carry the form, and any password in it, to wherever it points.
                    response = self._session.post(url, data=form, timeout=TIMEOUT, allow_redirects=False)
            except requests.exceptions.SSLError:
                raise Unavailable(f"TLS failed with {url}; a private authority goes in REQUESTS_CA_BUNDLE.") from None
            except requests.RequestException as error:
                cause = "it did not answer in time" if isinstance(error, requests.Timeout) else "the connection failed"
            else:
                code = response.headers.get("MediaWiki-API-Error", "")
                if response.status_code not in _BUSY_STATUSES and not code.startswith(_BUSY_CODES):
                    return response
                cause = f"it is busy ({code[:80]!r})" if code else f"it answers HTTP {response.status_code}"
                wait = max(wait, _retry_after(response))
            if wait > LONGEST_WAIT:
                raise Unavailable(f"Cannot read {url}: it asks for a pause of {wait:.0f} seconds.")
            if attempt < ATTEMPTS:
                self._sleep(wait)
        raise Unavailable(f"Cannot read {url} after {ATTEMPTS} tries: {cause}.")


def _user_agent(contact: str) -> str:
    if not (contact.isascii() and contact.isprintable()):
        raise BadInput("The contact goes into an HTTP header, so it must be one line of ASCII.")
    about = f" ({contact})" if contact else ""
    return f"mergewise/{version('mergewise')}{about} {requests.utils.default_user_agent()}"


def _json(response: requests.Response) -> Reply:
    try:
        reply = response.json()
    except ValueError:
        return {}
    return reply if isinstance(reply, dict) else {}


def _error_code(reply: Reply) -> str:
    error = reply.get("error", {})
    return str(error.get("code", "") if isinstance(error, dict) else error)


def _retry_after(response: requests.Response) -> float:
    value = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    date = parsedate_tz(value)
    return mktime_tz(date) - time.time() if date else 0
