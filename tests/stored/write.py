"""Writes this format's data folder for the test beside it, once, at a release: python -m tests.stored.write"""

import shutil
import tempfile
from pathlib import Path

from indexer.settings import Settings
from indexer.stores.catalog import Catalog
from indexer.stores.migration import VERSION_TABLE
from mergewise import Wiki
from searchapi.access import accounts
from tests.wikis import SAMPLE

PASSWORD = "correct horse battery"


def write():
    with tempfile.TemporaryDirectory() as folder:
        with Wiki(folder) as wiki:
            wiki.index(shutil.copy(SAMPLE, folder), name="handbook")
            wiki.put(
                [
                    {
                        "id": "bees/hives",
                        "title": "Roof bees",
                        "text": "The hives are inspected on Tuesdays.",
                        "revision": 7,
                    }
                ]
            )
            wiki.remove("Mileage")
            wiki.decide("Portugal office", "Lisbon office", "merge", reviewer="editor", note="The same office.")
            wiki.decide("Calling in sick", "Sick leave", "distinct", reviewer="editor")
        Path(folder, SAMPLE.name).unlink()
        catalog = Catalog(Settings(data=folder))
        accounts.add(catalog, "editor", PASSWORD)
        with catalog.engine.connect() as connection:
            revision = connection.exec_driver_sql(f"select version_num from {VERSION_TABLE}").scalar()
        catalog.close()
        shutil.make_archive(str(Path(__file__).with_name(f"format-{revision}")), "xztar", folder)


if __name__ == "__main__":
    write()
