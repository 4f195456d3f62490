"""A PostgreSQL cluster that trusts connections from loopback."""

import shutil
import signal
import subprocess
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
from psycopg import sql

from tests.servers.process import NotInstalled, Server

USER = "mergewise"


class Postgres(Server):
    refuses_root = True
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.

    def __init__(self):
        # Debian keeps the server's programs off PATH.
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        if not initdb:
            raise NotInstalled("PostgreSQL is not installed. On Debian: apt-get install postgresql")
        super().__init__()
        self._programs = Path(initdb).resolve().parent
        options = ["--username", USER, "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        if self.spawn([self._programs / "initdb", "--pgdata=data", *options]).wait():
            raise RuntimeError(f"initdb failed:\n{self.log()}")

    def command(self):
        return [self._programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]

    def spawn(self, command):
        # Every backend inherits this pipe, so its end shows when the last of them has gone.
        self._backends = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        with self._backends.stdin as pipe:
            return super().spawn(command, pass_fds=[pipe.fileno()])

    def kill(self):
        super().kill()
        # A new server refuses to start while a backend of the old one still holds the shared memory.
        self._backends.wait(30)

    def ready(self):
        try:
            self._execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    @contextmanager
    def database(self):
        """The URL of a new, empty database."""
        name = f"test_{uuid.uuid4().hex}"
        self._execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))
        yield f"postgresql+psycopg://{USER}@127.0.0.1:{self.port}/{name}"
        self.start()
        self._execute(sql.SQL("DROP DATABASE {} WITH (FORCE)").format(sql.Identifier(name)))

    def _execute(self, statement):
        address = f"postgresql://{USER}@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(address, autocommit=True, connect_timeout=5) as connection:
            connection.execute(statement)
