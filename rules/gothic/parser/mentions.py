"""Ships as a post names them: by name, family, class or type."""

from collections.abc import Sequence
from operator import attrgetter
from typing import get_args

from msgspec import Struct

from rules.gothic.parser.reader import Reader
from rules.gothic.parser.roster import is_bare_plural, is_plural_class, named_ids
from rules.gothic.profiles import ShipType
from rules.gothic.state import Ship
from rules.notation import Token

_TYPES = {f"{number}.{kind}": kind for number in ("one", "many") for kind in get_args(ShipType)}


class Mention(Struct, frozen=True):
    """Several ``ships`` are all meant if it ``is_plural``, and are otherwise candidates."""

    ships: tuple[Ship, ...]
    is_plural: bool
    start: int


def take_mention(reader: Reader, side: Sequence[Ship], *, sure: bool = True) -> Mention | None:
    """The next words, if they name ships of that side.

    With ``sure``, a name that is also a word or a number counts only before a colon.
    """
    start = reader.cursor.position
    is_every = reader.take("all", "both")
    found = _take_named(reader, side, sure=False) if _may_be_named_after_type(reader) else None
    found = found or _take_kind(reader, side)
    if found is None and reader.sees("ship") and not reader.word().names:
        reader.take_word()
    if found is None or _is_among(reader.word(), found[0]):
        found = _take_named(reader, side, sure) or found
    if found is None:
        reader.cursor.back_to(start)
        return None
    ships, is_plural = found
    _take_class_in_brackets(reader, ships)
    return Mention(ships, is_plural or is_every, start)


def is_clear(reader: Reader, mention: Mention, *, plural: bool = True) -> bool:
    """Whether a mention means all its ships. If not, the player is asked which."""
    if len(mention.ships) == 1 or (plural and mention.is_plural):
        return True
    names = tuple(ship.name for ship in mention.ships)
    reader.refuse("notation.ambiguous_name", mention.start, names=names)
    return False


def _may_be_named_after_type(reader: Reader) -> bool:
    """A campaign names ships "Cruiser" or "Cruiser 2". The name then comes before the type."""
    word = reader.word()
    if not word.meanings:
        return False
    types = [meaning for meaning in word.meanings if meaning in _TYPES]
    is_singular = all(meaning.startswith("one.") for meaning in types)
    return bool(types) and (is_singular or word.name_length > 1)


def _is_among(word: Token, ships: Sequence[Ship]) -> bool:
    ids = named_ids(word, "ship")
    return bool(ids) and any(str(ship.id) in ids for ship in ships)


def _take_named(
    reader: Reader, side: Sequence[Ship], sure: bool
) -> tuple[tuple[Ship, ...], bool] | None:
    word = reader.word()
    ids = named_ids(word, "ship")
    if not ids:
        return None
    has_other_reading = bool(word.meanings) or word.number is not None
    if sure and has_other_reading and not reader.sees(":", ahead=word.name_length):
        return None
    named = map(reader.view.ship, map(int, ids))
    ships = [ship for ship in named if ship and ship.seat in map(attrgetter("seat"), side)]
    if not ships:
        return None
    reader.take_word()
    for _ in range(word.name_length - 1):
        reader.cursor.take()
    in_play = [ship for ship in ships if ship.is_active]
    return tuple(in_play or ships), word.group or is_bare_plural(word, ships[0])


def _take_kind(reader: Reader, side: Sequence[Ship]) -> tuple[tuple[Ship, ...], bool] | None:
    """A class or a type, or both: "the Lunar", "cruisers", "Lunar class cruiser"."""
    word = reader.word()
    if classes := named_ids(word, "class"):
        ships = tuple(ship for ship in side if ship.profile.name in classes)
        if not ships or word.meanings:
            return None
        reader.take_word()
        reader.take("ship")
        is_many = any(meaning.startswith("many.") for meaning in reader.word().meanings)
        reader.take(f"one.{ships[0].profile.type}", f"many.{ships[0].profile.type}")
        return ships, is_many or is_plural_class(word, ships)
    meanings = [meaning for meaning in word.meanings if meaning in _TYPES]
    if not meanings:
        return None
    ships = tuple(ship for ship in side if ship.profile.type == _TYPES[meanings[0]])
    if not ships:
        return None
    reader.take_word()
    reader.take("ship")
    return _take_kind(reader, ships) or (ships, any(each[0] == "m" for each in meanings))


def _take_class_in_brackets(reader: Reader, ships: tuple[Ship, ...]) -> None:
    start = reader.cursor.position
    if reader.take("(") and not (_take_kind(reader, ships) and reader.take(")")):
        reader.cursor.back_to(start)
