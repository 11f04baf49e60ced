"""Cuts a post into the stretches that speak of each of the poster's ships."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.hexfleet.parser.draft import Roster
from rules.notation import Token

_CLAUSE_ENDS = frozenset({"break", ",", "and", "then"})
_NEARBY = 20
_FIRE_WORDS = frozenset({"attack", "phasers", "torpedoes", "torpedo", "broadside"})
_GROUP_WORDS = frozenset({"together", "others"})
_SHIP_WORDS = _GROUP_WORDS | {"fleet"}
_ORDER_WORDS = frozenset({"attack", "go", "ahead", "hex", "turn", "about", "hold", "withdraw"})


class Section(Struct):
    """``subjects`` are the words that name the ships; ``tokens`` are all the others."""

    subjects: list[Token]
    tokens: list[Token]


def sections(tokens: Sequence[Token], roster: Roster) -> list[Section]:
    """The first section holds whatever comes before any ship is named."""
    found = [Section([], [])]
    done = 0
    for start, end in _clauses_with_ships(tokens, roster.own):
        found[-1].tokens += tokens[done:start]
        _share_out(list(tokens[start:end]), roster, found)
        done = end
    found[-1].tokens += tokens[done:]
    return found


def _clauses_with_ships(tokens: Sequence[Token], own: set[str]) -> Iterator[tuple[int, int]]:
    """The bounds of each clause with a word that may stand for one of the poster's ships."""
    end = 0
    for place, token in enumerate(tokens):
        is_ship = token.names and not own.isdisjoint(token.names)
        if (not is_ship and _SHIP_WORDS.isdisjoint(token.meanings)) or place < end:
            continue
        start, end = place, place + 1
        while start and _CLAUSE_ENDS.isdisjoint(tokens[start - 1].meanings):
            start -= 1
        while end < len(tokens) and _CLAUSE_ENDS.isdisjoint(tokens[end - 1].meanings):
            end += 1
        yield start, end


def _share_out(clause: list[Token], roster: Roster, found: list[Section]) -> None:
    """Open a section at each subject of a clause, and give every other word to its section."""
    if len(roster.fleet) > 1:
        _name_group(clause, roster.fleet, found)
    subjects = [
        place
        for place, token in enumerate(clause)
        if (token.names or "fleet" in token.meanings) and _is_subject(clause, place, roster.own)
    ]
    starts = {place: place for place in subjects}
    if len(subjects) == 1 and _rules_its_clause(clause, subjects[0]):
        starts = {0: subjects[0]}
    covered = {place + n for place in subjects for n in range(clause[place].name_length)}
    for place, token in enumerate(clause):
        if place in starts:
            _open(found, clause[starts[place]], roster.own)
        if place not in covered:
            found[-1].tokens.append(token)


def _name_group(clause: list[Token], fleet: list[str], found: list[Section]) -> None:
    """Make the opening word of "both fire" or "the rest hold" a name for those ships."""
    place = next((n for n, token in enumerate(clause) if "filler" not in token.meanings), 0)
    if _GROUP_WORDS.isdisjoint(clause[place].meanings):
        return
    word = clause[place]
    if word.names or not _opens_order(clause[place + 1 : place + 4]):
        return
    named = [id_ for section in found[-_NEARBY:] for each in section.subjects for id_ in each.names]
    if "others" in word.meanings:
        taken = {id_ for section in found for each in section.subjects for id_ in each.names}
        ids = [id_ for id_ in fleet if id_ not in taken]
    elif "both" in word.meanings and len(fleet) > 2:
        ids = list(dict.fromkeys(named))[-2:]
    else:
        ids = fleet
    if ids:
        clause[place] = replace(word, names=tuple(ids), group=True, meanings=())


def _opens_order(tokens: list[Token]) -> bool:
    for token in tokens:
        if token.pair or not _ORDER_WORDS.isdisjoint(token.meanings):
            return True
        if token.number is None and "filler" not in token.meanings and token.key != ":":
            break
    return False


def _open(found: list[Section], name: Token, own: set[str]) -> None:
    subject = replace(name, names=tuple(filter(own.__contains__, name.names)))
    last = found[-1]
    if last.subjects and all({",", "and"}.intersection(each.meanings) for each in last.tokens):
        last.subjects.append(subject)
        last.tokens.clear()
    else:
        found.append(Section([subject], []))


def _is_subject(clause: list[Token], place: int, own: set[str]) -> bool:
    token = clause[place]
    is_fleet = "fleet" in token.meanings
    if not is_fleet and own.isdisjoint(token.names):
        return False
    if _has_colon(clause, place):
        return True
    if not is_fleet and (token.meanings or token.number is not None):
        return False
    if place and not {"to", "->"}.isdisjoint(clause[place - 1].meanings):
        return False
    first = max(0, place - _NEARBY)
    if all(_FIRE_WORDS.isdisjoint(before.meanings) for before in clause[first:place]):
        return True
    # After "fire", a ship is the one that fires only if something else is the target.
    others = (other for other in clause[first : place + _NEARBY] if other is not token)
    return any("player" in other.meanings or not own.issuperset(other.names) for other in others)


def _rules_its_clause(clause: list[Token], place: int) -> bool:
    """Whether the words before a name are about that ship too: "move Burza", "na 5:4 Burzą"."""
    if _has_colon(clause, place):
        return False
    after = clause[place + clause[place].name_length :]
    if all(token.is_mark or _CLAUSE_ENDS.intersection(token.meanings) for token in after):
        return True
    leads = {"filler", "go", "move", "turn", "about", "withdraw", *_FIRE_WORDS}
    is_lead = all(
        t.is_unknown or t.is_mark or leads.intersection(t.meanings) for t in clause[:place]
    )
    # A negation must stay with the order that it rules out.
    return is_lead or any("not" in token.meanings for token in clause[:place])


def _has_colon(clause: list[Token], place: int) -> bool:
    after = place + clause[place].name_length
    return after < len(clause) and clause[after].key == ":"
