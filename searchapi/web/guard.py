"""What every request passes before its route, and the headers that every reply leaves with.

Without logins it reads a few headers and asks no store.
"""

from typing import Any, NoReturn
from urllib.parse import quote

from apiflask import APIFlask, HTTPError
from flask import Request, Response, current_app, g, redirect, request, url_for
from werkzeug.wrappers import Response as Reply

from searchapi.access import sessions, tokens
from searchapi.access.exposure import Exposure
from searchapi.access.roles import Caller
from searchapi.web import permissions
from searchapi.web.api import PREFIX
from searchapi.web.permissions import GADGET_QUESTIONS, HEALTH_CHECKS, SAFE_METHODS, SESSION_COOKIE
from searchapi.wiki import Wiki

_HEADERS = (
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    # Not `no-referrer`, under which a browser sends `Origin: null` with our own forms.
    ("Referrer-Policy", "same-origin"),
)
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "7200",
}
_SET_BY_PROXIES = frozenset(
    f"HTTP_{name}"
    for name in ("FORWARDED", "VIA", "X_FORWARDED_FOR", "X_FORWARDED_HOST", "X_FORWARDED_PROTO", "X_REAL_IP")
)
_FOR_OTHER_SITES = frozenset({"/api.php", "/mediawiki/gadget.js"})


def install(app: APIFlask, wiki: Wiki, listening_on: str) -> None:
    """Call it after the app has its OpenAPI processor, and before any other hook on requests."""
    guard = app.extensions["guard"] = Guard(wiki, listening_on)
    earlier: Any = app.spec_callback
    app.spec_processor(lambda spec: permissions.document(earlier(spec), permissions.public_routes(wiki.settings)))
    app.before_request(guard.admit)
    app.after_request(guard.finish)


def exposure() -> Exposure:
    guard: Guard = current_app.extensions["guard"]
    return guard.exposure


def _refuse(message: str) -> NoReturn:
    raise HTTPError(403, message)


def _is_proxied(environ: dict[str, Any]) -> bool:
    """nginx's bare `proxy_pass` adds no header, but speaks HTTP/1.0, which Granian calls HTTP/1."""
    return environ.get("SERVER_PROTOCOL") in ("HTTP/1", "HTTP/1.0") or any(name in environ for name in _SET_BY_PROXIES)


def _current() -> tuple[Request, str]:
    """The request itself, since each use of Flask's proxy costs a look-up, and the pattern of its route."""
    asked: Request = request._get_current_object()  # type: ignore[attr-defined]
    return asked, asked.url_rule.rule if asked.url_rule else ""


class Guard:
    def __init__(self, wiki: Wiki, listening_on: str) -> None:
        self.exposure = Exposure.of(wiki.settings, listening_on)
        self._public = permissions.public_routes(wiki.settings)
        self._catalog = wiki.index.catalog

    def admit(self) -> Reply | None:
        g.user = None
        asked, route = _current()
        self._check_host(asked.environ, route)
        wiki_origin = self._gadget_origin(asked, route)
        if wiki_origin and asked.method == "OPTIONS":
            return Response(status=204, headers=_PREFLIGHT)
        if not (asked.method in SAFE_METHODS or wiki_origin or self._is_from_here(asked.environ)):
            _refuse("A page of another site may not send this request.")
        if not self.exposure.needs_login or route in self._public:
            return None
        if not (caller := self._identify(asked, wiki_origin)):
            return _ask_for_login(asked)
        g.user = caller.name
        if not caller.may(role := permissions.role_for(route, asked.method)):
            _refuse(f"This needs the role {role}, and {caller.name} has the role {caller.role}.")
        return None

    def finish(self, response: Response) -> Response:
        asked, route = _current()
        headers = response.headers
        for name, value in _HEADERS:
            headers.add(name, value)
        headers.add("Cross-Origin-Resource-Policy", "cross-origin" if route in _FOR_OTHER_SITES else "same-origin")
        if wiki_origin := self._gadget_origin(asked, route):
            # Never with Allow-Credentials: the gadget has a key of its own, and no cookie counts for it.
            headers["Access-Control-Allow-Origin"] = wiki_origin
            response.vary.add("Origin")
        if self.exposure.needs_login and (route not in self._public or route == "/login"):
            headers["Cache-Control"] = "no-store"
        return response

    def _check_host(self, environ: dict[str, Any], route: str) -> None:
        needs_login = self.exposure.needs_login
        if needs_login and route in HEALTH_CHECKS:
            return  # An orchestrator's probe names the server by whatever address it has at the moment.
        if not self.exposure.answers_to(environ.get("HTTP_HOST", "localhost")):
            _refuse("This server does not answer to that host name; to add it, with logins, set ALLOWED_HOSTS.")
        if not needs_login and _is_proxied(environ):
            _refuse(
                "This server has no logins, so it answers no proxy and no HTTP/1.0; set ALLOWED_HOSTS to turn them on."
            )

    def _gadget_origin(self, asked: Request, route: str) -> str:
        origin: str = asked.environ.get("HTTP_ORIGIN", "")
        return origin if origin in self.exposure.wiki_origins and route in GADGET_QUESTIONS else ""

    def _is_from_here(self, environ: dict[str, Any]) -> bool:
        """Browsers send one of these two headers with every write, and pages can forge neither. Programs send none."""
        site, origin = environ.get("HTTP_SEC_FETCH_SITE"), environ.get("HTTP_ORIGIN")
        if site not in (None, "same-origin", "none"):
            return False
        # Without logins the origin must be loopback too, which shuts out a proxy that rewrites `Host` unannounced.
        if origin is None or (site and self.exposure.needs_login):
            return True
        authority = origin.partition("://")[2]
        return authority == environ.get("HTTP_HOST") or authority in self.exposure.authorities

    def _identify(self, asked: Request, wiki_origin: str) -> Caller | None:
        scheme, _, token = asked.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            editor = sessions.holder(self._catalog, token.strip(), wiki_origin) if wiki_origin else None
            return editor or tokens.holder(self._catalog, token.strip())
        secret = asked.cookies.get(SESSION_COOKIE)
        # A wiki may share our origin behind a proxy, and then our own pages have its `Origin` too.
        is_ours = not wiki_origin or self._is_from_here(asked.environ)
        return sessions.holder(self._catalog, secret) if secret and is_ours else None


def _ask_for_login(asked: Request) -> Reply:
    if "text/html" in asked.headers.get("Accept", "") and not asked.path.startswith(PREFIX):
        query = asked.query_string.decode("latin-1")
        page = quote(asked.path) + (f"?{query}" if query else "")
        return redirect(url_for("login.form", next=page if asked.method == "GET" and page != "/" else None), 303)
    raise HTTPError(
        401,
        "Log in, or send a valid API token as `Authorization: Bearer TOKEN`.",
        headers={"WWW-Authenticate": 'Bearer realm="mergewise"'},
    )
