"""A single OpenSearch node."""

import os
import shutil
import tempfile
from pathlib import Path

import urllib3

from tests.servers.process import NotInstalled, Server, free_port

VERSION = "3.5.0"
DEFAULT_PREFIX = Path(tempfile.gettempdir(), f"opensearch-{VERSION}")
# Leaving the other modules out shortens the start. The analyzers do not load without Painless.
MODULES = ("analysis-common", "lang-painless", "transport-netty4")


class OpenSearch(Server):
    refuses_root = True

    def __init__(self):
        program = shutil.which("opensearch") or shutil.which(DEFAULT_PREFIX / "bin" / "opensearch")
        if not program:
            raise NotInstalled(
                "OpenSearch is not installed. Put `opensearch` on PATH, or run: "
                f"micromamba create -p {DEFAULT_PREFIX} -c conda-forge opensearch={VERSION}"
            )
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        home = Path(program).resolve().parents[1]
        for part in ("bin", "config", "lib", "agent", *(f"modules/{name}" for name in MODULES)):
            if (home / part).exists():
                shutil.copytree(home / part, self.folder / part)
        for part in ("plugins", "logs", "data", "tmp"):
            (self.folder / part).mkdir()
        for java in (home / "jdk", home.parent.parent / "lib" / "jvm"):  # the maker's layout, and conda-forge's
            if (java / "bin" / "java").exists():
                self.environment["OPENSEARCH_JAVA_HOME"] = str(java)
        self.environment["OPENSEARCH_PATH_CONF"] = os.fspath(self.folder / "config")
        self.environment["OPENSEARCH_TMPDIR"] = os.fspath(self.folder / "tmp")
        self.environment["OPENSEARCH_JAVA_OPTS"] = "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1"

    def command(self):
        return [
            self.folder / "bin" / "opensearch",
            "-Ediscovery.type=single-node",
            "-Enetwork.host=127.0.0.1",
            f"-Ehttp.port={self.port}",
            f"-Etransport.port={free_port()}",
            "-Ecluster.routing.allocation.disk.threshold_enabled=false",
        ]

    def ready(self):
        health = f"{self.url}/_cluster/health?wait_for_status=yellow&timeout=1s"
        try:
            return urllib3.request("GET", health, timeout=5, retries=False).status == 200
        except urllib3.exceptions.HTTPError:
            return False
