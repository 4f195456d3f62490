"""Running the command line, in this process or as a user does."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

from click.testing import CliRunner

from searchapi.cli.main import with_commands


def run(data, *arguments, status=0, **options):
    result = CliRunner().invoke(
        with_commands(), ["--data", str(data), *map(str, arguments)], catch_exceptions=False, **options
    )
    assert result.exit_code == status, result.output
    return result


def run_json(data, *arguments, **options):
    return json.loads(run(data, *arguments, "--format", "json", **options).stdout)


def command(data, *arguments):
    return [sys.executable, "-m", "mergewise", "--data", str(data), *map(str, arguments)]


@contextmanager
def started(data, *arguments, **options):
    """A process whose output and errors both come through `stdout`."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command(data, *arguments), **pipes | options) as process:
        try:
            yield process
        finally:
            process.terminate()


def line_with(process, text):
    earlier = []
    for line in process.stdout:
        if text in line:
            return line
        earlier.append(line)
    raise AssertionError(f"The process ended without printing {text!r}:\n{''.join(earlier)}")


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.05)
