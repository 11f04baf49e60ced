"""Takes out the words that stand in an order and give none, and spells out those that are short."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.galaxy.parser.names import own_kind, sort_of
from rules.galaxy.view import View
from rules.notation import Token
from rules.notation.clauses import fused
from rules.notation.clauses.cues import content, has, is_strange
from rules.notation.clauses.mentions import phrase_after, phrase_before

_DEEDS = ("verb.land", "verb.embark", "verb.board", "verb.step_on", "verb.merge", "if", "unless")
_TREATIES = ("treaty.pact", "treaty.alliance", "treaty.any")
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
        following = tokens[place + 1 : place + 4]
        is_turn = token.is_a("turn") and has(following[:1], "number")
        is_left = token.is_a("without") and following and ashore & set(following[0].names)
        if is_left or (is_turn and not has(following[1:2], "units", "times")):
            end = place + 2
        elif token.is_a("if") and has(tokens[max(0, place - 9) : place + 12], *_BOARDING):
            condition = phrase_after(tokens, place)
            is_plain = not has(condition, "not", "verb", "own", "lost") and not any(
                map(is_strange, condition)
            )
            is_there = has(condition[-2:], "still_there") or (is_plain and has(condition, "place"))
            is_about_target = has(condition, "he", "him", "they", "foreign", "still_there")
            end = place + len(condition) * (is_there and is_about_target)
        elif token.is_a("else") and has(phrase_after(tokens, place), "verb.hold", "verb.aboard"):
            # Forces whose order comes to nothing hold in any case.
            end = place + len(phrase_after(tokens, place))
        elif token.is_a("not") and has(following[:1], "heading"):
            end = place + 2
        elif token.key == "(" and has(kept[-1:], "own", "place"):
            inside = phrase_after(tokens, place + 1)
            is_roster = has(inside, "units") and not has(inside, "verb", "own", "new", "more", "+")
            is_closed = has(tokens[place + 1 + len(inside) : place + 2 + len(inside)], ")")
            is_build = has(
                phrase_before(tokens, place),
                "verb.build",
                "verb.split",
                "verb.disband",
                "verb.transfer",
            )
            is_force = has(phrase_before(tokens, place), "own")
            end = place + (len(inside) + 2) * (
                is_roster and is_closed and is_force and not is_build
            )
        elif token.is_a("heading") and _is_empty(following):
            end = place + 3
        elif token.is_a("against") or token.text.lower() == "but not":
            end = _listed(tokens, place + 1, "faction")[1]
        else:
            end = place + (_reason(tokens, place) or _common_enemy(tokens, place))
        kept += [token] if end <= place else []
    return kept


def spelt_out(tokens: list[Token], text: str, view: View) -> Iterator[Token]:
    """Of "a pact to all but the Orks", "the same to the Eldar" and "fleet 2: nothing"."""
    end = 0
    model: list[Token] = []
    for place, token in enumerate(tokens):
        if place < end:
            continue
        following = tokens[place + 1 : place + 4]
        phrase = [] if phrase_before(tokens, place) else phrase_after(tokens, place)
        words = content(phrase)
        if has(words, *_TREATIES, "units") and has(words, "verb") and not has(words, "not"):
            model = words if has(words, "verb.build") or not has(words, "own") else []
        elif copy := has(phrase, "same", "too") and _repeated(model, words):
            end = place + len(phrase)
            yield from copy
            continue
        elif has(words, "own", "verb"):
            model = []
        if token.is_a("all") and _is_about_treaty(tokens, place):
            others = [f"f:{each.name}" for each in view.factions if each.name != view.seat]
            start = place + 1 + has(following[:1], ",", "(")
            is_excepting = has(tokens[start : start + 1], "except") or has(following[:1], "but")
            left_out, end = _listed(tokens, start + 1, "faction") if is_excepting else ([], 0)
            ids = [each for each in others if each not in left_out]
            yield fused(tokens[place : max(end, place + 1)], text, ids, group=True)
        elif token.is_a("all") and (every := _every_type(tokens, place)):
            spared = {id_ for word in tokens[place:every] for id_ in word.names}
            types = tuple(id_ for each in view.own_types if (id_ := f"t:{each.name}") not in spared)
            yield replace(token, text="", names=types, meanings=("units",), group=True)
            end = every
        elif own_kind(token) and _is_empty(following):
            end = place + 3
            yield from (
                token,
                following[0],
                replace(following[1], text="", meanings=("verb.hold",)),
            )
        else:
            yield token


def _every_type(tokens: list[Token], place: int) -> int:
    """Where "everything but the cruiser" or the "every type" of "one of every type" ends."""
    end = start = place + 1
    while has(tokens[start : start + 1], "piece", "type", ",") and start < place + 4:
        start += 1
    if has(tokens[start : start + 1], "except", "but"):
        return _listed(tokens, start + 1, "units")[1]
    before = phrase_before(tokens, place)
    is_one = any(word.number == 1 for word in before) and has(before, "verb.build")
    return end if is_one and not has((*before, *phrase_after(tokens, place)), "units") else 0


def _repeated(model: list[Token], words: list[Token]) -> list[Token]:
    """The last treaty or build again, for another faction or planet."""
    names = [word for word in words if not word.is_a("same", "too")]
    sort = "faction" if has(model, *_TREATIES) else "force" if has(model, "own") else "place"
    if not (model and len(names) == 1 and sort_of(names[0]) == sort):
        return []
    span = names[0].span
    kept = (replace(word, span=span) for word in model if sort_of(word) != sort)
    return [*kept, Token("", span, "to", ("filler", "to")), *names]


def _common_enemy(tokens: list[Token], place: int) -> int:
    """The length of "to fight the Orks", once a treaty and its other party are named."""
    if not (place and tokens[place - 1].is_a(*_TREATIES, "rival")):
        return 0
    before, words = phrase_before(tokens, place), phrase_after(tokens, place)
    is_whole = has(before, *_TREATIES) and has(before, "rival") and has(before, "verb")
    is_order = has(words, *_TREATIES, "own", "if", "unless", "or", "not", "instead_of", "mend")
    return len(words) if is_whole and has(words[1:], "rival") and not is_order else 0


def _is_empty(words: list[Token]) -> bool:
    """The rest of "Diplomacy: none"."""
    is_last = len(words) < 3 or words[2].is_a("break")
    return is_last and has(words[:1], ":", "-") and has(words[1:2], "not", "-")


def _is_about_treaty(tokens: list[Token], place: int) -> bool:
    words = (*phrase_before(tokens, place), *phrase_after(tokens, place))
    is_plain = all(not word.is_unknown for word in words)
    return is_plain and has(words, *_TREATIES) and has(words, "verb.offer")


def _listed(tokens: list[Token], start: int, sort: str) -> tuple[list[str], int]:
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
