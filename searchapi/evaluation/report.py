"""An evaluation as one HTML file that needs nothing else."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from searchapi.escaping import one_line
from searchapi.evaluation.results import Cell, Evaluation, as_text
from searchapi.merges.pairs import Named


def _address(cell: Cell) -> str:
    return cell.url if isinstance(cell, Named) and cell.url.startswith(("http://", "https://")) else ""


def render(evaluation: Evaluation) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"text": lambda cell: one_line(as_text(cell)), "address": _address}
    template = files("searchapi.evaluation").joinpath("report.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(evaluation=evaluation)
