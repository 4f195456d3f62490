"""A real MediaWiki on loopback, on SQLite, and an administrator who changes it."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
import requests

HOME = Path(os.environ.get("MEDIAWIKI_HOME", "/usr/share/mediawiki"))
HOW_TO_GET = (
    "needs MediaWiki: apt-get install --no-install-recommends mediawiki php-cli php-sqlite3, "
    "or set MEDIAWIKI_HOME to an unpacked release"
)
ADMIN, ADMIN_PASSWORD = "Admin", "a long test password"
BOT_USER, BOT_PASSWORD = "Admin@mergewise", "0123456789abcdefghijklmnopqrstuv"

SETTINGS = """
$wgCacheDirectory = __DIR__ . '/cache';
$wgRateLimits = [];
$wgPasswordAttemptThrottle = [];
$wgPingback = false;
$wgUseInstantCommons = false;
require __DIR__ . '/extra.php';
"""


class Wiki:
    def __init__(self, folder, port):
        self.folder = folder
        self.url = f"http://127.0.0.1:{port}"
        self.api_url = f"{self.url}/api.php"
        self.environment = {**os.environ, "MW_CONFIG_FILE": str(folder / "LocalSettings.php")}
        self.session = requests.Session()
        self.token = ""

    def maintenance(self, script, *arguments):
        command = ["php", HOME / "maintenance" / script, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=180)
        assert done.returncode == 0, done.stdout + done.stderr

    def configure(self, php=""):
        """Replace the extra lines of LocalSettings.php. They hold from the next request."""
        (self.folder / "extra.php").write_text(f"<?php\n{php}\n")

    def call(self, action, **parameters):
        data = {"action": action, "format": "json", "formatversion": 2, **parameters}
        reply = self.session.post(self.api_url, data=data, timeout=60).json()
        assert "error" not in reply, reply
        return reply

    def log_in(self):
        token = self.call("query", meta="tokens", type="login")["query"]["tokens"]["logintoken"]
        reply = self.call("login", lgname=ADMIN, lgpassword=ADMIN_PASSWORD, lgtoken=token)
        assert reply["login"]["result"] == "Success", reply
        self.token = self.call("query", meta="tokens")["query"]["tokens"]["csrftoken"]

    def page_id(self, title):
        return str(self.call("query", titles=title)["query"]["pages"][0]["pageid"])

    def edit(self, title, text):
        """Create or change a page, and return its id."""
        return str(self.call("edit", title=title, text=text, token=self.token)["edit"]["pageid"])

    def move(self, title, to, *, redirect=True):
        self.call("move", to=to, token=self.token, **{"from": title}, **({} if redirect else {"noredirect": 1}))

    def delete(self, title):
        self.call("delete", title=title, token=self.token)

    def restore(self, title):
        self.call("undelete", title=title, token=self.token)

    def merge_history(self, title, into):
        """All of `title` must have been written at least a second before `into` was created."""
        self.call("mergehistory", to=into, token=self.token, **{"from": title})

    def import_pages(self, pages):
        """Add {title: wikitext} with importDump.php, which leaves no trace in the recent changes."""
        body = "".join(
            f"<page><title>{escape(title)}</title><revision><timestamp>2020-01-01T00:00:00Z</timestamp>"
            f"<contributor><ip>127.0.0.1</ip></contributor><text>{escape(text)}</text></revision></page>"
            for title, text in pages.items()
        )
        dump = self.folder / "import.xml"
        dump.write_text(
            f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10">{body}</mediawiki>',
            encoding="utf-8",
        )
        self.maintenance("importDump.php", dump)


@contextmanager
def running_wiki(folder, *, language="en", settings=""):
    """Install a wiki in an empty folder and serve it. It holds one page, the main page."""
    if not (shutil.which("php") and (HOME / "api.php").exists()):
        pytest.skip(HOW_TO_GET)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    wiki = Wiki(folder, port)
    _install(wiki, language, settings)
    # Compiled code is cached for speed, except for the file that `configure` rewrites.
    (folder / "uncached.txt").write_text(f"{folder / 'extra.php'}\n")
    options = ["-d", "opcache.enable_cli=1", "-d", f"opcache.blacklist_filename={folder / 'uncached.txt'}"]
    with (folder / "server.log").open("w") as log:
        command = ["php", *options, "-S", f"127.0.0.1:{port}", "-t", HOME]
        server = subprocess.Popen(command, env=wiki.environment, stdout=log, stderr=log)
    try:
        _wait_for(port, server)
        wiki.log_in()
        yield wiki
    finally:
        server.terminate()
        server.wait()
        wiki.session.close()


def _install(wiki, language, settings):
    folder = wiki.folder
    (folder / "cache").mkdir(parents=True)
    wiki.maintenance(
        "install.php",
        *("--dbtype", "sqlite", "--dbpath", folder / "db", "--confpath", folder, "--lang", language),
        *("--server", wiki.url, "--scriptpath", "", "--pass", ADMIN_PASSWORD, "Test wiki", ADMIN),
    )
    with (folder / "LocalSettings.php").open("a") as file:
        file.write(SETTINGS)
    wiki.configure(settings)
    wiki.maintenance("createBotPassword.php", "--appid", "mergewise", "--grants", "basic", ADMIN, BOT_PASSWORD)


def _wait_for(port, server):
    for _ in range(600):
        assert server.poll() is None, "PHP's server stopped: see server.log in the wiki's folder"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise TimeoutError("PHP's server did not start")
