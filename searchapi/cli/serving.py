"""Commands that run the web server."""

import os
import sys
from collections.abc import Callable
from typing import Any

import click

from searchapi.cli.common import current_settings, progress_bars, say
from searchapi.cli.indexing import print_report
from searchapi.cli.source_options import chosen, source_options

_PORT = 8000
_PORTS = click.IntRange(1, 65535)
_OF_THE_REAL_INDEX = ("data", "database_url", "broker_url", "elasticsearch_", "allowed_hosts")


def _announce(open_page: bool) -> Callable[[str], None]:
    def announce(url: str) -> None:
        say(f"Serving at {url} (Ctrl-C stops)")
        # Without a display, Python would start a text browser over the output.
        if open_page and (sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}):
            import webbrowser

            webbrowser.open(url)

    return announce


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=_PORTS, default=_PORT, show_default=True, help="The port to listen on.")
def serve(host: str, port: int) -> None:
    """Serve the API and the triage pages."""
    from searchapi.web.server import run

    run(current_settings(), host, port, _announce(open_page=False))


@click.command()
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option("--port", type=_PORTS, help=f"The port to listen on [{_PORT}, or any that is free].")
@click.option("--no-browser", is_flag=True, help="Do not open the queue page.")
@click.option("--no-serve", is_flag=True, help="Stop after printing the likely duplicates.")
@source_options
def demo(sources: tuple[str, ...], port: int | None, no_browser: bool, no_serve: bool, **options: Any) -> None:
    """Index the sample wiki or your SOURCE, print its likely duplicates, and serve them.

    The index is temporary, and your real one is not touched.
    """
    from importlib.resources import files
    from tempfile import TemporaryDirectory

    from msgspec.structs import asdict

    from indexer.settings import Settings
    from indexer.work import identity
    from searchapi.web.server import free_port, run
    from searchapi.wiki import Wiki

    kept = {
        name: value for name, value in asdict(current_settings()).items() if not name.startswith(_OF_THE_REAL_INDEX)
    }
    if not sources:
        del kept["language"]
    with TemporaryDirectory(prefix="mergewise-demo-", ignore_cleanup_errors=True) as folder:
        settings = Settings(data=folder, **kept)
        with Wiki(settings) as wiki:
            locations = sources or [str(files("searchapi") / "sample/handbook.xml")]
            with progress_bars() as progress:
                report = wiki.read(identity.readings(wiki.index, locations, chosen(**options)), progress)
            print_report(wiki, report)
        if no_serve or not report.counts["added"]:
            raise SystemExit(1 if report.problems else 0)
        say("")
        say("This index and any verdicts go when the demo ends; `mergewise index` and `serve` keep theirs.")
        run(settings, "127.0.0.1", port or free_port("127.0.0.1", _PORT), _announce(not no_browser))


COMMANDS = [serve, demo]
