"""The limits on what may be asked, which every interface shares."""

from indexer.errors import BadInput, TooLarge

MAX_RESULTS = 100
MAX_PAIRS = 1000
MAX_BULK_ITEMS = 5000
MAX_QUERY_LENGTH = 2000
MAX_REQUEST_BYTES = 32 * 2**20


def check_limit(limit: int, most: int = MAX_RESULTS) -> None:
    if limit < 1:
        raise BadInput("The limit is less than 1.")
    if limit > most:
        raise TooLarge(f"The limit is more than {most:,}.")


def check_score(score: float) -> None:
    if not 0 <= score <= 1:
        raise BadInput("The least score is not between 0 and 1.")
