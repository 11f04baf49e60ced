"""Judges the words that a grammar did not use: shown as ignored, or asked about."""

from collections.abc import Iterator, Sequence

from rules.notation.post import Post, is_order_word
from rules.notation.tokens import Token
from rules.problems import Problem, Span, advice, fault

_QUESTIONS = {
    "not": "notation.stray_negation",
    "without": "notation.stray_negation",
    "except": "notation.stray_negation",
    "negated_word": "notation.stray_negation",
    "if": "notation.stray_condition",
    "unless": "notation.stray_condition",
    "else": "notation.stray_condition",
    "or": "notation.stray_choice",
    "minus": "notation.stray_minus",
    "huge_number": "notation.stray_number",
}
_SILENT = frozenset({"filler", "and", "then"})
_LONGEST_EXCERPT = 80


def leftovers(post: Post, used: Sequence[bool]) -> list[Problem]:
    problems = [_about("notation.set_aside", post, span) for span in post.set_aside]
    problems += [_about("notation.question", post, span) for span in post.questions]
    clause = range(0)
    for place, token in enumerate(post.tokens):
        if used[place] or place < clause.stop:
            continue
        if not token.ends_clause and (_counts(token) or _question(token)):
            clause = _clause_around(post.tokens, place)
            problems += _judged(post, clause, used)
    return sorted(problems, key=lambda problem: problem.span or (0, 0))


def excerpt(text: str) -> str:
    """A player's words on one line, short enough for a message and safe to store."""
    words = " ".join(text.split())
    if not words.isprintable():
        words = "".join(filter(str.isprintable, words))
    return words if len(words) <= _LONGEST_EXCERPT else words[: _LONGEST_EXCERPT - 1] + "…"


def _about(code: str, post: Post, span: Span) -> Problem:
    return advice(code, span=span, words=excerpt(post.text[span[0] : span[1]]))


def _clause_around(tokens: Sequence[Token], place: int) -> range:
    start, stop = place, place + 1
    while start and not tokens[start - 1].ends_clause:
        start -= 1
    while stop < len(tokens) and not tokens[stop].ends_clause:
        stop += 1
    return range(start, stop)


def _judged(post: Post, clause: range, used: Sequence[bool]) -> Iterator[Problem]:
    tokens = post.tokens
    is_chatter = _is_chatter(tokens, clause, used)
    run: list[Token] = []
    for place in clause:
        token = tokens[place]
        code = None if used[place] or is_chatter else _question(token)
        if used[place] or code:
            yield from _ignored(post, run)
            run = []
        else:
            run.append(token)
        if code:
            yield fault(code, span=token.span, words=excerpt(token.text))
    yield from _ignored(post, run)


def _is_chatter(tokens: Sequence[Token], clause: range, used: Sequence[bool]) -> bool:
    """A clause with no order in it. A bare number or "not" after a comma still belongs to one."""
    words = [tokens[place] for place in clause if not tokens[place].is_mark]
    if any(used[place] and _counts(tokens[place]) for place in clause):
        return False
    if any(is_order_word(word) or "negated_word" in word.meanings for word in words):
        return False
    if any(word.is_unknown for word in words):
        return True
    follows_comma = clause.start > 0 and tokens[clause.start - 1].key == ","
    return not follows_comma and all(word.number is None for word in words)


def _counts(token: Token) -> bool:
    return not token.is_mark and _SILENT.isdisjoint(token.meanings)


def _question(token: Token) -> str | None:
    if token.pair or (token.number is not None and "filler" not in token.meanings):
        return "notation.stray_number"
    return next((_QUESTIONS[meaning] for meaning in token.meanings if meaning in _QUESTIONS), None)


def _ignored(post: Post, run: list[Token]) -> Iterator[Problem]:
    shown = [token for token in run if _counts(token)]
    if shown:
        yield _about("notation.ignored", post, (shown[0].span[0], shown[-1].span[1]))
