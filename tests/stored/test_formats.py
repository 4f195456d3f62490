"""What a release stored opens, whole, in every later one."""

import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from indexer.settings import Settings
from indexer.stores.catalog import Catalog
from mergewise import Wiki
from searchapi.access import sessions
from tests.stored.write import PASSWORD

HERE = Path(__file__).parent
ARCHIVES = sorted(HERE.glob("format-*.tar.xz"))


def test_the_newest_format_has_a_stored_folder():
    revisions = sorted(HERE.parents[1].glob("indexer/stores/revisions/versions/[0-9]*.py"))
    assert ARCHIVES[-1].name == f"format-{revisions[-1].name[:4]}.tar.xz"


def titles(results):
    return [each.title for each in results]


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda path: path.name)
def test_a_stored_data_folder_opens_whole_and_takes_changes(archive, tmp_path):
    with tarfile.open(archive) as stored:
        stored.extractall(tmp_path, filter="data")
    with Wiki(tmp_path) as wiki:
        assert wiki.status().articles == 66
        assert wiki.get("bees/hives").revision == 7
        assert "Mileage" not in titles(wiki.search("Mileage"))
        assert titles(wiki.search("hives"))[0] == "Roof bees"
        assert titles(wiki.duplicates("Shipping firmware")) == ["Release checklist"]
        assert "Annual leave" in titles(wiki.related("Parental leave"))
        assert [(each.verdict, each.note) for each in wiki.history()] == [
            ("distinct", ""),
            ("merge", "The same office."),
        ]
        assert wiki.duplicates("Calling in sick") == []
        assert not wiki.verify().drift

        wiki.put(
            [{"id": "copy", "title": "Leave for parents", "text": wiki.get("Fire safety").text, "format": "wikitext"}]
        )
        assert titles(wiki.duplicates("copy"))[0] == "Fire safety"
    with closing(Catalog(Settings(data=str(tmp_path)))) as catalog:
        assert sessions.log_in(catalog, "editor", PASSWORD, "127.0.0.1")
