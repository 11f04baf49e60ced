"""Takes out the words that stand in an order and give none."""

from collections.abc import Iterator
from itertools import takewhile

from rules.galaxy.parser.names import sort_of
from rules.galaxy.view import View
from rules.notation import Token
from rules.notation.clauses.cues import ORDER_WORDS, has, is_strange
from rules.notation.clauses.mentions import phrase_after, phrase_before

TREATIES = ("treaty.pact", "treaty.alliance", "treaty.any")
_DEEDS = ("verb.land", "verb.embark", "verb.board", "verb.step_on", "verb.merge", "if", "unless")
_IN_NO_LABEL = (*ORDER_WORDS, "own", "foreign", "place", "if", "not", "past", "future", "mend")
_INFINITIVES = ("ть", "ться", "ć")


def without_asides(tokens: list[Token], view: View) -> Iterator[Token]:
    """Each rule answers how many tokens to leave out at a place."""
    rules = (_label, _repetition, _idle_condition, _roster, _purpose, _common_enemy)
    ashore = {f"army:{f.id.number}" for f in view.forces if f.id.seat == view.seat and f.planet}
    place = 0
    while place < len(tokens):
        following = (id_ for word in tokens[place + 1 : place + 2] for id_ in word.names)
        if tokens[place].is_a("without") and not ashore.isdisjoint(following):
            place += 2
        elif length := next(filter(None, (rule(tokens, place) for rule in rules)), 0):
            place += length
        else:
            yield tokens[place]
            place += 1


def _label(tokens: list[Token], place: int) -> int:
    """As in "Imperial decree:", "turn 3", "no diplomacy" and "Diplomacy: none"."""
    token, *following = tokens[place : place + 4]
    if is_strange(token) and not phrase_before(tokens, place):
        words = phrase_after(tokens, place)
        label = list(takewhile(lambda word: word.key != ":", words))
        is_label = len(label) < len(words) and (len(label) > 1 or has(words, "verb"))
        return len(label) + 1 if is_label and not has(label, *_IN_NO_LABEL) else 0
    if token.is_a("turn") and has(following[:1], "number"):
        return 0 if has(following[1:2], "units", "times") else 2
    if token.is_a("filler") and has(following[:1], "except"):
        return 1
    if token.is_a("not") and has(following[:1], "heading"):
        return 2
    return 3 if token.is_a("heading") and is_empty(following) else 0


def _repetition(tokens: list[Token], place: int) -> int:
    """The "one of each" or the "both" of "both on Cadia", after a list of units."""
    token, *following = tokens[place : place + 4]
    if token.is_a("all", "both") and has(following[:1], "to") and has(following[1:2], "place"):
        return 1 if has(tokens[max(0, place - 2) : place], "units") else 0
    is_one_each = token.number == 1 and has(following[1:2], "all")
    return 3 if is_one_each and all(word.is_a("break") for word in following[2:]) else 0


def _idle_condition(tokens: list[Token], place: int) -> int:
    """The rules see to "if it is still there" after a boarding, and to "otherwise hold"."""
    if not tokens[place].is_a("if", "else"):
        return 0
    words = phrase_after(tokens, place)
    if tokens[place].is_a("else"):
        return len(words) if has(words, "verb.hold", "verb.aboard") else 0
    order = phrase_before(tokens, place - has(tokens[place - 1 : place], ","))
    order = order or phrase_after(tokens, place + len(words) + 1)
    is_plain = not (has(words, "not", "verb", "own", "lost") or any(map(is_strange, words)))
    is_there = is_plain and has(words, "place") and has(words, "he", "him", "they", "foreign")
    is_idle = is_there or has(words[-2:], "still_there")
    return len(words) if is_idle and has(order, "verb.board", "verb.step_on") else 0


def _roster(tokens: list[Token], place: int) -> int:
    """The brackets in "fleet 2 (1 frigate) to Vega"."""
    if tokens[place].key != "(":
        return 0
    before, inside = phrase_before(tokens, place), phrase_after(tokens, place + 1)
    is_roster = has(inside, "units") and not has(inside, "verb", "own", "new", "more", "+")
    is_described = has(before, "own") and has(before[-1:], "own", "place")
    is_order = has(before, "verb") and not has(before, "verb.move", "verb.land", "verb.embark")
    is_closed = has(tokens[place + len(inside) + 1 : place + len(inside) + 2], ")")
    return len(inside) + 2 if is_roster and is_described and is_closed and not is_order else 0


def _purpose(tokens: list[Token], place: int) -> int:
    """The end of "to Vega to guard the border"."""
    if not (
        has(tokens[place - 1 : place], "place") and has(tokens[max(0, place - 3) : place], "to")
    ):
        return 0
    words = phrase_after(tokens, place)
    if len(words) > 1 and words[0].key == "to":
        verb = words[1]
    elif words and words[0].text.lower().endswith(_INFINITIVES):
        verb = words[0]
    else:
        return 0
    is_idle = verb.is_a("verb.hold") or (verb.is_unknown and not verb.text[:1].isupper())
    return len(words) if has(words, "future") or (is_idle and not has(words, *_DEEDS)) else 0


def _common_enemy(tokens: list[Token], place: int) -> int:
    """As in "against the Orks", or "to fight the Orks" after a whole offer."""
    if tokens[place].is_a("against"):
        return max(0, listed_names(tokens, place + 1, "faction")[1] - place)
    if not has(tokens[place - 1 : place], *TREATIES, "rival"):
        return 0
    before, words = phrase_before(tokens, place), phrase_after(tokens, place)
    is_whole = has(before, *TREATIES) and has(before, "rival") and has(before, "verb")
    is_order = has(words, *TREATIES, "own", "if", "unless", "or", "not", "instead_of", "mend")
    return len(words) if is_whole and has(words[1:], "rival") and not is_order else 0


def is_empty(words: list[Token]) -> bool:
    """The rest of "Diplomacy: none"."""
    is_last = len(words) < 3 or words[2].is_a("break")
    return is_last and has(words[:1], ":", "-") and has(words[1:2], "not", "-")


def listed_names(tokens: list[Token], start: int, sort: str) -> tuple[list[str], int]:
    """The list in "against the Orks and the Eldar", and where it ends."""
    ids: list[str] = []
    end = 0
    for place, word in enumerate(tokens[start : start + 30], start):
        if sort_of(word) == sort:
            if ids and has(phrase_after(tokens, place), "verb.offer", "treaty.pact"):
                break
            ids, end = [*ids, *word.names], place + 1
        elif not word.is_a("and", ",", "filler") or (ids and word.is_a("to", "with")):
            break
    return ids, end
