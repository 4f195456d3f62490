"""With this folder on PYTHONPATH, a page that holds the word POISON kills the process that parses it."""

import os
import signal

from indexer.text import parse as module

_parse = module.parse


def parse(article):
    if "POISON" in article.text:
        os.kill(os.getpid(), signal.SIGKILL)
    return _parse(article)


module.parse = parse
