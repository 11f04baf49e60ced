"""Spells out what is said for short of factions and units, which are no clause's subject."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.galaxy.parser.asides import TREATIES, is_empty, listed_names
from rules.galaxy.parser.names import own_kind, sort_of
from rules.galaxy.view import View
from rules.notation import Token
from rules.notation.clauses import fused
from rules.notation.clauses.cues import content, has
from rules.notation.clauses.mentions import phrase_after, phrase_before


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
        if has(words, *TREATIES, "units") and has(words, "verb") and not has(words, "not"):
            model = words if has(words, "verb.build") or not has(words, "own") else []
        elif copy := _repeated(model, phrase):
            end = place + len(phrase)
            yield from copy
            continue
        elif has(words, "own", "verb"):
            model = []
        if token.is_a("all") and _is_about_treaty(tokens, place):
            others = [f"f:{each.name}" for each in view.factions if each.name != view.seat]
            start = place + 1 + has(following[:1], ",", "(")
            is_excepting = has(tokens[start : start + 1], "except") or has(following[:1], "but")
            left_out, end = listed_names(tokens, start + 1, "faction") if is_excepting else ([], 0)
            ids = [each for each in others if each not in left_out]
            yield fused(tokens[place : max(end, place + 1)], text, ids, group=True)
        elif token.is_a("all") and (every := _every_type(tokens, place)):
            spared = {id_ for word in tokens[place:every] for id_ in word.names}
            types = tuple(id_ for each in view.own_types if (id_ := f"t:{each.name}") not in spared)
            yield replace(token, text="", names=types, meanings=("units",), group=True)
            end = every
        elif own_kind(token) and is_empty(following):
            end = place + 3
            hold = replace(following[1], text="", meanings=("verb.hold",))
            yield from (token, following[0], hold)
        else:
            yield token


def _every_type(tokens: list[Token], place: int) -> int:
    """Where "everything but the cruiser" or the "every type" of "one of every type" ends."""
    end = start = place + 1
    while has(tokens[start : start + 1], "piece", "fleet", "type", ",") and start < place + 4:
        start += 1
    if has(tokens[start : start + 1], "except", "but"):
        return listed_names(tokens, start + 1, "units")[1]
    before = phrase_before(tokens, place)
    is_one = any(word.number == 1 for word in before) and has(before, "verb.build")
    return end if is_one and not has((*before, *phrase_after(tokens, place)), "units") else 0


def _repeated(model: list[Token], phrase: Sequence[Token]) -> list[Token]:
    """The last treaty or build again: "on Medusa too", "and one to the Eldar"."""
    is_treaty = has(model, *TREATIES)
    echoes = [w for w in phrase if w.is_a("same", "too") or (is_treaty and w.number == 1)]
    names = [word for word in content(phrase) if word not in echoes]
    sort = "faction" if is_treaty else "force" if has(model, "own") else "place"
    if not (model and echoes and len(names) == 1 and sort_of(names[0]) == sort):
        return []
    span = names[0].span
    kept = (replace(word, span=span) for word in model if sort_of(word) != sort)
    return [*kept, Token("", span, "to", ("filler", "to")), *names]


def _is_about_treaty(tokens: list[Token], place: int) -> bool:
    words = (*phrase_before(tokens, place), *phrase_after(tokens, place))
    is_plain = all(not word.is_unknown for word in words)
    return is_plain and has(words, *TREATIES) and has(words, "verb.offer")
