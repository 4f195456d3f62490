"""Commands that run the web server."""

import click

from searchapi.cli.common import current_settings


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
def serve(host: str, port: int) -> None:
    """Serve the API and the triage pages."""
    from searchapi.web.server import run

    run(current_settings(), host, port)


COMMANDS = [serve]
