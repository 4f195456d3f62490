"""Logs for the processes that keep running: lines for a person at a terminal, JSON for anything else."""

import json
import logging
import sys
from datetime import UTC, datetime

_OURS = ("indexer", "workers", "searchapi", "mergewise")
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class JsonFormatter(logging.Formatter):
    """One object a line. What our own calls pass as `extra` becomes fields."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
        }
        if record.name.startswith(_OURS):
            entry |= {name: value for name, value in vars(record).items() if name not in _STANDARD}
        if record.exc_info:
            entry["traceback"] = self.formatException(record.exc_info)
        return json.dumps(entry, default=str)


class TerminalFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        """A message may quote an id, which must not drive the terminal."""
        text = "".join(each if each.isprintable() else " " for each in record.message)
        return f"{self.formatTime(record, '%H:%M:%S')} {record.levelname.lower():7} {text}"


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(TerminalFormatter() if sys.stderr.isatty() else JsonFormatter())
    # Libraries stay at warnings whatever the level: their lower ones quote URLs, headers and articles.
    logging.basicConfig(handlers=[handler], level="ERROR" if level == "error" else "WARNING", force=True)
    logging.captureWarnings(True)
    # It reports each failed request in terms of a pool of nodes, which we do not use. Our own error follows.
    logging.getLogger("elastic_transport").setLevel("ERROR")
    # Celery reports the death of a process here, and cuts this logger off from the root.
    logging.getLogger("multiprocessing").handlers = [handler]
    logging.getLogger("multiprocessing").propagate = False
    for name in _OURS:
        logging.getLogger(name).setLevel(level.upper())
