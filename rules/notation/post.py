"""A post, read as far as is possible without knowing the game."""

from functools import lru_cache

from msgspec import Struct

from rules.notation.cleaning import clean
from rules.notation.meanings import recognise
from rules.notation.names import Names
from rules.notation.tokens import Token, scan
from rules.notation.verbatim import parts_of
from rules.notation.vocabulary import Vocabulary
from rules.problems import Problem, Span, advice

_SMALL_WORDS = frozenset(
    {"filler", "and", "or", "then", "if", "unless", "else", "not", "without", "except", "not_yet"}
)


class Post(Struct, frozen=True):
    text: str
    tokens: tuple[Token, ...]
    set_aside: tuple[Span, ...]
    """Quotes, struck-out text, links, mentions and role-play speech."""
    questions: tuple[Span, ...]
    """Sentences that end in a question mark. Their tokens are left out."""
    no_order: Problem | None
    """Set when the post only asks something, or says that it is not an order."""
    vocabulary: Vocabulary
    names: Names
    edits: tuple[int, ...] = ()
    """Where each "EDIT:" or "UPD:" stood."""


def read_post(text: str, vocabulary: Vocabulary, names: Names) -> Post:
    """Clean a post and recognise its words. Any text is accepted."""
    cleaned, set_aside, edits = clean(names.protect(text), names.knows)
    tokens = recognise(scan(cleaned, text), text, vocabulary, names)
    tokens = _without_speech(tokens, set_aside)
    tokens, questions = _without_questions(tokens, set_aside)
    no_order = None
    if denials := [token for token in tokens if "not_yet" in token.meanings and not token.names]:
        no_order = advice("notation.not_an_order", span=denials[0].span, words=denials[0].text)
    elif questions and not any(map(is_order_word, tokens)):
        no_order = advice("notation.only_a_question", span=questions[0])
    return Post(
        text,
        tuple(tokens),
        tuple(sorted(set_aside)),
        questions,
        no_order,
        vocabulary,
        names,
        tuple(edits),
    )


@lru_cache(maxsize=4096)
def written_name(name: str, vocabulary: Vocabulary, names: Names) -> str:
    """A name as a read-back must write it: in «» unless it can be read as nothing else."""
    tokens = read_post(name, vocabulary, names).tokens if parts_of(name).is_plain else ()
    if len(tokens) == 1:
        token = tokens[0]
        has_one_reading = not (token.meanings or token.near) and token.label is None
        if has_one_reading and token.names == names.spelt(name) and token.text == name:
            return name
    return f"«{name}»"


def is_order_word(token: Token) -> bool:
    """Whether a token is a name, a hex or a word with more than a grammatical meaning."""
    if token.names or token.pair:
        return True
    return not token.is_mark and not _SMALL_WORDS.issuperset(token.meanings)


def _without_speech(tokens: list[Token], set_aside: list[Span]) -> list[Token]:
    """Drop what is said in quotation marks, but keep a quoted name or term: строй "клин"."""
    kept: list[Token] = []
    opening: Token | None = None
    first = 0
    for token in tokens:
        if token.key != '"':
            if token.key == "\n" and opening and opening.text == '"':
                opening = None
            kept.append(token)
        elif opening is None:
            is_inches = kept and kept[-1].number is not None and kept[-1].span[1] == token.span[0]
            if token.text not in "»”" and not is_inches:
                opening, first = token, len(kept)
        elif token.text not in "«„":
            is_whole_post = opening is tokens[0] and token is tokens[-1]
            if _is_speech(kept[first:]) and not is_whole_post:
                set_aside.append((opening.span[0], token.span[1]))
                del kept[first:]
            elif len(kept) > first and kept[first].names:
                _keep_only_the_name(kept, first, (opening.span[0], token.span[1]))
            opening = None
    return kept


def _is_speech(quoted: list[Token]) -> bool:
    """Anything but one name or one known term."""
    if not quoted or (quoted[0].names and quoted[0].name_length == len(quoted)):
        return False
    words = [token for token in quoted if "filler" not in token.meanings]
    return len(words) != 1 or words[0].is_unknown


def _keep_only_the_name(tokens: list[Token], first: int, span: Span) -> None:
    name = tokens[first]
    if first + name.name_length == len(tokens):
        text = " ".join(token.text for token in tokens[first:])
        tokens[first:] = [Token(text, span, text, names=name.names, group=name.group)]


def _is_request(words: list[Token]) -> bool:
    """Whether a question is a polite order, all in known words: "could you build a tank?"."""
    start = next((n for n, word in enumerate(words) if "request" in word.meanings), None)
    if start is None:
        return False
    addressed = words[:start] + (words[-1:] if any(w.key == "," for w in words[-2:-1]) else [])
    if any(word.names for word in addressed):
        return False
    return not any(word.is_unknown or word.is_a("if", "or", "not") for word in words[start:])


def _without_questions(
    tokens: list[Token], set_aside: list[Span]
) -> tuple[list[Token], tuple[Span, ...]]:
    kept: list[Token] = []
    questions = []
    after_mention = {end + gap for _, end in set_aside for gap in (1, 2)}
    first = 0
    for token in tokens:
        if "break" not in token.meanings:
            kept.append(token)
            continue
        if (
            token.key == "?"
            and _is_request(kept[first:])
            and kept[first].span[0] not in after_mention
        ):
            kept[first:] = [word for word in kept[first:] if "request" not in word.meanings]
        elif token.key == "?" and len(kept) > first:
            questions.append((kept[first].span[0], token.span[1]))
            del kept[first:]
        if len(kept) > first:
            kept.append(token)
        elif kept and token.key == "\n" and "\n" not in kept[-1].meanings:
            kept[-1].meanings += ("\n",)
        first = len(kept)
    return kept, tuple(questions)
