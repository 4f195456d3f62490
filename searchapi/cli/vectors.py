"""Commands that change the word vectors."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from searchapi.cli.common import open_wiki, output_file, progress_bars

if TYPE_CHECKING:
    from searchapi.vectors import InUse

_dimensions_option = click.option("--dimensions", type=click.IntRange(2, 4096), default=128, show_default=True)
_limit_option = click.option(
    "--limit", type=click.IntRange(1), default=500_000, show_default=True, help="How many words to read from a file."
)
_save_option = click.option(
    "--save", callback=output_file, metavar="FILE", help="Also write the vectors, in word2vec's binary format."
)


def _announce(chosen: "InUse") -> None:
    if chosen.name == "pretrained":
        click.echo("The index uses the pretrained English vectors.")
    else:
        click.echo(f"The index uses {chosen.name}: {chosen.words:,} words in {chosen.dimensions} dimensions.")


@click.group()
def vectors() -> None:
    """Train, load or combine word vectors, and build the index anew with them."""


@vectors.command()
@_dimensions_option
@click.option("--pieces", is_flag=True, help="Cut articles into the paper's 10-word pieces.")
@click.option("--epochs", type=click.IntRange(1), help="By default, more for a smaller wiki.")
@_save_option
def train(dimensions: int, pieces: bool, epochs: int | None, save: Path | None) -> None:
    """Train skip-gram vectors on the indexed articles."""
    from searchapi.vectors import train

    with progress_bars() as progress:
        chosen = train(open_wiki(), dimensions=dimensions, pieces=pieces, epochs=epochs, save=save, progress=progress)
    _announce(chosen)


@vectors.command()
@click.argument("source", metavar="FILE|NAME|pretrained|default")
@_limit_option
def use(source: str, limit: int) -> None:
    """Use a word2vec, GloVe or fastText file, or a model that gensim can download.

    `default` goes back to the English vectors for English, and to vectors trained on the wiki for other languages.
    """
    from searchapi.vectors import use

    with progress_bars() as progress:
        chosen = use(open_wiki(), source, limit=limit, progress=progress)
    _announce(chosen)


@vectors.command()
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option(
    "--method", type=click.Choice(["transfer", "linear", "autoencoder"]), default="transfer", show_default=True
)
@_dimensions_option
@_limit_option
@_save_option
def combine(sources: tuple[str, ...], **options: Any) -> None:
    """Fit several sets of vectors into one.

    A SOURCE is a file, a name that gensim can download, `pretrained` or `trained`; by default, the last two.
    """
    from searchapi.vectors import combine

    with progress_bars() as progress:
        chosen = combine(open_wiki(), sources or ("pretrained", "trained"), progress=progress, **options)
    _announce(chosen)


COMMANDS = [vectors]
