"""Errors that a user can act on. Each message is one sentence that names the cause."""


class MergewiseError(Exception):
    """The base of every error that is shown without a traceback."""


class BadInput(MergewiseError):
    """A file, setting or argument cannot be used as given."""


class TooLarge(BadInput):
    """Input is past a stated limit."""


class NotFound(MergewiseError):
    """Nothing has that id or title."""


class Conflict(MergewiseError):
    """The request contradicts something that is already stored."""


class Unavailable(MergewiseError):
    """A store or server that the request needs is down, full or damaged."""
