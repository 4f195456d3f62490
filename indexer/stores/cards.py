"""What answers show about an article without parsing it again."""

from collections.abc import Sequence

import msgspec
import sqlalchemy as sql

from indexer.stores.articles import EACH
from indexer.stores.catalog import Catalog
from indexer.stores.prepared import Prepared
from indexer.stores.schema.core import fingerprints
from indexer.text.document import MergeTag

OPENING_LENGTH = 400


class Card(msgspec.Struct, frozen=True, omit_defaults=True):
    opening: str = ""
    outline: Sequence[str] = ()
    """The heading for each value of the measure `section`."""
    categories: Sequence[str] = ()
    merge_tags: Sequence[MergeTag] = ()


_CARDS = Prepared(
    sql.select(fingerprints.c.key, fingerprints.c.card).where(
        fingerprints.c.generation == sql.bindparam("generation"), fingerprints.c.key.in_(EACH)
    )
)
_decode = msgspec.msgpack.Decoder(Card).decode


def cards(catalog: Catalog, generation: int, keys: Sequence[int]) -> dict[int, Card]:
    return {key: _decode(card) for key, card in catalog.read_each(_CARDS, keys, generation=generation) if card}
