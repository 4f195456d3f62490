"""Indexed wikis for tests."""

import shutil
import tempfile
from functools import cache
from importlib.resources import files
from pathlib import Path

from indexer.settings import Settings
from indexer.sources.dump import DumpSource
from searchapi.wiki import Wiki

SAMPLE = Path(str(files("searchapi") / "sample/handbook.xml"))


def empty_wiki(folder, **settings):
    return Wiki(Settings(data=str(folder), **settings))


@cache
def _indexed_sample():
    folder = tempfile.TemporaryDirectory()
    with empty_wiki(folder.name) as wiki:
        wiki.read([DumpSource(SAMPLE)])
    return folder


def sample_wiki(folder, **settings):
    """A copy of the sample wiki, which is indexed once a run."""
    shutil.copytree(_indexed_sample().name, folder, dirs_exist_ok=True)
    return empty_wiki(folder, **settings)


def client(wiki):
    from searchapi.web.app import create_app

    return create_app(wiki).test_client()
