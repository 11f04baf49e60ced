"""The ships that an order points at."""

from collections.abc import Sequence

from msgspec import Struct

from rules.gothic.parser.reader import Reader
from rules.gothic.parser.roster import named_ids
from rules.gothic.state import Ship


class Mention(Struct, frozen=True):
    """Several ``ships`` are all meant if it ``is_plural``, and are otherwise candidates."""

    ships: tuple[Ship, ...]
    is_plural: bool
    start: int


def take_mention(reader: Reader, side: Sequence[Ship], *, sure: bool = True) -> Mention | None:
    """The next words, if they name ships of that side.

    With ``sure``, a name that is also a word or a number counts only before a colon.
    """
    start, word = reader.cursor.position, reader.word()
    has_other_reading = bool(word.meanings) or word.number is not None
    if sure and has_other_reading and not reader.sees(":", ahead=word.name_length):
        return None
    named = map(reader.view.ship, map(int, named_ids(word, "ship")))
    ships = [ship for ship in named if ship and any(ship.seat == each.seat for each in side)]
    if not ships:
        return None
    reader.take_name()
    in_play = [ship for ship in ships if ship.is_active]
    return Mention(tuple(in_play or ships), word.group, start)


def is_clear(reader: Reader, mention: Mention, *, plural: bool = True) -> bool:
    """Whether a mention means all its ships. If not, the player is asked which."""
    if len(mention.ships) == 1 or (plural and mention.is_plural):
        return True
    names = tuple(ship.name for ship in mention.ships)
    reader.refuse("notation.ambiguous_name", mention.start, names=names)
    return False
