import time
from contextlib import ExitStack
from functools import partial

import pytest
from werkzeug.security import generate_password_hash

from searchapi.access import accounts
from tests.wikis import sample_wiki


@pytest.fixture
def open_sample(tmp_path):
    """Opens the sample wiki with the given settings."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(sample_wiki(tmp_path, **settings))


@pytest.fixture
def quick_hashes(monkeypatch):
    monkeypatch.setattr(accounts, "generate_password_hash", partial(generate_password_hash, method="scrypt:1024:8:1"))


@pytest.fixture
def pass_time(monkeypatch):
    """Stops the clock, and moves it on by the given seconds."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def advance(seconds):
        now[0] += seconds

    return advance
