"""Names exactly as they are spelt: their parts, and their protection from cleaning and scanning."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from rules.notation.cleaning import clean
from rules.notation.tokens import PROTECTED, PROTECTED_REST, scan

NUMERALS = ("v", "x")

_PLAIN = re.compile(r"[^\W_]++(?:[ '’-][^\W_]++)*+")
_ONLY_SYNTAX = re.compile(r"[\d\s.,:;()+\-/@&<>=?!°«»\"„“”–—→×%]*+")
_IN_GUILLEMETS = "«[^«»]*+»"
_QUOTES = (("«", "»"), ('"', '"'), ("„", "”"), ("“", "”"))

_Ids = dict[str, tuple[str, ...]]


class Parts(Struct, frozen=True, gc=False):
    """A name's folded words, and the number that ends it."""

    words: tuple[str, ...]
    is_plain: bool
    """It comes through cleaning and scanning as nothing but words and numbers."""
    number: int | None = None
    numeral: str = ""
    """The number's letter if it is written V or X, for posts in lower case."""


@lru_cache(maxsize=4096)
def parts_of(spelling: str) -> Parts:
    is_clean = clean(spelling, bool)[0] == spelling
    scanned = scan(spelling, spelling)
    is_plain = is_clean and bool(_PLAIN.fullmatch(spelling))
    is_plain = is_plain and not any(token.meanings for token in scanned)
    tokens = scanned if is_plain else [token for token in scanned if not token.is_mark]
    keys = tuple(token.key for token in tokens)
    if len(tokens) > 1 and _ONLY_SYNTAX.fullmatch(spelling):
        return Parts((), is_plain)
    if len(tokens) < 2 or tokens[-1].label is None:
        return Parts(keys, is_plain)
    return Parts(keys[:-1], is_plain, tokens[-1].label, keys[-1] if keys[-1] in NUMERALS else "")


class Verbatim:
    """The ids of every (id, name, aliases) by exact spelling, added to those of ``over``."""

    def __init__(
        self, named: Iterable[tuple[str, str, tuple[str, ...]]], over: "Verbatim | None" = None
    ) -> None:
        self._names: _Ids = dict(over._names) if over else {}
        self._aliases: _Ids = dict(over._aliases) if over else {}
        self.added: list[tuple[str, Parts]] = []
        """The id and parts of each spelling that is not from ``over``."""
        for id_, name, aliases in named:
            for spelling in dict.fromkeys((name, *aliases)):
                if spelling.strip():
                    table = self._names if spelling == name else self._aliases
                    table[spelling] = (*table.get(spelling, ()), id_)
                    self.added.append((id_, parts_of(spelling)))
        self._bare = self._aliases | self._names
        self._fragile = _fragile_spellings(self._bare)
        longest_first = sorted(self._fragile, key=len, reverse=True)
        self._any_fragile = re.compile("|".join([*map(_bounded, longest_first), _IN_GUILLEMETS]))

    def ids(self, text: str) -> tuple[str, ...]:
        """The ids with exactly this name, bare or in quotation marks; failing that, this alias."""
        if text[:1] == "«" and text[-1] == "»" and text[1:-1] in self._bare:
            return self._bare[text[1:-1]]
        return self._fragile.get(text) or self._bare.get(text, ())

    def protect(self, text: str) -> str:
        """Mask the names that cleaning or scanning would damage, and every name in «»."""
        text = text.replace(PROTECTED, " ").replace(PROTECTED_REST, " ")
        return self._any_fragile.sub(self._masked, text)

    def _masked(self, found: re.Match[str]) -> str:
        words = found[0]
        is_name = words in self._fragile or words[1:-1] in self._bare
        return PROTECTED.ljust(len(words), PROTECTED_REST) if is_name else words


def _fragile_spellings(bare: _Ids) -> _Ids:
    odd = {spelling: ids for spelling, ids in bare.items() if not parts_of(spelling).is_plain}
    fragile = {spelling: ids for spelling, ids in odd.items() if not _is_syntax(spelling)}
    for spelling, ids in odd.items():
        fragile |= {opening + spelling + closing: ids for opening, closing in _QUOTES}
    return fragile


def _is_syntax(name: str) -> bool:
    """Whether a name is something that every post is made of, such as "," or "1, 2"."""
    if not _ONLY_SYNTAX.fullmatch(name):
        return False
    return len(name) == 1 or name in ("->", "//") or re.search(r"[\d\s«»]", name) is not None


def _bounded(spelling: str) -> str:
    if _ONLY_SYNTAX.fullmatch(spelling) and spelling[0] != "«":
        return rf"(?<!\S){re.escape(spelling)}(?![^\s:,.])"
    before = r"(?<![^\W_])" if spelling[0].isalnum() else ""
    after = r"(?![^\W_])" if spelling[-1].isalnum() else ""
    return before + re.escape(spelling) + after
