"""The manual keeps step with the product."""

import re
import shutil
from pathlib import Path

import click
import pytest
from openapi_spec_validator import validate

from indexer.settings import Settings
from mergewise import Wiki
from searchapi.cli.main import with_commands
from searchapi.cli.source_options import source_options
from tests.wikis import SAMPLE, client, empty_wiki

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def commands(group, words=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


def options(command):
    return {each.opts[0] for each in command.params if isinstance(each, click.Option)}


@pytest.fixture
def api(tmp_path):
    with empty_wiki(tmp_path) as wiki:
        yield client(wiki)


def test_every_command_is_documented_with_its_options():
    sections = re.findall(r"^### `.*?(?=^#)|^\| `[^\n]*", page("cli.md"), re.MULTILINE | re.DOTALL)
    of_sources = options(click.command()(source_options(lambda: None)))
    missing = []
    for name, command in commands(with_commands()):
        found = "".join(each for each in sections if re.match(rf"(###|\|)[^|\n]* `{name}[ `]", each))
        wanted = options(command) - {"--format"} - (of_sources if name == "demo" else set())
        missing += [f"{name} {each}" for each in wanted if not re.search(rf"`{each}[ `]", found)] if found else [name]
    assert missing == []


def test_the_documented_settings_are_the_real_ones():
    assert set(re.findall(r"^\| `([A-Z_]+)`", page("settings.md"), re.MULTILINE)) == {
        name.upper() for name in Settings.__struct_fields__
    }


def test_every_route_is_documented_with_its_parameters(api):
    rows = {row.split("`")[1]: row for row in page("api.md").splitlines() if row.startswith("| `")}
    missing = []
    for path, operations in api.get("/api/v1/openapi.json").json["paths"].items():
        for method, operation in operations.items():
            name = f"{method.upper()} {path}"
            wanted = [name, *(each["name"] for each in operation.get("parameters", ()) if each["in"] == "query")]
            missing += [(name, each) for each in wanted if f"`{each}`" not in rows.get(name, "")]
    assert missing == []


def test_the_openapi_document_is_valid_and_has_every_api_route(api):
    document = api.get("/api/v1/openapi.json").json
    validate(document)
    routes = {re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule) for rule in api.application.url_map.iter_rules()}
    assert {route for route in routes if route.startswith("/api/")} - document["paths"].keys() == {
        "/api/v1/openapi.json"
    }
    references = set(re.findall(r"#/components/schemas/([^']+)", repr(document)))
    assert references <= document["components"]["schemas"].keys()


def test_every_python_method_is_documented():
    assert [name for name in vars(Wiki) if not name.startswith("_") and f"`{name}(" not in page("python.md")] == []


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE, "handbook.xml")
    exec(re.search(r"```python\n(.*?)```", page("python.md"), re.DOTALL)[1], {})
    summary, *_, repeats, found = capsys.readouterr().out.splitlines()
    assert (summary.endswith(" 0 problems"), repeats, found) == (True, "This draft repeats Sick leave", "Roof bees")
