"""Takes out the words that stand in an order and give none."""

from itertools import takewhile

from rules.galaxy.parser.names import sort_of
from rules.galaxy.view import View
from rules.notation import Token
from rules.notation.clauses.cues import ORDER_WORDS, has, is_strange
from rules.notation.clauses.mentions import phrase_after, phrase_before

_DEEDS = ("verb.land", "verb.embark", "verb.board", "verb.step_on", "verb.merge", "if", "unless")
TREATIES = ("treaty.pact", "treaty.alliance", "treaty.any")
_BOARDING = ("verb.board", "verb.step_on")
_INFINITIVES = ("ть", "ться", "ć")


def without_asides(tokens: list[Token], view: View) -> list[Token]:
    """Less "turn 3", "Diplomacy: none", "against the Orks" and the reasons for an order."""
    kept: list[Token] = []
    end = 0
    ashore = {f"army:{f.id.number}" for f in view.forces if f.id.seat == view.seat and f.planet}
    for place, token in enumerate(tokens):
        if place < end:
            continue
        is_left = token.is_a("without") and any(
            ashore & set(w.names) for w in tokens[place + 1 : place + 2]
        )
        rules = (_label, _idle_condition, _roster, _reason, _common_enemy)
        end = place + (
            2 if is_left else next(filter(None, (rule(tokens, place) for rule in rules)), 0)
        )
        kept += [token] if end == place else []
    return kept


def _label(tokens: list[Token], place: int) -> int:
    """The length of "turn 3", "no diplomacy", "Diplomacy: none" or a closing "one of each"."""
    token, *following = tokens[place : place + 4]
    if is_strange(token) and not phrase_before(tokens, place):
        label = list(takewhile(lambda word: word.key != ":", phrase_after(tokens, place)))
        rest = phrase_after(tokens, place)[len(label) :]
        is_label = bool(rest) and (len(label) > 1 or has(rest, "verb", "units", "parley"))
        return (len(label) + 1) * (
            is_label
            and not has(
                label,
                *ORDER_WORDS,
                "own",
                "foreign",
                "place",
                "if",
                "not",
                "past",
                "future",
                "mend",
            )
        )
    if token.is_a("turn") and has(following[:1], "number"):
        return 0 if has(following[1:2], "units", "times") else 2
    if token.is_a("filler") and has(following[:1], "except"):
        return 1
    if token.number == 1 and has(following[1:2], "all"):
        return 3 * has(following[2:] or [token], "break", "number")
    if token.is_a("not") and has(following[:1], "heading"):
        return 2
    return 3 * (token.is_a("heading") and is_empty(following))


def _idle_condition(tokens: list[Token], place: int) -> int:
    """The rules see to "if it is still there" after a boarding, and to "otherwise hold"."""
    if not tokens[place].is_a("if", "else"):
        return 0
    words = phrase_after(tokens, place)
    if tokens[place].is_a("else"):
        return len(words) * has(words, "verb.hold", "verb.aboard")
    order = phrase_before(tokens, place - has(tokens[place - 1 : place], ","))
    order = order or phrase_after(tokens, place + len(words) + 1)
    is_plain = not (has(words, "not", "verb", "own", "lost") or any(map(is_strange, words)))
    is_there = is_plain and has(words, "place") and has(words, "he", "him", "they", "foreign")
    return len(words) * (has(order, *_BOARDING) and (is_there or has(words[-2:], "still_there")))


def _roster(tokens: list[Token], place: int) -> int:
    """The length of the brackets in "fleet 2 (1 frigate) to Vega"."""
    if tokens[place].key != "(":
        return 0
    before, inside = phrase_before(tokens, place), phrase_after(tokens, place + 1)
    end = place + len(inside) + 2
    is_roster = has(inside, "units") and not has(inside, "verb", "own", "new", "more", "+")
    is_described = has(before, "own") and has(before[-1:], "own", "place")
    is_order = has(before, "verb") and not has(before, "verb.move", "verb.land", "verb.embark")
    return (end - place) * (
        is_roster and is_described and not is_order and has(tokens[end - 1 : end], ")")
    )


def _common_enemy(tokens: list[Token], place: int) -> int:
    """The length of "against the Orks", or of "to fight the Orks" after a whole offer."""
    if tokens[place].is_a("against") or tokens[place].text.lower() == "but not":
        return max(0, listed_names(tokens, place + 1, "faction")[1] - place)
    if not (place and tokens[place - 1].is_a(*TREATIES, "rival")):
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


def _reason(tokens: list[Token], place: int) -> int:
    """The length of "to guard the border" or "because ...", where it follows an order's goal."""
    token = tokens[place]
    if not (token.is_a("because") or (place and sort_of(tokens[place - 1]) == "place")):
        return 0
    words = phrase_after(tokens, place)
    if not words or (has(words, *_DEEDS) and not has(words, "future")):
        return 0
    if token.is_a("because"):
        return len(words) if place and not tokens[place - 1].is_a("break") else 0
    verb = words[1] if token.key == "to" and len(words) > 1 else token
    is_infinitive = verb is not token or token.text.lower().endswith(_INFINITIVES)
    is_goal = has(tokens[max(0, place - 3) : place], "to")
    is_purpose = (
        verb.is_a("verb.hold")
        or has(words, "future")
        or (verb.is_unknown and not verb.text[:1].isupper())
    )
    return len(words) if is_goal and is_infinitive and is_purpose else 0
