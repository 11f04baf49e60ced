"""Whose orders follow: a ship, a list, a group, everyone, or the rest."""

from msgspec.structs import replace

from rules.gothic.parser.mentions import is_clear, take_mention
from rules.gothic.parser.reader import FLEET, GROUP, NAMED, Reader, Said, Subject
from rules.gothic.parser.roster import named_ids
from rules.gothic.parser.weapons import starts_weapon
from rules.gothic.state import Ship

_MOST_WITH_COPIES = 500
"""Past so many orders in a post, "the same" is asked about: copies of copies double each time."""


def read_heading(reader: Reader) -> bool:
    """Words that only lay a post out: "Turn 3", "Movement:", the player's own side."""
    if not reader.starts_sentence:
        return False
    word = reader.word()
    if "round" in word.meanings and reader.word(1).label == reader.view.turn:
        reader.take_word()
    elif "fire" in word.meanings and reader.sees(":", ahead=1):
        ids = named_ids(reader.word(2), "ship")
        if not (reader.sees("break", ahead=2) or any(str(ship.id) in ids for ship in reader.own)):
            return False
    elif "heading" not in word.meanings and reader.view.seat not in named_ids(word, "seat"):
        return False
    reader.take_word()
    if not (reader.take(":") or reader.sees("break", ",")):
        return False
    reader.named.clear()
    return True


def read_subject(reader: Reader) -> bool:
    start = reader.cursor.position
    found = _take_list(reader) or _take_fleet(reader) or _take_sibling(reader)
    if found is None:
        return False
    ships, rank = found
    if len(ships) > 1 and (left_out := _take_exceptions(reader)) is not None:
        ships = tuple(ship for ship in ships if ship.id not in left_out)
    _address(reader, Subject(ships, rank, reader.cursor.span_from(start)))
    if not reader.sees("->", "@"):
        reader.take_dash()
    _take_ditto(reader)
    return True


def read_late_exception(reader: Reader) -> bool:
    """The end of "all ahead 15 except the Cobras", if it can be about one order only."""
    start = reader.cursor.position
    group = reader.subject
    if not (reader.sees("except") and group and reader.sentence_has_subject):
        return False
    if len({said.topic for said in reader.lately_said()}) != 1:
        return False
    reader.take_word()
    found = _take_list(reader)
    if found is None or not {s.id for s in found[0]} < {s.id for s in group.ships}:
        return False
    group.ships = tuple(ship for ship in group.ships if ship not in found[0])
    if reader.sees("break"):
        return True
    if reader.sees(",") and not (reader.word(1).names or _is_pronoun_next(reader)):
        return False
    _address(reader, Subject(*found, reader.cursor.span_from(start)))
    return True


def _is_pronoun_next(reader: Reader) -> bool:
    word = reader.cursor.peek(1)
    return word is not None and not {"he", "they"}.isdisjoint(word.meanings)


def _take_sibling(reader: Reader) -> tuple[tuple[Ship, ...], int] | None:
    """After "the first Cobra", a clause may open with just "the second"."""
    word = reader.word()
    if not word.ordinal or word.label is None or len(reader.ships) != 1:
        return None
    if len(reader.said) > reader.clause_start or reader.word(1).names or starts_weapon(reader, 1):
        return None
    ids = reader.cursor.post.names.numbered(word.label, like=f"ship:{reader.ships[0].id}")
    ships = tuple(ship for ship in reader.own if f"ship:{ship.id}" in ids)
    if len(ships) != 1:
        return None
    reader.take_word()
    return ships, NAMED


def _take_ditto(reader: Reader) -> None:
    """Give these ships the orders of those before, or of a named one: "Hammer: the same"."""
    if not reader.sees("ditto", "and", "same", "break", ","):
        return
    start = reader.cursor.position
    is_same = reader.sees("ditto") and "at" not in reader.filler()
    is_also = reader.sees("and") and reader.sees("break", ahead=1)
    if is_same or is_also:
        reader.take_word()
    elif reader.sees("same") and not (reader.sees("upon") or reader.filler()):
        # "Молот туда же" may be a move or a shot.
        if reader.sees("break", ahead=1):
            reader.take_word()
            reader.refuse("gothic.post.same_as_what", start)
        return
    elif not (reader.sees("break", ",") and reader.cursor.take("too")):
        return
    model = take_mention(reader, reader.own)
    earlier = [said for said in reader.said[-_MOST_WITH_COPIES:] if said.subject]
    if not earlier or not reader.sees("break", ",", "and"):
        reader.cursor.back_to(start)
        return
    source = model.ships if model else _ships_of(earlier[-1])
    copied = [said for said in earlier if _ships_of(said) == source]
    span = reader.cursor.span_from(start)
    if not copied or len(reader.said) + len(copied) > _MOST_WITH_COPIES:
        reader.refuse("gothic.post.same_as_what", start)
        return
    reader.said += (replace(said, subject=reader.subject, span=span) for said in copied)


def _ships_of(said: Said) -> tuple[Ship, ...]:
    return said.subject.ships if said.subject else ()


def _address(reader: Reader, subject: Subject) -> None:
    ids = {ship.id for ship in subject.ships}
    earlier = reader.subject
    unaddressed = [] if reader.sentence_has_subject else reader.said[reader.sentence_start :]
    is_in_clause = len(reader.said) > reader.clause_start
    if unaddressed and (reader.sees("break") or (earlier is None and is_in_clause)):
        # The ships came after the order: "Lock On for Agrippa".
        for said in unaddressed:
            said.subject = subject
    elif reader.sentence_has_subject and earlier and ids < {ship.id for ship in earlier.ships}:
        reader.resumed = reader.resumed or earlier
    if subject.rank == FLEET or ids & reader.named:
        reader.named.clear()
    if subject.rank != FLEET:
        reader.named |= ids
    reader.subject = subject
    reader.subjects.append(subject)
    reader.sentence_has_subject = True
    reader.last_when = "always"
    reader.locked_on = ()
    if reader.condition and reader.condition.family:
        reader.condition = None


def _take_list(reader: Reader) -> tuple[tuple[Ship, ...], int] | None:
    """Ships joined by "and" or commas. An unclear name is asked about, and means no ship."""
    mention = take_mention(reader, reader.own)
    if mention is None:
        return None
    ships: dict[int, Ship] = {}
    while mention:
        if is_clear(reader, mention):
            ships |= {ship.id: ship for ship in mention.ships}
        is_group = mention.is_plural or len(ships) > 1
        end = reader.cursor.position
        mention = take_mention(reader, reader.own) if reader.take("and", ",", "/") else None
        if mention is None:
            reader.cursor.back_to(end)
    return tuple(ships.values()), GROUP if is_group else NAMED


def _take_fleet(reader: Reader) -> tuple[tuple[Ship, ...], int] | None:
    if reader.take("fleet"):
        return reader.own, FLEET
    if reader.sees("rest") and not starts_weapon(reader, ahead=1):
        start = reader.cursor.position
        if reader.sentence_has_subject and _is_before_target(reader) and _has_just_fired(reader):
            return None
        reader.take_word()
        kind = take_mention(reader, reader.own) if not reader.sees(":") else None
        reader.take("ship", "fleet")
        ships = tuple(
            ship for ship in (kind.ships if kind else reader.own) if ship.id not in reader.named
        )
        if not ships:
            reader.refuse("gothic.post.which_ship", start)
        return ships, FLEET
    is_all = reader.sees("all") or (reader.sees("both") and len(reader.own) == 2)
    if is_all and _means_ships(reader):
        reader.take_word()
        reader.take("ship")
        return reader.own, FLEET
    return None


def _means_ships(reader: Reader) -> bool:
    """Whether "all" is every ship, and not every gun of the ship that is being ordered."""
    if reader.sees(":", "except", "ship", ahead=1):
        return True
    if reader.sees("broadside", ahead=1):
        return False
    if reader.subject is None:
        return True
    if reader.sentence_has_subject and len(reader.said) == reader.sentence_start:
        return False
    if starts_weapon(reader, ahead=1):
        return reader.sees("to_all") and reader.starts_sentence
    if _is_before_target(reader):
        return reader.starts_sentence and not reader.sees("everything")
    return True


def _is_before_target(reader: Reader) -> bool:
    return bool(reader.word(1).names) or reader.sees("nearest", "same", "->", "@", ahead=1)


def _has_just_fired(reader: Reader) -> bool:
    """After "lances at X", "the rest" is guns; after "fire at X" it is ships."""
    last = reader.said[-1] if reader.said else None
    if last is None or last.topic != "fire":
        return False
    return last.value.weapon != "guns" or last.value.mount is not None


def _take_exceptions(reader: Reader) -> set[int] | None:
    start = reader.cursor.position
    reader.take(",", "(")
    if reader.take("except") and (found := _take_list(reader)):
        reader.take(")")
        return {ship.id for ship in found[0]}
    reader.cursor.back_to(start)
    return None
