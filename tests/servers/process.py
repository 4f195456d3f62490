"""A throwaway server process on a free loopback port."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

START_SECONDS = 240
STOP_SECONDS = 30


class NotInstalled(Exception):
    """The message says what is missing and how to get it."""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """Keeps its port and its folder across `stop`, `kill` and `start`. Subclasses give `command` and `ready`."""

    refuses_root = False
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        # Not pytest's tmp_path: only its owner may enter that, and the server may run as `nobody`.
        self.folder = Path(tempfile.mkdtemp(prefix=f"mergewise-{type(self).__name__.lower()}-"))
        self.environment = dict(os.environ)
        self._process = None

    def command(self):
        raise NotImplementedError

    def ready(self):
        raise NotImplementedError

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    def start(self):
        """Return once the server answers. Does nothing if it is running."""
        if self.running:
            return
        self._process = self.spawn(self.command())
        deadline = time.monotonic() + START_SECONDS
        while not self.ready():
            if not self.running or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log()}")
            time.sleep(0.05)

    def stop(self):
        if self.running:
            self._process.send_signal(self.stop_signal)
            self._process.wait(STOP_SECONDS)

    def kill(self):
        if self.running:
            self._process.kill()
            self._process.wait()

    def restart(self):
        self.stop()
        self.start()

    def spawn(self, command, **options):
        """Run a program in the server's folder, as the server's user."""
        account = {}
        if self.refuses_root and os.geteuid() == 0:
            import pwd

            nobody = pwd.getpwnam("nobody")
            account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self.folder, *self.folder.rglob("*")):
                os.chown(path, nobody.pw_uid, nobody.pw_gid, follow_symlinks=False)
        with (self.folder / "output.log").open("ab") as log:
            return subprocess.Popen(
                command,
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **account,
                **options,
            )

    def log(self):
        return (self.folder / "output.log").read_text(errors="replace")[-4000:]

    def close(self):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)
