"""What a generation freezes, so that every process makes the same fingerprint of the same article."""

import msgspec


class Recipe(msgspec.Struct, frozen=True):
    language: str = "en"
    function_words: frozenset[str] = frozenset()
    vectors: str = ""
    """The name of the word vectors among the catalog's assets; empty for the pretrained ones."""
    sample: int = 0
    """How many articles the fields below were taken from."""
    common_terms: bytes = b""
    """The sorted hashes, as uint32, of the words that several of those articles hold."""
    holders: bytes = b""
    """How many hold each, as uint32."""
    centre: bytes = b""
    """Their mean vector, as float32."""
