"""The conditions that the rules have an answer to: "if in range", and "if it is dead".

The first adds nothing to a shot and is dropped. The second becomes an "else" before the next
target. Any other condition stays, for the game to read or to be asked about.
"""

from itertools import pairwise

from msgspec.structs import replace

from rules.notation.clauses.cues import ORDER_WORDS, content, has, is_strange
from rules.notation.clauses.sentences import Sentence, phrases, span_of
from rules.notation.tokens import Token

OPENINGS = ("if", "when", "suppose")
_MOST_CONDITIONS = 5
"""In a sentence. Any more are asked about."""


def fallbacks_in(sentences: list[Sentence]) -> set[Sentence]:
    """Those that only name a shot's next target. "If it was destroyed, Y" is no story."""
    found = set()
    for before, sentence in pairwise(sentences):
        words = sentence.words
        start = int(has(words[:1], "and", "but"))
        is_opened = has(before.words, "aim") and has(words[start : start + 1], *OPENINGS)
        if is_opened and (end := _end_of_condition(words, start)) and has(words[:end], "lost"):
            order = [word for word in content(words[end:]) if not word.is_a("aim", "rather")]
            if order and all(word.is_a("foreign", "nearest") for word in order):
                found.add(sentence)
    return found


def settle_conditions(sentences: list[Sentence]) -> list[Sentence]:
    settled: list[Sentence] = []
    for sentence in sentences:
        words = sentence.words
        for opening in [word for word in words if word.is_a(*OPENINGS)][:_MOST_CONDITIONS]:
            if opening in words:
                _settle(words, words.index(opening), settled[-1].words if settled else [])
        if settled and has(words[:1], "fallback"):
            settled[-1] = replace(settled[-1], words=settled[-1].words + words, end=sentence.end)
        else:
            settled.append(sentence)
    return settled


def _settle(words: list[Token], start: int, earlier: list[Token]) -> None:
    end = _end_of_condition(words, start)
    if end is None:
        return
    condition, before, after = words[start:end], words[:start], words[end:]
    is_last = not content(after)
    while after and (after[0].key in (",", "-", ":", ")") or after[0].is_a("then")):
        after = after[1:]
    if has(condition, "lost") == any(w.is_a("not") and not w.is_a("lost") for w in condition):
        last_phrase = next((run for run in reversed(phrases(before)) if content(run)), [])
        # In "at X, if in range, else at Y" the condition is the first target's.
        follows_order = (
            is_last or has(after[:1], "else") or has(phrases([*before, words[start]])[-1], "try")
        )
        governed = last_phrase if follows_order else after
        if _only_tries(governed) and _names_agree(condition, governed):
            is_enclosed = has(before[-1:], ",") and has(words[end : end + 1], ",")
            words[start:] = words[end + is_enclosed :] if follows_order else after
            if (
                not follows_order
                and has(before[-1:], ",")
                and not has(last_phrase, *ORDER_WORDS, "place", "number")
            ):
                # In "the rest, if in range, fire" the commas go with the condition.
                del words[start - 1]
    elif is_last and has(before, "or", "else"):
        del words[start:]
    elif not is_last and _names_agree(condition, earlier + before):
        span = span_of(condition)
        start -= has(before[-1:], "and", "or", "but")
        words[start:] = [
            Token(
                " ".join(word.text for word in condition),
                span,
                "else",
                ("else",),
                cues=frozenset({"fallback"}),
            ),
            *(word for word in after if not word.is_a("rather")),
        ]


def _end_of_condition(words: list[Token], start: int) -> int | None:
    """Where a condition about range or survival ends. None if it is about anything else."""
    end = None
    for place in range(start + 1, len(words)):
        word = words[place]
        if word.is_a("condition"):
            return None
        if word.is_a("able", "lost"):
            end = place + 1
        elif end or word.ends_clause or word.is_a(*ORDER_WORDS, "place", "number", "own"):
            break
    if end is None or sum(map(is_strange, words[start:end])) > 1:
        return None
    return end


def _only_tries(words: list[Token]) -> bool:
    verbs = [word for word in words if word.is_a("verb")]
    return has(words, "try") and all(verb.is_a("try") for verb in verbs)


def _names_agree(condition: list[Token], order: list[Token]) -> bool:
    """A condition may name only the target of the order that it is about."""
    named = {word.names for word in condition if word.is_a("foreign")}
    return named <= {word.names for word in order if word.is_a("foreign")}
