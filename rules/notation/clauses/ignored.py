"""Words of a clause that the game did not use: passed over, noted, or asked about."""

from bisect import bisect_left

from rules.notation.clauses.cues import ORDER_WORDS, content, has, is_strange
from rules.notation.clauses.grammar import Clause
from rules.notation.clauses.sentences import Remarks
from rules.notation.tokens import Token
from rules.problems import Span

_NEARBY = 3


def judge_ignored(clause: Clause, span: Span, remarks: Remarks) -> None:
    start, end = (bisect_left(clause.tokens, at, key=lambda word: word.span[0]) for at in span)
    words = clause.tokens[start:end]
    before, after = (
        clause.tokens[max(0, start - _NEARBY) : start],
        clause.tokens[end : end + _NEARBY],
    )
    if _look_like_order(words) or (any(map(is_strange, words)) and _may_govern(before, after)):
        remarks.ask("notation.stray_order", span)
    elif has(words[:1], "if", "unless", "when", "suppose") and not has(words, "you"):
        remarks.ask("notation.stray_condition", span)
    elif not (clause.denial or all(w.is_a("rival", "each", "both", "filler") for w in words)):
        remarks.note("notation.ignored", span)


def _look_like_order(tokens: list[Token]) -> bool:
    words = [token for token in tokens if not token.is_a("rival", "filler")]
    known = sum(word.is_a(*ORDER_WORDS, "not", "except") for word in words)
    return has(words, "aim", "own", "foreign") or known > sum(word.is_unknown for word in words)


def _may_govern(before: list[Token], after: list[Token]) -> bool:
    """Whether unknown words may change the order beside them: "I decline to fire"."""
    following = [word for word in after if word.is_a("break") or content([word])][:1]
    is_infinitive = any(
        word.is_a("verb") and (after[0].key == "to" or word.text.lower().endswith(("ть", "ć")))
        for word in following
    )
    is_purpose = has(following, "noun") and any(word.key == "to" for word in before[-1:])
    preceding = [word for word in before if word.key != ","][-1:]
    is_by_exit = has(preceding + following, "exit") and not has(before, "prose")
    is_with = any(word.is_a("source") or word.key in ("with", "из") for word in before[-2:])
    is_weapon = is_with and has(before, "aim") and not has(before + after, "noun")
    return is_infinitive or is_purpose or is_by_exit or is_weapon or _is_said_again(before, after)


def _is_said_again(before: list[Token], after: list[Token]) -> bool:
    """Whether they may take an order back: "forward 4, erm, forward 3"."""
    first, second = ({w.meanings for w in run if w.is_a("cry")} for run in (before, after))
    is_apart = has(before[-1:], ",") and has(after[:1], ",")
    return is_apart and has(before, "number") and has(after, "number") and bool(first & second)
