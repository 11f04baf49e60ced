"""What is shot at, chased or guarded, with each "else" (G7)."""

from rules.gothic.orders import NEAREST, NEAREST_ORDNANCE, Target
from rules.gothic.parser.mentions import is_clear, take_mention
from rules.gothic.parser.reader import Reader
from rules.gothic.parser.roster import named_ids
from rules.gothic.profiles import CRAFT, TUBES
from rules.gothic.state import Ordnance, Salvo
from rules.gothic.terms import name_of
from rules.notation.clauses.cues import has

Targets = tuple[Target, ...]

_ORDNANCE: dict[str, tuple[str, ...]] = {
    **{f"weapon.{kind}": (kind,) for kind in (*CRAFT, "boarding_torpedoes")},
    "weapon.torpedoes": TUBES,
    "weapon.craft": CRAFT,
    "salvo": TUBES,
    "wave": CRAFT,
    "ordnance": (*TUBES, *CRAFT),
}
ORDNANCE_WORDS = frozenset(_ORDNANCE)


def take_targets(
    reader: Reader, *, is_list: bool = False, is_plain_fire: bool = False
) -> Targets | None:
    """A target and its fallbacks. None if there is none; empty if it had to be asked about.

    In a list, such as the priorities, a comma or "then" is enough between two. After a plain
    "fire", or after "if it is dead", a fallback may say "fire".
    """
    cursor = reader.cursor
    start = cursor.position
    if reader.sees("target", ahead=1):
        reader.take(",", "-", ":")
    is_pointed = reader.take("target", "against", "chase")
    if reader.sees("after", "both") and reader.word(1).names:
        is_pointed = reader.take("after", "both")
    is_pointed |= reader.sees("->", "@")
    reader.take_dash()
    targets = _take_target(reader, is_pointed or is_list)
    if targets is None:
        cursor.back_to(start)
        return None
    while True:
        end = cursor.position
        has_more = _take_else(reader, is_list)
        if has_more and (
            is_plain_fire or has(cursor.post.tokens[end : cursor.position], "fallback")
        ):
            reader.take("fire")
        more = _take_target(reader, is_pointed=False) if has_more else None
        if more is None or _starts_another_order(reader):
            cursor.back_to(end)
            break
        if cursor.post.tokens[end].key == "(":
            reader.take(")")
        targets += more
    reader.last_targets = targets or reader.last_targets
    return targets


def take_ship(reader: Reader, start: int) -> int | None:
    """The one enemy ship that an order needs. Anything else is asked about."""
    known = len(reader.problems)
    targets = take_targets(reader) or ()
    if len(targets) == 1 and targets[0].kind == "ship":
        return targets[0].id
    if len(reader.problems) == known:
        reader.refuse("gothic.post.one_ship", start)
    return None


def take_numbered_ordnance(reader: Reader) -> int | None:
    """The number in "salvo 3" or "wave 4"; not the count in "a salvo of 6 torpedoes"."""
    if not reader.sees("salvo", "wave", "ordnance") or (number := reader.word(1).label) is None:
        return None
    if reader.sees(*_ORDNANCE, "squadron", ahead=2):
        return None
    reader.take_word()
    reader.take_word()
    return number


def _take_else(reader: Reader, is_list: bool) -> bool:
    is_parted = reader.take(",", "(")
    if not is_parted and reader.sees("failing_that", "if", ahead=1) and not is_list:
        reader.take("break")
    is_new_sentence = not is_parted and reader.starts_sentence
    if reader.sees("if") and reader.sees("not", ahead=1) and not is_new_sentence:
        reader.take_word()
        reader.take_word()
    elif reader.take("else", "or", "failing_that"):
        reader.take("else", "failing_that")
    else:
        return is_list and (reader.take("then", "and", ">", "->") or is_parted)
    reader.take(",")
    reader.take("then")
    reader.take_dash()
    return True


def _starts_another_order(reader: Reader) -> bool:
    """After "else torpedoes", a name shows that the torpedoes were no target."""
    is_ordnance = not ORDNANCE_WORDS.isdisjoint(reader.cursor.last.meanings)
    return is_ordnance and bool(reader.word().names)


def _take_target(reader: Reader, is_pointed: bool) -> Targets | None:
    start = reader.cursor.position
    filler = reader.filler()
    is_pointed |= "at" in filler
    if "pronoun" in filler and not (reader.word().names or reader.sees("nearest", *_ORDNANCE)):
        reader.cursor.take("pronoun")
        return _same_again(reader, start)
    if reader.take("again"):
        return _same_again(reader, start)
    is_nearest = reader.take("nearest")
    is_pointed |= reader.take("enemy") or is_nearest
    if not is_nearest:
        is_nearest = reader.take("nearest")
    if (number := take_numbered_ordnance(reader)) is not None:
        return (Target("ordnance", number),)
    if is_pointed and (kinds := reader.take_choice(_ORDNANCE)):
        return _ordnance(reader, kinds, is_nearest, start)
    if (launched := _take_launched_by(reader, start)) is not None:
        return launched
    if is_nearest and (mention := take_mention(reader, reader.enemies)):
        if len(mention.ships) == 1:
            return (Target("ship", mention.ships[0].id),)
        reader.refuse("gothic.post.nearest_of", start)
        return ()
    if not is_nearest and (ships := _take_ships(reader, is_pointed)) is not None:
        return ships
    if is_nearest:
        reader.take("ship", "target")
        reader.take("enemy")
        return (NEAREST,)
    return _take_seat(reader, start) if is_pointed else None


def _take_launched_by(reader: Reader, start: int) -> Targets | None:
    """Ordnance that is named by its owner: "Deathbane's bombers"."""
    # After a name that ends in a number, the "s" is a word of its own.
    has_loose_s = reader.word(1).key == "s"
    is_owner = has_loose_s or reader.word().text.casefold().endswith(("'s", "’s"))
    if not (is_owner and reader.sees(*ORDNANCE_WORDS, ahead=1 + has_loose_s)):
        return None
    launcher = take_mention(reader, reader.enemies)
    if launcher is None:
        return None
    if has_loose_s:
        reader.take_word()
    kinds = reader.take_choice(_ORDNANCE) or ()
    ids = {ship.id for ship in launcher.ships}
    pieces = [p for p in reader.view.ordnance if p.launcher in ids and _is_of_kind(p, kinds)]
    return _only_piece(reader, pieces, start)


def _same_again(reader: Reader, start: int) -> Targets:
    if not reader.last_targets:
        reader.refuse("gothic.post.which_target", start)
    return reader.last_targets


def _take_ships(reader: Reader, is_pointed: bool) -> Targets | None:
    """Enemy ships; after "at", a friend too. A family is taken one after another."""
    mention = take_mention(reader, reader.enemies, sure=not is_pointed)
    if mention is None and is_pointed and named_ids(reader.word(), "ship"):
        mention = take_mention(reader, reader.view.ships)
    if mention is None:
        return None
    if not is_clear(reader, mention):
        return ()
    return tuple(Target("ship", ship.id) for ship in mention.ships)


def _take_seat(reader: Reader, start: int) -> Targets | None:
    """A side, or just "the enemy", which is clear while it has one ship."""
    seats = named_ids(reader.word(), "seat")
    if seats:
        reader.take_word()
        if (named := _take_ships(reader, is_pointed=False)) is not None:
            return named
        if kinds := reader.take_choice(_ORDNANCE):
            return _ordnance(reader, kinds, is_nearest=False, start=start)
    elif reader.cursor.position == start:
        return None
    ships = [ship for ship in reader.enemies if not seats or ship.seat in seats]
    if len(ships) == 1:
        return (Target("ship", ships[0].id),)
    reader.refuse("gothic.post.which_target", start)
    return ()


def _ordnance(reader: Reader, kinds: tuple[str, ...], is_nearest: bool, start: int) -> Targets:
    """Enemy ordnance by its kind, and perhaps by whose it is: "the torpedoes of Chaos"."""
    reader.take("enemy")
    if is_nearest:
        return (NEAREST_ORDNANCE,)
    friends = reader.view.friends
    pieces = [each for each in reader.view.ordnance if each.seat not in friends]
    pieces = [each for each in pieces if _is_of_kind(each, kinds)]
    if seats := named_ids(reader.word(), "seat"):
        reader.take_word()
        pieces = [each for each in pieces if each.seat in seats]
    elif "at" not in reader.filler() and (launcher := take_mention(reader, reader.enemies)):
        ids = {ship.id for ship in launcher.ships}
        pieces = [each for each in pieces if each.launcher in ids]
    return _only_piece(reader, pieces, start)


def _only_piece(reader: Reader, pieces: list[Ordnance], start: int) -> Targets:
    if len(pieces) == 1:
        return (Target("ordnance", pieces[0].id),)
    if pieces:
        reader.refuse("notation.ambiguous_name", start, names=tuple(map(name_of, pieces)))
    else:
        reader.refuse("gothic.post.no_such_ordnance", start)
    return ()


def _is_of_kind(piece: Ordnance, kinds: tuple[str, ...]) -> bool:
    if isinstance(piece, Salvo):
        return piece.kind in kinds
    return any(kind in kinds for kind, _ in piece.squadrons)
