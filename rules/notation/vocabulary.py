"""What a game's words mean: whole words, stems and phrases, laid over the shared vocabulary."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.notation.spelling import fold, sound, without_negation
from rules.notation.tokens import Token, scan

NICKNAME = "nickname."
"""The table of a vocabulary that holds names for the game to index, and no meanings."""
WHOLE_WORD = 99
"""The strength of a match that is no mere stem. A stem's strength is its length."""
_LONGEST_ENDING = 7
_SHORTEST_MISSPELT = 6
_SHORTEST_ROMANISED = 5


class _Node:
    """A place in the tree of phrases. A branch is a folded word, or a stem with its star."""

    def __init__(self) -> None:
        self.branches: dict[str, _Node] = {}
        self.meanings: tuple[str, ...] = ()


_Terms = tuple[str, ...]
"""The words and stems of the vocabulary that one word of a post fits, the closest first."""
Match = tuple[int, tuple[str, ...], int]
_NO_MATCH: Match = (0, (), 0)


class Vocabulary:
    """Meanings, each with its words, ``stems*`` and phrases in any language."""

    def __init__(self, meanings: Mapping[str, Iterable[str]]) -> None:
        self._own, self._shared = _Node(), _Node()
        self._spellings: dict[str, str] = {}
        self._grow(self._own, meanings)
        self._own_terms = sorted(self._spellings)
        self._grow(self._shared, read_meanings("rules.notation", "vocabulary.toml"))
        self._by_initial: dict[str, list[str]] = {}
        self._by_sound: dict[str, list[str]] = {}
        for term in self._own_terms:
            self._by_initial.setdefault(term[:1], []).append(term)
            if not term.isascii():
                self._by_sound.setdefault(sound(term), []).append(term)
        self._terms = lru_cache(maxsize=8192)(self._find_terms)
        self._phrase = lru_cache(maxsize=8192)(self._find_phrase)
        self._guesses = lru_cache(maxsize=8192)(self._find_guesses)

    def match(self, tokens: Sequence[Token], place: int, *, guess: bool = False) -> Match:
        """The longest entry at a token: its length in tokens, its meanings and its strength.

        With ``guess`` the first word may be misspelt, as the later words always may.
        """
        key = tokens[place].key
        terms = self._terms(key) or (self._guesses(key) if guess else ())
        if not terms:
            return _NO_MATCH
        words: tuple[_Terms, ...] = (terms,)
        match, sequels = self._phrase(words)
        while sequels and (place := place + 1) < len(tokens):
            key = tokens[place].key
            terms = self._terms(key) or self._guesses(key)
            if sequels.isdisjoint(terms):
                break
            words += (terms,)
            match, sequels = self._phrase(words)
        return match

    def is_negated(self, key: str) -> bool:
        """Whether an unknown word is an order word with a negation stuck on: "нестреляю"."""
        rest = without_negation(key)
        return rest != key and len(rest) > 3 and bool(self._terms(rest))

    def suggestions(self, word: str) -> tuple[str, ...]:
        """Up to three of the game's words that look like this one."""
        similar = process.extract(
            fold(word), self._own_terms, scorer=OSA.normalized_similarity, score_cutoff=0.6, limit=3
        )
        return tuple(self._spellings[term].replace("*", "…") for term, _, _ in similar)

    def _grow(self, root: _Node, meanings: Mapping[str, Iterable[str]]) -> None:
        for meaning, entries in meanings.items():
            for entry in entries:
                node = root
                for token in scan(entry, entry):
                    star = "*" if entry.startswith("*", token.span[1]) else ""
                    self._spellings.setdefault(token.key + star, token.text + star)
                    node = node.branches.setdefault(token.key + star, _Node())
                if node is root:
                    raise ValueError(f"The entry {entry!r} of {meaning!r} has no word.")
                if meaning not in node.meanings:
                    node.meanings += (meaning,)

    def _find_phrase(self, words: tuple[_Terms, ...]) -> tuple[Match, frozenset[str]]:
        """The longest entry that these words start with, and the terms that can follow them all."""
        nodes = [self._own, self._shared]
        for terms in words:
            nodes = [node.branches[t] for node in nodes for t in terms if t in node.branches]
        sequels = frozenset(sequel for node in nodes for sequel in node.branches)
        own, shared = _longest(self._own, words), _longest(self._shared, words)
        if own[0] != shared[0] or not own[0]:
            return own if own[0] > shared[0] else shared, sequels
        meanings = own[1] + tuple(meaning for meaning in shared[1] if meaning not in own[1])
        return (own[0], meanings, max(own[2], shared[2])), sequels

    def _find_terms(self, key: str) -> tuple[str, ...]:
        terms = tuple(term for term in _word_and_stems(key) if term in self._spellings)
        if not terms and _DRAWN_OUT.search(key):
            return self._find_terms(_DRAWN_OUT.sub(r"\1", key))
        return terms

    def _find_guesses(self, key: str) -> tuple[str, ...]:
        """The terms that an unknown word is a transliteration or a slip of, if they agree."""
        if len(key) < _SHORTEST_ROMANISED or not key.isalpha():
            return ()
        if key.isascii():
            for term in _word_and_stems(sound(key)):
                if term in self._by_sound and len(term) >= _SHORTEST_ROMANISED:
                    return self._if_agreed(self._by_sound[term])
        if len(key) < _SHORTEST_MISSPELT or self.is_negated(key):
            return ()
        return self._if_agreed([t for t in self._by_initial.get(key[0], ()) if _is_slip(key, t)])

    def _if_agreed(self, terms: list[str]) -> tuple[str, ...]:
        branches = self._own.branches
        meanings = {branches[term].meanings for term in terms if term in branches} - {()}
        return tuple(terms) if len(meanings) <= 1 else ()


_DRAWN_OUT = re.compile(r"([^\W\d])\1{2,}")


def _longest(node: _Node, words: tuple[_Terms, ...]) -> Match:
    best = _NO_MATCH
    for term in words[0] if words else ():
        if branch := node.branches.get(term):
            if branch.meanings and not best[0]:
                best = (1, branch.meanings, len(term) - 1 if term[-1] == "*" else WHOLE_WORD)
            length, meanings, _ = _longest(branch, words[1:])
            if length and length + 1 > best[0]:
                best = (length + 1, meanings, WHOLE_WORD)
    return best


def _word_and_stems(key: str) -> Iterator[str]:
    yield key
    if key.isalpha():
        for size in range(len(key), max(1, len(key) - _LONGEST_ENDING - 1), -1):
            yield key[:size] + "*"


def _is_slip(key: str, term: str) -> bool:
    stem = term.removesuffix("*")
    if len(stem) < _SHORTEST_MISSPELT or not -1 <= len(key) - len(stem) <= _LONGEST_ENDING:
        return False
    if (without_negation(key) == key) != (without_negation(stem) == stem):
        return False
    if stem == term:
        return OSA.distance(key, stem, score_cutoff=1) <= 1
    # A stem's last letter must be there, or the word may be another that only starts alike.
    heads = (key[: len(stem) + extra] for extra in (-1, 0, 1))
    return any(stem[-1] in head[-2:] and OSA.distance(head, stem) <= 1 for head in heads)


@cache
def load_vocabulary(game: str, file_name: str = "vocabulary.toml") -> Vocabulary:
    """The vocabulary in ``rules/GAME/text/``. Nested tables give meanings with dots."""
    entries = read_meanings("rules", f"{game}/text/{file_name}")
    return Vocabulary({key: each for key, each in entries.items() if not key.startswith(NICKNAME)})


def read_meanings(package: str, path: str) -> dict[str, list[str]]:
    return dict(_flattened("", tomllib.loads((files(package) / path).read_text(encoding="utf-8"))))


def _flattened(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
    for key, entry in table.items():
        if isinstance(entry, dict):
            yield from _flattened(f"{prefix}{key}.", entry)
        else:
            yield prefix + key, [entry] if isinstance(entry, str) else entry
