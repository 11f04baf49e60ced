"""Takes out the words that stand in an order and give none: its reasons, and empty headings."""

from collections.abc import Iterator

from rules.galaxy.parser.names import sort_of
from rules.galaxy.view import View
from rules.notation import Token
from rules.notation.clauses import fused
from rules.notation.clauses.cues import has
from rules.notation.clauses.mentions import phrase_after, phrase_before

_DEEDS = ("verb.land", "verb.embark", "verb.board", "verb.step_on", "verb.merge", "if", "unless")
_INFINITIVES = ("ть", "ться", "ć")


def without_asides(tokens: list[Token], text: str, view: View) -> Iterator[Token]:
    end = 0
    for place, token in enumerate(tokens):
        if place < end:
            continue
        following = tokens[place + 1 : place + 4]
        if token.is_a("turn") and following and following[0].label is not None:
            end = place + 2
        elif token.is_a("heading") and _is_empty(following):
            end = place + 3
        elif token.is_a("against") and (listed := _factions(tokens, place + 1))[0]:
            end = listed[1]
        elif length := _reason(tokens, place):
            end = place + length
        elif token.is_a("all") and _is_about_treaty(tokens, place):
            others = [f"f:{each.name}" for each in view.factions if each.name != view.seat]
            start = place + 1 + has(following[:1], ",", "(")
            is_excepting = has(tokens[start : start + 1], "except") or has(following[:1], "but")
            left_out, end = _factions(tokens, start + 1) if is_excepting else ([], 0)
            ids = [each for each in others if each not in left_out]
            yield fused(tokens[place : max(end, place + 1)], text, ids, group=True)
        else:
            yield token


def _is_empty(words: list[Token]) -> bool:
    """The rest of "Diplomacy: none"."""
    is_last = len(words) < 3 or words[2].is_a("break")
    return is_last and has(words[:1], ":", "-") and has(words[1:2], "not", "-", "verb.hold")


def _is_about_treaty(tokens: list[Token], place: int) -> bool:
    words = (*phrase_before(tokens, place), *phrase_after(tokens, place))
    is_plain = all(not word.is_unknown for word in words)
    return is_plain and has(words, "treaty.pact", "treaty.alliance") and has(words, "verb.offer")


def _factions(tokens: list[Token], start: int) -> tuple[list[str], int]:
    """The list in "against the Orks and the Eldar", and where it ends."""
    ids: list[str] = []
    end = 0
    for place, word in enumerate(tokens[start : start + 30], start):
        if sort_of(word) == "faction":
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
    if not words or has(words, *_DEEDS):
        return 0
    if token.is_a("because"):
        return len(words) if place and not tokens[place - 1].is_a("break") else 0
    verb = words[1] if token.key == "to" and len(words) > 1 else token
    is_infinitive = verb is not token or token.text.lower().endswith(_INFINITIVES)
    is_goal = has(tokens[max(0, place - 3) : place], "to")
    is_purpose = verb.is_a("verb.hold") or (verb.is_unknown and not verb.text[:1].isupper())
    return len(words) if is_goal and is_infinitive and is_purpose else 0
