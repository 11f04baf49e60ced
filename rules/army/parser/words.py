"""The kinds of the army's words, and how to look around one."""

from collections.abc import Iterable, Sequence

from rules.notation import Token

ORDERING = ("order", "kind", "plain")
SETTINGS = ("continue", "keep", "each_round", "last_stand", "revoke")
_DEPLOYING = ("formation", "line", "behind_whom")
VERBS = (*ORDERING, *SETTINGS, *_DEPLOYING, "retreat", "repeat", "prefer", "melee")
STRIKES = ("prefer", "order.attack", "order.storm", "order.breakthrough", "kind.attack")
MANOEUVRES = ("order.rear", "order.flank", "order.centre")
LOSSES = ("lose", "remain", "share", "percent", "durability", "more", "less", "exactly")
GLUE = ("filler", "versus", "units", ":", "-", "->", "(", ")", "=", "@")
_LONGEST_RUN = 100


def means(token: Token | None, *kinds: str) -> bool:
    """Whether a token has one of these meanings. ``order`` stands for ``order.storm`` too."""
    meanings = token.meanings if token else ()
    return any(each in kinds or each.partition(".")[0] in kinds for each in meanings)


def has(words: Iterable[Token], *kinds: str) -> bool:
    """Whether any word has one of these meanings or cues."""
    return any(word.is_a(*kinds) or means(word, *kinds) for word in words)


def value(token: Token, kind: str) -> str:
    """The ``storm`` of ``order.storm``, or nothing."""
    prefix = kind + "."
    return next((m.removeprefix(prefix) for m in token.meanings if m.startswith(prefix)), "")


def cut(tokens: Iterable[Token], *marks: str) -> list[list[Token]]:
    """The runs that end with a break, or with one of these marks."""
    runs: list[list[Token]] = [[]]
    for token in tokens:
        runs[-1].append(token)
        if token.is_a("break", *marks) or len(runs[-1]) >= _LONGEST_RUN:
            runs.append([])
    return [run for run in runs if run]


def is_glue(token: Token) -> bool:
    return means(token, *GLUE) and not means(token, *VERBS) and token.key != "but"


def neighbour(words: Sequence[Token], place: int, step: int) -> Token | None:
    """The nearest word before (step -1) or after (step 1) that is not glue or the phrase's end."""
    ahead = words[place + 1 : place + 6] if step > 0 else words[max(0, place - 5) : place][::-1]
    found = next((word for word in ahead if not is_glue(word)), None)
    return None if found is None or found.ends_clause else found


def excepts(word: Token, words: list[Token]) -> bool:
    """Whether a word is "except", or the "but" of "all but"."""
    is_but = word.key == "but" and has(words[: words.index(word)][-1:], "all")
    return is_but or means(word, "except")
