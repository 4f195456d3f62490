"""Chromium against a real server on the sample wiki. A test fails if its page logs an error.

AXE_CORE is the path of axe-core's axe.min.js, which `npm install axe-core` fetches.
"""

import os
import shutil
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from searchapi.web.app import create_app
from tests.wikis import sample_wiki

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not on PATH; install Debian's chromium.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def wiki(tmp_path):
    with sample_wiki(tmp_path) as opened:
        yield opened


@pytest.fixture
def serve():
    """Serves an app on loopback until the test ends, and returns its URL."""
    with ExitStack() as stack:

        def start(app):
            server = make_server("127.0.0.1", 0, app, threaded=True)
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.port}"

        yield start


@pytest.fixture
def site(wiki, serve):
    """The URL that `page` takes paths from. Override it to test another app."""
    return serve(create_app(wiki))


@pytest.fixture
def console_errors():
    """A test that expects an error, such as a refused request, checks this list and clears it."""
    return []


@pytest.fixture
def page(browser, site, console_errors):
    with browser.new_context(base_url=site, permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        page.on("dialog", lambda dialog: (console_errors.append(f"A script ran: {dialog.message}"), dialog.dismiss()))
        yield page
    assert console_errors == []


@pytest.fixture
def axe(page):
    """Returns axe-core's serious and critical findings on the page as it stands."""
    if not os.environ.get("AXE_CORE"):
        pytest.skip("Set AXE_CORE to the path of axe-core's axe.min.js.")
    script = Path(os.environ["AXE_CORE"]).read_text(encoding="utf-8")

    def findings():
        if not page.evaluate("'axe' in window"):
            page.evaluate(script)
        return [
            (found["id"], [node["html"][:200] for node in found["nodes"][:3]])
            for found in page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
            if found["impact"] in ("serious", "critical")
        ]

    return findings
