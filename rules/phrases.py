"""Messages, and the phrase books that say them in English, Russian or Polish.

A message is a stable code with values, never a sentence. The code's first word names its book:
``KEY.shot.hit`` is the key ``shot.hit`` in any ``text/*.LANGUAGE.toml`` beside that game's ruleset,
and a book that is no game, such as ``play``, is ``rules/text/play.LANGUAGE.toml``. Published
results store codes, so a released code stays in its book for ever.

A phrase takes these fields:

``{ship}``               text as it is, a message said in turn, a list joined with commas
``{bonus:+}``            a number with its sign
``{count:# die|# dice}`` plural forms: one|other in English; one|few|many in Russian and Polish,
                         where an optional fourth form serves fractions
``{names:and}``          a list joined with "and"; also ``or``, ``spaces`` and ``semicolons``

A phrase that a game has not translated is said in English. The result is plain text.
Only the writers of reports and pages escape it.
"""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Formatter
from typing import Any

from babel import Locale
from babel.lists import format_list
from msgspec import Struct

from rules.installed import Unavailable, game_files, loading

LANGUAGES = ("en", "ru", "pl")
_SHARED = files("rules") / "text"
SHARED_BOOKS = frozenset(page.name.partition(".")[0] for page in _SHARED.iterdir())
_NUMBERS = (int, float)


class Message(Struct, frozen=True, omit_defaults=True):
    """Something to say. A ``str`` value is a user's text, and is never translated."""

    code: str
    values: "dict[str, Value]" = {}


_Single = str | int | float | Message
Value = _Single | tuple[_Single | tuple[_Single, ...], ...]
"""What a message may hold: one thing, a list, or a list of lists such as a route's points."""


def message(code: str, /, **values: Value) -> Message:
    return Message(code, values)


def say(value: Value, language: str) -> str:
    """Put a message, or any value that one may hold, into words."""
    if isinstance(value, str):
        return value
    if isinstance(value, Message):
        language, parts = _parts(value.code, language)
        return "".join(
            words if name is None else words + _field(value.values[name], form, language)
            for words, name, form in parts
        )
    if isinstance(value, _NUMBERS):
        return _number(value, language)
    return ", ".join(say(item, language) for item in value)


@cache
def phrase_book(name: str, language: str) -> dict[str, str]:
    """Every phrase that one book has in a language, by its full code."""
    if name in SHARED_BOOKS:
        return _read(name, [_SHARED / f"{name}.{language}.toml"])
    with loading(name):
        pages = game_files(name, "text")
        return _read(name, [page for page in pages if page.name.endswith(f".{language}.toml")])


def is_translated(name: str) -> bool:
    return all(phrase_book(name, language) for language in LANGUAGES)


def _read(name: str, pages: Iterable[Traversable]) -> dict[str, str]:
    return {
        code: phrase
        for page in pages
        for code, phrase in _flattened(name, tomllib.loads(page.read_text(encoding="utf-8")))
    }


def _flattened(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key, entry in table.items():
        if isinstance(entry, str):
            yield f"{prefix}.{key}", entry
        else:
            yield from _flattened(f"{prefix}.{key}", entry)


@cache
def _parts(code: str, language: str) -> tuple[str, tuple[tuple[str, str | None, str], ...]]:
    """A phrase's language, and its runs of words, each with the next field's name and form."""
    language, phrase = _phrase(code, language)
    parts = Formatter().parse(phrase)
    return language, tuple((words, name, form or "") for words, name, form, _ in parts)


def _phrase(code: str, language: str) -> tuple[str, str]:
    book = code.partition(".")[0]
    try:
        if code not in phrase_book(book, language):
            language = "en"
        return language, phrase_book(book, language)[code]
    except Unavailable:
        # Lists and notices still name the games and turns of a package that is gone.
        return language, code.removesuffix(".name")


_SEPARATORS = {"spaces": " ", "semicolons": "; "}
_PLURAL_PLACES = {"one": 0, "few": 1, "many": 2}


def _field(value: Value, form: str, language: str) -> str:
    if not form:
        return say(value, language)
    if isinstance(value, _NUMBERS):
        if form == "+":
            return ("+" if value >= 0 else "") + _number(value, language)
        return _plural(value, form, language)
    items = value if isinstance(value, tuple | list) else (value,)
    words = [say(item, language) for item in items]
    if form in _SEPARATORS:
        return _SEPARATORS[form].join(words)
    if len(words) == 1:
        return words[0]
    return format_list(words, "or" if form == "or" else "standard", _locale(language))


def _plural(count: float, form: str, language: str) -> str:
    forms = form.split("|")
    category = _locale(language).plural_form(int(count) if count == int(count) else count)
    place = (3 if len(forms) == 4 else 1) if category == "other" else _PLURAL_PLACES[category]
    return forms[place].replace("#", _number(count, language))


def _number(number: float, language: str) -> str:
    if number == int(number):
        return str(int(number))
    text = f"{number:.2f}".rstrip("0").rstrip(".")
    return text if language == "en" else text.replace(".", ",")


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language)
