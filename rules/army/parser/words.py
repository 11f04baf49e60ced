"""A post as sentences of words, each with the one role that it plays there."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.army.parser.roster import NOBODY, Named, Roster
from rules.notation import Post, Token
from rules.notation.leftovers import excerpt, leftovers
from rules.phrases import Value
from rules.problems import Problem, Span, fault

GLUE = frozenset({"filler", "and", "versus", "units", ":", "-", "->", "(", ")", "=", "@", "+", "&"})
"""Roles that never stand between two words that belong together."""

_SYNONYMS = {"clause": ",", "%": "percent", "<": "less", ">": "more", "unless": "if"}
_SYNONYMS |= {"<=": "exactly", ">=": "exactly", "both": "all", "without": "not", "enemy": "filler"}
_LINE_OPENERS = frozenset({"deploy", "rest", "all", "prefer"})
_EVERYDAY = frozenset({"pronoun", "enemy", "likewise", "avoid", "stop", "meet", "stay", "instead"})
_EVERYDAY |= {"direction.vanguard", "direction.rearguard"}
_AFTER_SUBJECT = (":", "-", "order.", "kind.", "line.")
_UNSPOKEN = frozenset({"units", "versus", "clause", "enemy", "behind", "exactly"})


class Word(Struct, eq=False, gc=False):
    """A meaning such as ``order.storm`` gives the role ``order`` and the value ``storm``."""

    token: Token
    span: Span
    role: str
    value: str = ""
    is_used: bool = False
    number: int = 0
    named: Named = NOBODY


Sentence = list[Word]
"""It ends with its ``break``, unless it ends the post."""


def sentences(post: Post, roster: Roster) -> list[Sentence]:
    read: list[Sentence] = []
    sentence: Sentence = []
    tokens = post.tokens
    resume = 0
    for place, token in enumerate(tokens):
        if place < resume:
            continue
        if token.names and _is_name(tokens, place):
            sentence.append(_name(tokens, place, roster))
            resume = place + token.name_length
        elif token.meanings:
            role, value, is_unspoken = _role(token.meanings)
            sentence.append(Word(token, token.span, role, value, is_unspoken))
            if role == "break":
                read.append(sentence)
                sentence = []
        elif not token.pair and (label := token.label) is not None:
            sentence.append(Word(token, token.span, "number", number=label))
        else:
            sentence.append(Word(token, token.span, "pair" if token.pair else "unknown"))
    if sentence:
        read.append(sentence)
    for sentence in read:
        for place in range(len(sentence)):
            _join_neighbour(sentence, place, roster)
    return read


def clauses(sentence: Sentence) -> list[list[Word]]:
    """The runs of words between commas. None is empty."""
    found = []
    clause: list[Word] = []
    for word in sentence:
        if word.role not in {",", "break"}:
            clause.append(word)
        elif clause:
            found.append(clause)
            clause = []
    return [*found, clause] if clause else found


def neighbour(words: Sequence[Word], place: int, step: int) -> Word | None:
    """The nearest word before (step -1) or after (step 1) that is not glue."""
    place += step
    while 0 <= place < len(words):
        if words[place].role not in GLUE:
            return words[place]
        place += step
    return None


def span_of(words: Sequence[Word]) -> Span:
    spans = sorted([word.span for word in words])
    return spans[0][0], spans[-1][1]


def question(code: str, text: str, span: Span, /, rule: str = "", **values: Value) -> Problem:
    """A fault that quotes the words at a span."""
    words = excerpt(text[span[0] : span[1]])
    return fault(code, place="", span=span, rule=rule, words=words, **values)


def unused(post: Post, read: list[Sentence]) -> list[Problem]:
    """What the shared reader says of the words that nothing used."""
    words = [word for sentence in read for word in sentence]
    if len(words) < len(post.tokens):
        ends = [word.span[1] for word in words]
        words = [words[bisect_right(ends, token.span[0])] for token in post.tokens]
    talk = [t if _EVERYDAY.isdisjoint(t.meanings) else _as_talk(t) for t in post.tokens]
    return leftovers(replace(post, tokens=tuple(talk)), [word.is_used for word in words])


def _as_talk(token: Token) -> Token:
    """A token without its everyday meanings, so that "Они не пройдут!" passes for a war cry."""
    meanings = tuple(meaning for meaning in token.meanings if meaning not in _EVERYDAY)
    is_silent = not meanings and not {"enemy", "pronoun"}.isdisjoint(token.meanings)
    return replace(token, meanings=("filler",) if is_silent else meanings)


def _name(tokens: Sequence[Token], place: int, roster: Roster) -> Word:
    token = tokens[place]
    span = token.span
    if token.name_length > 1:
        span = (span[0], tokens[place : place + token.name_length][-1].span[1])
    means_all = token.group or (place > 0 and "all" in tokens[place - 1].meanings)
    named = roster.named(token.names, means_all=means_all)
    return Word(token, span, "all" if named.is_army else "name", named=named)


def _role(meanings: tuple[str, ...]) -> tuple[str, str, bool]:
    """A word's role and value, and whether it adds so little that it is never shown as ignored."""
    role, _, value = meanings[0].partition(".")
    role = "pronoun" if "pronoun" in meanings else _SYNONYMS.get(role, role)
    return role, value, meanings[0] in _UNSPOKEN and "filler" not in meanings


def _is_name(tokens: Sequence[Token], place: int) -> bool:
    """A name that is also a word, such as "Storm", is a name where a subject is expected."""
    token = tokens[place]
    if not token.meanings and token.number is None:
        return True
    before = tokens[place - 1].meanings if place else ("break",)
    if "prefer" in before:
        return "filler" not in token.meanings
    if {"break", ","}.isdisjoint(before) or not _LINE_OPENERS.isdisjoint(token.meanings):
        return False
    for other in tokens[place + token.name_length : place + token.name_length + 3]:
        if "filler" not in other.meanings:
            return any(meaning.startswith(_AFTER_SUBJECT) for meaning in other.meanings)
    return False


def _join_neighbour(words: Sentence, place: int, roster: Roster) -> None:
    word = words[place]
    if word.role in ("column", "round", "phase"):
        _take_number(words, place, roster)
    elif word.role == "avoid" and (avoided := neighbour(words, place, 1)):
        if avoided.role == "melee":
            avoided.value = "without"
            absorb(word)
    elif word.role == "not" and (negated := _negated_by(words, place)):
        if negated.role == "melee":
            negated.value = "without"
            absorb(word)
        elif negated.role in ("order", "kind", "formation", "prefer", "continue", "keep"):
            negated.role = "negated"
    elif word.role == "behind" and not _is_before_unit(words, place):
        word.role = "filler"


def _negated_by(words: Sentence, place: int) -> Word | None:
    """The word after a negation, or the melee before it in "в рукопашную не лезем"."""
    before, after = neighbour(words, place, -1), neighbour(words, place, 1)
    ends_clause = after is None or after.role in (",", "break")
    return before if ends_clause and before and before.role == "melee" else after


def _take_number(words: Sentence, place: int, roster: Roster) -> None:
    word = words[place]
    before = words[place - 1] if place and words[place - 1].role == "number" else None
    after = words[place + 1] if place + 1 < len(words) else None
    if after and (after.role != "number" or (before and before.token.ordinal)):
        after = None
    number = after or before
    if word.role != "column":
        if number is None or word.role == "phase" or number.number == max(1, roster.view.round):
            absorb(word, number or word)
        else:
            number.role = "other_round"
        return
    # "Строимся в две колонны" names the formation, and no column.
    is_count = number and number is before and not number.token.ordinal
    if number is None or (is_count and _opens_deployment(words[:place])):
        word.role, word.value = "formation", "column"
    else:
        word.number = number.number
    if number:
        absorb(number)


def _opens_deployment(words: Sequence[Word]) -> bool:
    return [word.role for word in words[-4:] if word.role not in GLUE][-2:] == ["deploy", "number"]


def absorb(*words: Word) -> None:
    """Mark words as read, with nothing left in them for the grammar."""
    for word in words:
        word.role, word.is_used = "filler", True


def _is_before_unit(words: Sentence, place: int) -> bool:
    following = neighbour(words, place, 1)
    return following is not None and (following.named.is_own or following.token.ordinal)
