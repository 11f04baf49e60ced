"""Gives tokens their meanings and names, and joins the words of a phrase into one token."""

from rules.notation.lexicon import EXACT, INFLECTED, MISSPELT
from rules.notation.names import NameMatch, Names
from rules.notation.spelling import cyrillic_twin
from rules.notation.tokens import PROTECTED, Token
from rules.notation.vocabulary import Match, Vocabulary

_LONGEST_LIST = 12
_USUAL_ENDING = 4


def recognise(tokens: list[Token], text: str, vocabulary: Vocabulary, names: Names) -> list[Token]:
    _drop_false_numbers(tokens)
    read: list[Token] = []
    overlaid: list[tuple[int, int]] = []
    resume = 0
    for place, token in enumerate(tokens):
        if place < resume:
            continue
        read.append(token)
        key = token.key
        if PROTECTED in key:
            token.names = names.spelt(token.text)
            continue
        length, meanings, strength = vocabulary.match(tokens, place)
        # A misspelt name always loses to a known word, so it is not even looked for.
        if not token.meanings and (not length or names.lexicon.like(key)):
            name = names.match(tokens, place)
            entry = (length, meanings, strength)
            length, meanings, name = _weighed(tokens, place, entry, name, vocabulary, names)
            if name:
                end = tokens[place + name.length - 1].span[1]
                token.names = names.spelt(text[token.span[0] : end]) or name.ids
                token.group = name.group and token.names == name.ids
                token.near = name.near
                if name.length > length:
                    overlaid.append((len(read) - 1, end))
        if length > 1:
            resume = place + length
            _stretch(token, tokens[resume - 1], text)
            token.meanings = meanings
            token.number = token.pair = None
        else:
            token.meanings += meanings
    for first, end in overlaid:
        covered = read[first : first + _LONGEST_LIST]
        read[first].name_length = sum(token.span[0] < end for token in covered)
    return _with_families(read, text, names)


def _drop_false_numbers(tokens: list[Token]) -> None:
    """In a Polish post, "ten" and "one" are pronouns."""
    doubtful = [token for token in tokens if token.number and token.key in ("ten", "one")]
    if doubtful and any(token.key in ("w", "z", "na", "nie", "sie", "przodu") for token in tokens):
        for token in doubtful:
            token.number = None


def _weighed(
    tokens: list[Token],
    place: int,
    entry: Match,
    name: NameMatch | None,
    vocabulary: Vocabulary,
    names: Names,
) -> tuple[int, tuple[str, ...], NameMatch | None]:
    """The vocabulary entry and the name at a token, less whichever of them clearly loses."""
    token = tokens[place]
    length, meanings, strength = entry
    if name and name.length == 1 and token.key.isdigit() and not names.spelt(token.text):
        name = None
    if name and (length or token.number is not None):
        is_own_word = name.length == 1 == length and _is_far_from_stem(token, strength)
        if is_own_word and name.closeness <= INFLECTED:
            length, meanings = 0, ()
        elif not _is_rival(name, length):
            name = None
    is_sure = name and (name.closeness < MISSPELT or name.length > 1)
    if not (length or is_sure) and token.is_unknown:
        length, meanings = _guessed(tokens, place, vocabulary)
        name = None if length else name
    if name and not _has_other_readings(tokens, place, name.length, vocabulary):
        return name.length, (), name
    return length, meanings, name


def _is_rival(name: NameMatch, length: int) -> bool:
    """Whether a name can stand beside a number, or a vocabulary entry of so many words."""
    if name.length > max(length, 1):
        return name.closeness < MISSPELT
    return name.is_whole and name.closeness == EXACT and name.length >= length


def _is_far_from_stem(token: Token, strength: int) -> bool:
    """Whether a word only begins like an order word, as the ship "Левиафан" does like "лев*"."""
    return len(token.key) - strength > _USUAL_ENDING


def _guessed(
    tokens: list[Token], place: int, vocabulary: Vocabulary
) -> tuple[int, tuple[str, ...]]:
    token = tokens[place]
    length, meanings, _ = vocabulary.match(tokens, place, guess=True)
    if length:
        return length, meanings
    if vocabulary.is_negated(token.key):
        return 1, ("negated_word",)
    twin = cyrillic_twin(token.key)
    neighbours = tokens[max(0, place - 1) : place + 2]
    if twin != token.key and any("а" <= other.key[:1] <= "я" for other in neighbours):
        return vocabulary.match([Token(twin, token.span, twin)], 0)[:2]
    return 0, ()


def _has_other_readings(
    tokens: list[Token], start: int, length: int, vocabulary: Vocabulary
) -> bool:
    """Whether all of a name's words could as well be an order's: "Fire", "Fleet 2"."""
    place = start
    while place < start + length:
        step, _, strength = vocabulary.match(tokens, place)
        if tokens[place].is_unknown and (not step or _is_far_from_stem(tokens[place], strength)):
            return False
        place += step or 1
    return True


def _stretch(token: Token, last: Token, text: str) -> None:
    token.span = (token.span[0], last.span[1])
    token.text = text[token.span[0] : token.span[1]]


def _with_families(tokens: list[Token], text: str, names: Names) -> list[Token]:
    """Join "обе кобры", "первые и вторые гвардейцы" and "Кобра 1 и 2" into one name each."""
    joined: list[Token] = []
    for token in tokens:
        if token.names:
            if not token.meanings and (len(token.names) > 1 or token.near):
                _take_what_precedes(token, joined, text, names)
        elif token.number and _extends(joined, token, text, names):
            continue
        joined.append(token)
    return joined


def _take_what_precedes(token: Token, before: list[Token], text: str, names: Names) -> None:
    family = token.names + token.near
    chosen: tuple[str, ...] = ()
    first = len(before)
    for place in reversed(range(max(0, len(before) - _LONGEST_LIST), len(before))):
        other = before[place]
        if other.ordinal and other.label is not None and not other.names:
            members = tuple(id_ for id_ in names.numbered(other.label) if id_ in family)
            # "Флот №2 Медуза": a number written so belongs to the word before it.
            if len(members) != 1 or other.text[0] in "№#" or other.key.strip("ivx") == "":
                break
            chosen = members + chosen
            first = place
        elif not (chosen and first == place + 1 and {"and", ","} & set(other.meanings)):
            break
    if not chosen and before and len(token.names) > 1:
        word = before[-1].meanings
        if ("all" in word and token.group) or ("both" in word and len(token.names) == 2):
            chosen = token.names
            first -= 1
    if chosen:
        token.names = tuple(dict.fromkeys(chosen))
        token.group = len(token.names) > 1
        token.span = (before[first].span[0], token.span[1])
        _stretch(token, token, text)
        del before[first:]


def _extends(before: list[Token], number: Token, text: str, names: Names) -> bool:
    if len(before) < 2 or "and" not in before[-1].meanings or number.label is None:
        return False
    name = before[-2]
    if not name.names or not name.text[-1].isdigit() or (len(name.names) > 1 and not name.group):
        return False
    sibling = names.numbered(number.label, like=name.names[0])
    if len(sibling) != 1 or sibling[0] in name.names or name.meanings:
        return False
    # In "по Кобре 1 и 2 торпеды" the number counts torpedoes: only a plural takes a list.
    word = name.text.rstrip("0123456789-№ ").casefold()
    if not (name.group or word.endswith(("ы", "и", "ам", "ми", "y", "i", "s"))):
        return False
    name.names += sibling
    name.group = True
    _stretch(name, number, text)
    before.pop()
    return True
