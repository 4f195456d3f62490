"""Logging in and out."""

import ipaddress
import re

from apiflask import APIBlueprint
from flask import make_response, redirect, render_template, request
from werkzeug.wrappers import Response

from searchapi.access import sessions
from searchapi.access.throttle import TooSoon
from searchapi.web.api import wiki
from searchapi.web.guard import exposure
from searchapi.web.permissions import SESSION_COOKIE

blueprint = APIBlueprint("login", __name__, enable_openapi=False)

_BROWSER_COOKIE = "mergewise_browser"
_BROWSER_SECONDS = 365 * 24 * 3600
_MAX_FORM_BYTES = 2**16
# Browsers read `//host` and `/\host` as another site, and drop tabs and line breaks before they look.
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")


@blueprint.get("/login")
def form() -> Response:
    return _page() if exposure().needs_login else _onwards()


@blueprint.post("/login")
def log_in() -> Response:
    if not exposure().needs_login:
        return _onwards()
    request.max_content_length = _MAX_FORM_BYTES
    name, password = request.form.get("name", ""), request.form.get("password", "")
    try:
        login = sessions.log_in(
            wiki().index.catalog, name, password, _client_address(), request.cookies.get(_BROWSER_COOKIE, "")
        )
    except TooSoon as refusal:
        response = _page(str(refusal), 429)
        response.headers["Retry-After"] = str(refusal.seconds)
        return response
    if not login:
        return _page("The name or the password is wrong.", 401)
    _end_session()
    response = _onwards()
    _set_cookie(response, SESSION_COOKIE, login.secret, sessions.SESSION_SECONDS)
    _set_cookie(response, _BROWSER_COOKIE, login.browser_mark, _BROWSER_SECONDS, "/login")
    return response


@blueprint.post("/logout")
def log_out() -> Response:
    _end_session()
    response = redirect(f"{request.script_root}/login", 303)
    _set_cookie(response, SESSION_COOKIE, "", 0)
    return response


def _page(problem: str = "", status: int = 200) -> Response:
    return make_response(render_template("login.html", problem=problem, name=request.form.get("name", "")), status)


def _onwards() -> Response:
    page = request.args.get("next", "")
    return redirect(request.script_root + (page if _OWN_PAGE.fullmatch(page) else "/"), 303)


def _end_session() -> None:
    if secret := request.cookies.get(SESSION_COOKIE):
        sessions.log_out(wiki().index.catalog, secret)


def _set_cookie(response: Response, name: str, value: str, seconds: int, path: str = "/") -> None:
    # Behind a proxy that ends TLS and does not say so, the browser's own `Origin` still tells.
    is_secure = "https" in (
        request.scheme,
        request.headers.get("X-Forwarded-Proto"),
        (request.origin or "").partition(":")[0],
    )
    response.set_cookie(
        name, value, seconds, path=request.script_root + path, secure=is_secure, httponly=True, samesite="Lax"
    )


def _client_address() -> str:
    """What failed logins are counted by. A forged one escapes only the counts by address, not the one by name."""
    address = _parsed(request.remote_addr or "")
    if exposure().hosts and not (address and address.is_global):
        # A proxy adds the address that it saw after any that the client sent.
        address = _parsed(request.headers.get("X-Forwarded-For", "").rpartition(",")[2]) or address
    # One subscriber has a whole /64.
    return address.packed[:8].hex() if address else ""


def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if address.version == 6 else address
