"""Finds the names of ships, units, places and players, however they are inflected or spelt."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.notation.lexicon import INFLECTED, MISSPELT, Lexicon, joined
from rules.notation.spelling import fold
from rules.notation.tokens import Token, scan
from rules.notation.verbatim import Verbatim

_SHORTEST_PART = 3
_SURELY_PLURAL = ("ам", "ям", "ами", "ями", "ах", "ях", "ов", "ев", "ami", "ach", "ow")
_PLURAL = (*_SURELY_PLURAL, "ы", "и", "s", "y", "i", "om")


class _Entry(Struct, frozen=True, order=True):
    """One name or alias: its words, and the number that ends it."""

    place: int
    id: str
    words: tuple[str, ...]
    number: int | None


_Family = tuple[tuple[str, ...], bool]
"""The words that several names share, and whether a number follows them."""
_Place = tuple[_Family, int]
"""A family, and which of its words."""
_Run = tuple[tuple[str, int | None], ...]
"""The key and label of each token that follows a name's first word, as far as a name can reach."""
_Rank = tuple[int, bool, bool, int]


class NameMatch(Struct, frozen=True):
    length: int
    ids: tuple[str, ...]
    closeness: int
    is_whole: bool
    group: bool = False
    near: tuple[str, ...] = ()


class Names:
    """An index of names. Get one from ``name_index``."""

    def __init__(
        self, named: Sequence[tuple[str, str, tuple[str, ...]]], over: "Names | None" = None
    ) -> None:
        self._names: dict[str, str] = {id_: name for id_, name, _ in named}
        self._verbatim: Verbatim = Verbatim(named, over._verbatim if over else None)
        self._size: int = over._size if over else 0
        self._members: dict[_Family, list[_Entry]] = {}
        self._by_number: dict[int, list[_Entry]] = {}
        self._by_ending: dict[tuple[tuple[str, ...], int | str | None], list[_Entry]] = {}
        self._places: dict[str, list[_Place]] = {}
        self._add_entries(over._members if over else {})
        self.lexicon: Lexicon = Lexicon(self._places, over.lexicon if over else None)
        if over:
            self._names = over._names | self._names
            self._members = joined(over._members, self._members)
            self._by_number = joined(over._by_number, self._by_number)
            self._by_ending = joined(over._by_ending, self._by_ending)
            self._places = joined(over._places, self._places)
        self.spelt = self._verbatim.ids
        self.protect = self._verbatim.protect
        self._reach = lru_cache(maxsize=1024)(self._find_reach)
        self._best = lru_cache(maxsize=1024)(self._find_best)

    def name(self, id_: str) -> str:
        return self._names[id_]

    def numbered(self, number: int, *, like: str | None = None) -> tuple[str, ...]:
        """The ids whose names end in this number; with ``like``, only those of that id's family."""
        entries = self._by_number.get(number, ())
        if like is None:
            return _ids(entries)
        return _ids(entry for entry in entries if (like, entry.words) in self._wordings)

    def suggestions(self, word: str) -> tuple[str, ...]:
        """Up to three names that look like this word."""
        similar = process.extract(
            fold(word), list(self._places), scorer=OSA.normalized_similarity, score_cutoff=0.55
        )
        families = (family for key, _, _ in similar for family, _ in self._places[key])
        ids = _ids(entry for family in families for entry in self._members[family])
        return tuple(map(self.name, ids[:3]))

    def knows(self, word: str) -> bool:
        tokens = scan(word, word)
        return bool(tokens) and self.match(tokens, 0) is not None

    def match(self, tokens: Sequence[Token], start: int) -> NameMatch | None:
        """The best names that begin at a token: the longest, then the most closely spelt."""
        key = tokens[start].key
        following = tokens[start + 1 : start + self._reach(key)]
        run = tuple((token.key, None if token.pair else token.label) for token in following)
        return self._best(key, run) or self._abbreviated(tokens, start)

    @cached_property
    def _wordings(self) -> set[tuple[str, tuple[str, ...]]]:
        return {(entry.id, entry.words) for entry in chain(*self._members.values())}

    def _add_entries(self, known: dict[_Family, list[_Entry]]) -> None:
        for id_, parts in self._verbatim.added:
            entry = _Entry(self._size, id_, parts.words, parts.number)
            self._size += 1
            family = (parts.words, parts.number is not None)
            if family not in self._members and family not in known:
                for offset, word in enumerate(parts.words):
                    self._places.setdefault(word, []).append((family, offset))
            self._members.setdefault(family, []).append(entry)
            if parts.number is not None:
                self._by_number.setdefault(parts.number, []).append(entry)
                self._by_ending.setdefault((parts.words, parts.number), []).append(entry)
            if parts.numeral:
                self._by_ending.setdefault((parts.words, parts.numeral), []).append(entry)

    def _find_reach(self, key: str) -> int:
        """The most tokens that a name can cover from this word on."""
        reach = 0
        for word in self.lexicon.resembled(key):
            for (words, is_numbered), offset in self._places[word]:
                reach = max(reach, len(words) - offset + is_numbered)
        return reach

    def _find_best(self, key: str, run: _Run) -> NameMatch | None:
        ranked: dict[_Rank, list[Sequence[_Entry]]] = {}
        for word, closeness in self.lexicon.resembled(key).items():
            for family, offset in self._places[word]:
                if fit := self._fit(family, offset, closeness, key, run):
                    ranked.setdefault(fit[0], []).append(fit[1])
        if not ranked:
            return None
        best = max(ranked)
        length, _, is_whole, closeness = best
        entries = _in_order(ranked.pop(best))
        ids = _ids(entries)
        near: tuple[str, ...] = ()
        if rivals := [_in_order(ranked[rank]) for rank in ranked if rank[0] == length]:
            taken = set(ids)
            near = _ids(entry for entry in chain(*rivals) if entry.id not in taken)
        group = len(ids) > 1 and _is_family(entries, run[length - 2][0] if length > 1 else key)
        return NameMatch(length, ids, -closeness, is_whole, group, near)

    def _fit(
        self, family: _Family, offset: int, closeness: int, key: str, run: _Run
    ) -> tuple[_Rank, Sequence[_Entry]] | None:
        """How well the tokens fit a family from one of its words on, and which members they fit."""
        words, is_numbered = family
        length = 1
        for word, (following, _) in zip(words[offset + 1 :], run, strict=False):
            fit = self.lexicon.resembled(following).get(word)
            if fit is None:
                break
            closeness = max(closeness, fit)
            key = following
            length += 1
        is_whole = length == len(words)
        if is_numbered:
            if length <= len(run) and (members := self._one_of(words, key, *run[length - 1])):
                return (length + 1, closeness <= INFLECTED, is_whole, -closeness), members
            is_whole = False
        if not is_whole and (len(words[offset]) < _SHORTEST_PART or not words[offset].isalpha()):
            return None
        return (length, closeness <= INFLECTED, is_whole, -closeness), self._members[family]

    def _one_of(
        self, words: tuple[str, ...], written: str, number: str, label: int | None
    ) -> list[_Entry]:
        """A family's members with this number. In "кобрам 2" the plural shows that it is none."""
        base = words[-1]
        if written.endswith(_SURELY_PLURAL) and written != base and not base.endswith(_PLURAL):
            return []
        return self._by_ending.get((words, label)) or self._by_ending.get((words, number), [])

    def _abbreviated(self, tokens: Sequence[Token], start: int) -> NameMatch | None:
        """The head of a name with its number stuck on: "гв1"."""
        head = tokens[start]
        if head.key not in self._heads or start + 1 == len(tokens) or not head.is_unknown:
            return None
        tail = tokens[start + 1]
        if tail.label is None or (tail.span[0] != head.span[1] and len(head.key) < 4):
            return None
        entries = self._by_number.get(tail.label, ())
        ids = _ids(entry for entry in entries if entry.words[0].startswith(head.key))
        return NameMatch(2, ids, MISSPELT, False) if ids else None

    @cached_property
    def _heads(self) -> set[str]:
        firsts = (words[0] for words, is_numbered in self._members if is_numbered)
        return {word[:size] for word in firsts for size in range(2, len(word))}


def _ids(entries: Iterable[_Entry]) -> tuple[str, ...]:
    return tuple({entry.id: None for entry in entries})


def _in_order(groups: list[Sequence[_Entry]]) -> Sequence[_Entry]:
    return sorted(chain.from_iterable(groups))


def _is_family(entries: Sequence[_Entry], key: str) -> bool:
    """Whether a word is the plural of what these numbered names have in common."""
    if any(entry.number is None or entry.words != entries[0].words for entry in entries):
        return False
    if key == entries[0].words[-1]:
        return key.endswith(("ы", "и", "y", "i", "s")) and not key.endswith(("us", "ss", "is"))
    return key.endswith(_PLURAL) or entries[0].words[-1].endswith(("ы", "и"))


def name_index(
    named: Iterable[tuple[str, str, Iterable[str]]], *, over: Names | None = None
) -> Names:
    """The index of these (id, name, aliases). The same list gives the same cached index.

    With ``over`` they are listed after that index's names, at little cost for those.
    """
    return _cached_index(tuple((id_, name, tuple(more)) for id_, name, more in named), over)


_cached_index = lru_cache(maxsize=128)(Names)
