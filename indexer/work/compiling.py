"""On the first run after installing, a second core compiles the matching loops while the first makes fingerprints."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from indexer.compiled import has_been_compiled
from indexer.fingerprint.batch import Fingerprints
from indexer.matching import candidates, overlap
from indexer.stores.segment import Segment
from indexer.stores.snapshot import Snapshot


@contextmanager
def compiling_aside() -> Iterator[None]:
    if has_been_compiled(overlap):
        yield
        return
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        try:
            yield
        finally:
            child.kill()


def _match_nothing() -> None:
    snapshot = Snapshot.of(Segment.build(Fingerprints.decode([])))
    profiles = snapshot.base.profiles
    rows, keys = candidates.find(snapshot, profiles.fingerprints, candidates.WIDE)
    profiles.overlap(rows, profiles, keys)


if __name__ == "__main__":
    _match_nothing()
