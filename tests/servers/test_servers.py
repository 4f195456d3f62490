"""The fault tests are worth something only if the servers really go down and come back as described."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import redis
import sqlalchemy


def test_a_killed_broker_comes_back_empty(broker, broker_url):
    connection = redis.Redis.from_url(broker_url)
    connection.set("message", "wake up")
    broker.kill()
    assert not broker.ready()
    broker.start()
    assert redis.Redis.from_url(broker_url).get("message") is None


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_postgres_keeps_its_commits_when_it_goes_down(postgres, postgres_url, end):
    engine = sqlalchemy.create_engine(postgres_url, pool_pre_ping=True)
    with engine.begin() as connection:
        connection.exec_driver_sql("CREATE TABLE kept AS SELECT 7 AS number")
    getattr(postgres, end)()
    assert not postgres.ready()
    postgres.start()
    with engine.begin() as connection:
        assert connection.exec_driver_sql("SELECT number FROM kept").scalar() == 7
    engine.dispose()


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_missing_server_is_a_skip_that_says_how_to_get_it_and_fails_only_in_ci(tmp_path, ci, status):
    (tmp_path / "test_needy.py").write_text("def test_needy(broker_url): pass")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-ra", "-p", "tests.conftest"],
        cwd=tmp_path,
        env=os.environ | {"CI": ci, "PATH": "", "PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
    )
    assert run.returncode == status
    assert "apt-get install redis-server" in run.stdout
