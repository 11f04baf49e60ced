"""A place in a post, from which the grammar sees words and not the filler between them."""

from collections.abc import Mapping
from itertools import accumulate, compress
from typing import TypeVar

from rules.notation import Cursor, Post, Token

_Choice = TypeVar("_Choice")
_END = Token("", (0, 0), "\n", ("break",))
_NEARBY = 12


class Words:
    """``word`` and ``take`` look past filler, but never past an "and"."""

    def __init__(self, post: Post) -> None:
        self.cursor = Cursor(post)
        tokens = post.tokens
        are_words = ["filler" not in each.meanings or "and" in each.meanings for each in tokens]
        # No look ahead goes further than a few words, or the length of a name.
        self._words = [*compress(tokens, are_words), *[_END] * (_NEARBY + len(tokens))]
        self._word_at = [0, *accumulate(are_words)]
        """For each of the cursor's places, the next word's place in ``_words``."""
        self._starts = [*compress(range(len(tokens)), are_words), len(tokens)]
        self._ends = [*compress(range(1, len(tokens) + 1), are_words), len(tokens)]
        """The cursor's places before and after each word."""

    def word(self, ahead: int = 0) -> Token:
        """A coming word that is not filler. Past the end of the post there are only breaks."""
        return self._words[self._word_at[self.cursor.position] + ahead]

    def sees(self, *meanings: str, ahead: int = 0) -> bool:
        return not set(self.word(ahead).meanings).isdisjoint(meanings)

    def take(self, *meanings: str) -> bool:
        is_there = self.sees(*meanings)
        if is_there:
            self.take_word()
        return is_there

    def take_word(self) -> Token:
        index = self._word_at[self.cursor.position]
        for _ in range(self._ends[index] - self.cursor.position):
            self.cursor.take()
        return self._words[index]

    def take_name(self) -> None:
        for _ in range(self.take_word().name_length - 1):
            self.cursor.take()

    def choice(self, choices: Mapping[str, _Choice]) -> _Choice | None:
        """What the next word stands for in a table of meanings."""
        for meaning in self.word().meanings:
            if meaning in choices:
                return choices[meaning]
        return None

    def take_choice(self, choices: Mapping[str, _Choice]) -> _Choice | None:
        chosen = self.choice(choices)
        if chosen is not None:
            self.take_word()
        return chosen

    def sees_number(self, ahead: int = 0) -> bool:
        word = self.word(ahead)
        return word.number is not None and not word.ordinal

    def take_number(self) -> float | None:
        if not self.sees_number():
            return None
        number = self.take_word().number or 0
        return float(number) if isinstance(number, int) else round(number, 2)

    def take_dash(self) -> bool:
        return not self.sees("minus") and self.take(":", "-", "=", "->", "@")

    def filler(self) -> set[str]:
        """The meanings of the filler before the next word, such as ``at``."""
        start = self.cursor.position
        end = self._starts[self._word_at[start]]
        passed = self.cursor.post.tokens[max(start, end - _NEARBY) : end]
        return {meaning for token in passed for meaning in token.meanings}

    def skip(self) -> None:
        """Leave unread the filler before the next word or, if there is none, that word."""
        start = self.cursor.position
        for _ in range(self._starts[self._word_at[start]] - start or 1):
            self.cursor.skip()

    def rest_of_clause(self) -> list[Token]:
        words: list[Token] = []
        while len(words) < _NEARBY and not self.sees(",", "break", ahead=len(words)):
            words.append(self.word(len(words)))
        return words
