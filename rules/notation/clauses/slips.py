"""Mends a slip in a word too short for the vocabulary to guess: "fier", "sztrum", "vgea".

Only where an order is being given, and only slips that seldom make another real word.
"""

import re
from collections.abc import Iterator

from rules.notation.clauses.cues import OBJECTS, ORDER_WORDS, has, is_strange, kinds_of
from rules.notation.clauses.grammar import Cast, Grammar
from rules.notation.clauses.sentences import Sentence, parts
from rules.notation.lexicon import INFLECTED
from rules.notation.post import Post
from rules.notation.tokens import Token

_LENGTHS = range(4, 13)
_MOST_IN_A_PART = 2
_MOST_IN_A_POST = 50
_SHORTEST_WITH_A_GAP = 5
_SHORTEST_MISHEARD = 6
_VOWELS = ("aeiouy", "аеиоуыя")
_DIMINUTIVE = re.compile(r"(\w{3,}?)(?:чик|ик|очк|ушк|ik|ek|eczk)\w{0,2}$")
_ALIKE = ("ijy", "ae", "оа", "еия")


def mend_slips(sentences: list[Sentence], post: Post, grammar: Grammar, cast: Cast) -> None:
    suspects = []
    for sentence in sentences:
        for part in parts(sentence.words):
            strange = [token for token in part if is_strange(token)]
            if len(strange) <= _MOST_IN_A_PART and has(part, *ORDER_WORDS, *OBJECTS):
                suspects += [word for word in strange if len(word.key) in _LENGTHS]
    for word in suspects[:_MOST_IN_A_POST]:
        readings = {(each.meanings, each.names): each for each in _readings(word, post)}
        if len(readings) == 1 and not word.cues:
            (meant,) = readings.values()
            if kinds := kinds_of(meant, grammar, cast):
                word.meanings, word.names, word.near = meant.meanings, meant.names, meant.near
                word.cues = kinds


def _readings(word: Token, post: Post) -> Iterator[Token]:
    for key in _respellings(word.key):
        token = Token(key, word.span, key)
        token.meanings = post.vocabulary.match([token], 0)[1]
        if token.meanings:
            yield token
        elif post.names.lexicon.like(key):
            name = post.names.match([token], 0)
            if name and name.closeness <= INFLECTED:
                token.names, token.near = name.ids, name.near
                yield token


def _respellings(key: str) -> Iterator[str]:
    """With letters swapped, doubled or not, a vowel put back or changed, or no diminutive."""
    if diminutive := _DIMINUTIVE.match(key):
        yield from (diminutive[1] + ending for ending in ("", "к", "а", "a"))
    for place, letter in enumerate(key):
        before, after = key[:place], key[place + 1 :]
        if after:
            yield before + after[0] + letter + after[1:]
        if after.startswith(letter):
            yield before + after
        if len(key) >= _SHORTEST_WITH_A_GAP and place and after:
            for added in letter + _VOWELS[not key.isascii()]:
                yield before + added + letter + after
        if len(key) >= _SHORTEST_MISHEARD:
            for alike in (letters for letters in _ALIKE if letter in letters):
                yield from (before + other + after for other in alike)
