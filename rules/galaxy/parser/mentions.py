"""The first pass over a post: its tokens become mentions of forces, places, units and deeds."""

from typing import Literal

from msgspec import Struct

from rules.galaxy.state import ForceKind
from rules.notation import Token

Sort = Literal["force", "place", "faction", "units", "verb", "via", "treaty", "not", "gap", "stop"]

_PREPOSITIONS = frozenset({"to", "from", "with", "through"})
_QUALIFIERS = frozenset({"new", "all", "both", "rest", "enemy", "ally", "sector", "planet"})
_SHADES = frozenset({"towards", "arrow"})
"""Kinds of "to"."""
_INITIALS: dict[str, ForceKind] = {"f": "fleet", "ф": "fleet", "a": "army", "а": "army"}
_FEMININE = ("ая", "ую", "ья", "ью", "-я", "-ю")
CONTRASTS = ("а", "but", "ale")
_TIMES = frozenset({"times"})
_FILLER = frozenset({"filler"})
_BEFORE_TYPES = _TIMES | _FILLER | {"new"}
_NO_MARKS: frozenset[str] = frozenset()
_BLANKS = (Token("", (0, 0), ""),) * 4
"""These follow a post's tokens, so that a look past either end finds nothing."""
_CATEGORIES: dict[str, Sort] = {"s": "place", "p": "place", "f": "faction", "t": "units"}


class Mention(Struct, eq=False):
    """``marks`` are the prepositions and qualifiers before it. A ``gap`` is a comma or an "and"."""

    sort: Sort
    tokens: list[int]
    marks: frozenset[str] = frozenset()
    word: str = ""
    """A verb's, link's or treaty's meaning."""
    ids: tuple[str, ...] = ()
    near: tuple[str, ...] = ()
    kind: ForceKind | None = None
    numbers: list[int] = []
    owner: str | None = None
    count: int | None = None
    also: "list[Mention]" = []
    """The further places of a list: "builds infantry on Cadia and on Medusa"."""


class _Part(Struct, frozen=True):
    """What a word does if it is no name, number or noun: it is a mention, or marks the next."""

    sort: Sort | None = None
    word: str = ""
    marks: frozenset[str] = _NO_MARKS
    is_deed: bool = False


def _part(meanings: tuple[str, ...], is_contrast: bool, has_verb: bool) -> _Part:
    dotted = next((meaning for meaning in meanings if "." in meaning.strip(".")), "")
    family, _, word = dotted.partition(".")
    if family == "verb" and not ("filler" in meanings and has_verb):
        return _Part("verb", word, is_deed=True)
    if family in ("via", "treaty"):
        return _Part("via" if family == "via" else "treaty", word)
    if "cancel" in meanings or "aboard" in meanings:
        return _Part("verb", "cancel" if "cancel" in meanings else "aboard")
    if not {"not", "without", "except"}.isdisjoint(meanings):
        return _Part("not", "except" if "except" in meanings else "")
    if "break" in meanings:
        return _Part("stop")
    if is_contrast or not {",", "and", "then"}.isdisjoint(meanings):
        return _Part("gap")
    marks = (_PREPOSITIONS | _QUALIFIERS).intersection(meanings)
    return _Part(marks=marks and marks | _SHADES.intersection(meanings))


class _Reader:
    def __init__(self, tokens: tuple[Token, ...]) -> None:
        self.tokens = tokens + _BLANKS
        self.mentions: list[Mention] = []
        self._length = len(tokens)
        self._labels = [
            None if token.names and not _is_word(token) else token.label for token in self.tokens
        ]
        self._marks = _NO_MARKS
        self._marking: list[int] = []
        self._has_verb = False

    def read(self, place: int) -> int:
        """Read what starts at a token, and return the place after it."""
        token = self.tokens[place]
        meanings = token.meanings
        if token.names and (self._has_verb or self._marks or not _is_word(token)):
            return self._name(place, place, None)
        if self._labels[place] is not None and not (token.key == "i" and "and" in meanings):
            return self._number(place)
        if kind := self._noun(place):
            return self._force(place, place, kind, [])
        if "turn" in meanings and self._labels[place + 1] is not None:
            self._add(Mention("stop", [place, place + 1]))
            return place + 2
        part = _part(meanings, token.key in CONTRASTS, self._has_verb)
        if part.marks:
            self._marks |= part.marks
            self._marking.append(place)
        elif part.sort in ("stop", "gap"):
            self._marks, self._marking, self._has_verb = _NO_MARKS, [], False
            self.mentions.append(Mention(part.sort, [place], word=token.key))
        elif part.is_deed:
            self._has_verb = True
            self._add(Mention("verb", [place], word=_verb(token, part.word)))
        elif part.sort:
            self._add(Mention(part.sort, [place], word=part.word))
        return place + 1

    def _add(self, mention: Mention) -> None:
        if self._marking:
            mention.marks |= self._marks
            mention.tokens += self._marking
            self._marks, self._marking = _NO_MARKS, []
        self.mentions.append(mention)

    def _means(self, place: int, *meanings: str) -> bool:
        for meaning in self.tokens[place].meanings:  # noqa: SIM110
            if meaning in meanings:
                return True
        return False

    def _is_type(self, place: int) -> bool:
        names = self.tokens[place].names
        return bool(names and _of_sort(names, "units"))

    def _noun(self, place: int) -> ForceKind | None:
        token = self.tokens[place]
        meanings = token.meanings
        if "fleet" in meanings:
            return "fleet"
        if "army" in meanings or "troops" in meanings:
            return "army"
        is_initial = token.key in _INITIALS and self._labels[place + 1] is not None
        if is_initial and token.span[1] == self.tokens[place + 1].span[0]:
            return _INITIALS[token.key]
        return None

    def _past(self, place: int, passed: frozenset[str]) -> int:
        """The first place from here that has none of these meanings, or is a preposition."""
        token = self.tokens[place]
        while not passed.isdisjoint(token.meanings) and _PREPOSITIONS.isdisjoint(token.meanings):
            if token.names or self._labels[place] is not None:
                break
            place += 1
            token = self.tokens[place]
        return place

    def _listed(self, place: int, *, commas: bool) -> tuple[list[int], int]:
        """Numbers such as "1, 2 and 3", less one that starts the next mention."""
        numbers = []
        while (label := self._labels[place]) is not None:
            token = self.tokens[place]
            numbers += list(token.pair) if token.pair else [label]
            place += 1
            goes_on = self._means(place, "and") or (commas and self._means(place, ","))
            if not goes_on or self._labels[place + 1] is None:
                break
            if self._is_type(self._past(place + 2, _TIMES)):
                break
            place += 1
        return numbers, place

    def _number(self, place: int) -> int:
        token = self.tokens[place]
        after = self._past(place + 1, _BEFORE_TYPES)
        if self._is_type(after) and not token.ordinal:
            return self._name(place, after, token.label)
        numbers, end = self._listed(place, commas=True)
        is_count = not token.ordinal and len(numbers) == 1
        if is_count and not token.key.isdecimal() and token.text not in "IVX":
            return place + 1
        if (noun := self._noun(end)) and self._means(end, "fleet", "army"):
            may_count = is_count and numbers != [1] and not self._marks
            if may_count and self._means(end, "plural", "countable"):
                return place + 1
            if self._labels[end + 1] is None or self._noun(end + 2) or token.ordinal:
                return self._force(place, end, noun, numbers)
        kind: ForceKind | None = "army" if token.text.casefold().endswith(_FEMININE) else None
        self._add(Mention("force", list(range(place, end)), kind=kind, numbers=numbers))
        return end

    def _force(self, start: int, noun: int, kind: ForceKind, numbers: list[int]) -> int:
        mention = Mention("force", [], kind=kind, numbers=numbers)
        if self._means(noun, "plural", "troops"):
            mention.marks = frozenset({"plural"})
        end = self._owner(mention, noun + 1)
        first = self._past(end, _FILLER)
        if not numbers and self._labels[first] is not None and not self._is_a_count(first):
            commas = self._means(noun, "plural", "countable")
            mention.numbers, end = self._listed(first, commas=commas)
            if len(mention.numbers) > 1 and self._noun(end):
                # In "fleet 1 and 2nd army" the last number is the next force's.
                del mention.numbers[-1]
                end -= 2
            end = self._owner(mention, end)
        mention.tokens = list(range(start, end))
        before = self.mentions[-1] if self.mentions else None
        is_owned = before and before.sort == "faction" and before.tokens[0] == start - 1
        if before and is_owned and mention.owner is None and len(before.ids) == 1:
            self.mentions.pop()
            mention.owner = before.ids[0][2:]
            mention.marks |= before.marks
            mention.tokens += before.tokens
        self._add(mention)
        return end

    def _is_a_count(self, place: int) -> bool:
        """In "в новую армию 2 пехоты" the number counts the infantry."""
        counts = self._is_type(self._past(place + 1, _TIMES))
        return counts and ("new" in self._marks or not self.tokens[place].key.isdecimal())

    def _owner(self, mention: Mention, place: int) -> int:
        name = place
        while self.tokens[name].key in ("(", "of", "the"):
            name += 1
        names = self.tokens[name].names
        owners = names and _of_sort(names, "faction")
        if len(owners) != 1 or (name == place and self._is_type(name)):
            return place
        if self._means(
            self._past(name + 1, _FILLER), "verb.offer", "treaty.pact", "treaty.alliance"
        ):
            return place
        mention.owner = owners[0][2:]
        return name + 1

    def _name(self, start: int, place: int, count: int | None) -> int:
        token = self.tokens[place]
        end = min(place + token.name_length, self._length)
        sort: Sort = "units" if count is not None else self._category(place)
        if sort == "units" and count is None:
            figure = self._past(end + self._means(end, "(", "-", ":"), _TIMES)
            is_times = self._labels[figure] is not None and not self.tokens[figure].ordinal
            if is_times and not self._noun(figure + 1) and not self._is_type(figure + 1):
                count = self._labels[figure]
                end = figure + 1 + self._means(figure + 1, "times")
            elif self.tokens[place - 1].key in ("a", "an"):
                count = 1
        ids, near = _of_sort(token.names, sort), token.near and _of_sort(token.near, sort)
        tokens = [place, *range(start, place), *range(place + 1, end)]
        before = self.mentions[-1] if self.mentions else None
        if before and before.sort == sort == "place" and "arrow" in self._marks:
            # "Cadia -> Medusa" starts at Cadia.
            before.marks = before.marks or frozenset({"from"})
        self._add(Mention(sort, tokens, ids=ids, near=near, count=count))
        return end

    def _category(self, place: int) -> Sort:
        """What a name means when a faction, a unit type and a place share it."""
        names = self.tokens[place].names
        if len(names) == 1:
            return _CATEGORIES[names[0][0]]
        sorts = {_CATEGORIES[each[0]] for each in names}
        if len(sorts) == 1:
            return sorts.pop()
        nearby = range(max(0, place - 5), place + 4)
        if "place" in sorts and self._marks & {"sector", "planet"}:
            return "place"
        if "faction" in sorts and any(
            self._means(p, "treaty.pact", "treaty.alliance") for p in nearby
        ):
            return "faction"
        return "place" if "place" in sorts and (self._marks or "units" not in sorts) else "units"


def _of_sort(ids: tuple[str, ...], sort: Sort) -> tuple[str, ...]:
    if len(ids) == 1:
        return ids if _CATEGORIES[ids[0][0]] == sort else ()
    return tuple([each for each in ids if _CATEGORIES[each[0]] == sort])


def _verb(token: Token, word: str) -> str:
    """Polish "ładuje" loads and "ląduje" lands. Typed without accents, it may be either."""
    if "verb.embark" in token.meanings and "verb.land" in token.meanings:
        return {"ła": "embark", "lą": "land"}.get(token.text[:2].casefold(), "step_on")
    return word


def _is_word(token: Token) -> bool:
    return token.number is not None or not _FILLER.issuperset(token.meanings)


def read_mentions(tokens: tuple[Token, ...]) -> list[Mention]:
    """Name ids are ``s:``, ``p:``, ``f:`` or ``t:`` and a sector, planet, faction or unit type."""
    reader = _Reader(tokens)
    place, end = 0, len(tokens)
    while place < end:
        place = reader.read(place)
    return reader.mentions
