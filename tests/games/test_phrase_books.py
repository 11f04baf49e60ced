from pathlib import Path
from string import Formatter

import pytest

import rules.phrases
from rules.installed import is_built_in
from rules.phrases import message, phrase_book, say
from rules.registry import RULESETS

SHARED = Path(rules.phrases.__file__).parent / "text"
BOOKS = sorted({path.name.partition(".")[0] for path in SHARED.glob("*.en.toml")} | set(RULESETS))


def fields(phrase):
    return [(name, form) for _, name, form, _ in Formatter().parse(phrase) if name is not None]


@pytest.mark.parametrize("language", ["ru", "pl"])
@pytest.mark.parametrize("book", BOOKS)
def test_every_phrase_is_translated_with_its_values_and_three_plurals(book, language):
    english, translated = phrase_book(book, "en"), phrase_book(book, language)
    assert english
    if not translated and not is_built_in(book):
        pytest.skip("a game from another package may do without this language")
    assert translated.keys() == english.keys()
    for code, phrase in translated.items():
        assert {name for name, _ in fields(phrase)} == {
            name for name, _ in fields(english[code])
        }, code
        assert all(form.count("|") in (0, 2, 3) for _, form in fields(phrase)), code
        assert all(form.count("|") in (0, 1) for _, form in fields(english[code])), code


@pytest.mark.parametrize(
    ("language", "count", "words"),
    [
        ("en", 1, "1 side"),
        ("en", 21, "21 sides"),
        ("ru", 21, "21 грань"),
        ("ru", 22, "22 грани"),
        ("ru", 12, "12 граней"),
        ("ru", 2.5, "2,5 грани"),
        ("pl", 1, "1 ściankę"),
        ("pl", 21, "21 ścianek"),
        ("pl", 22, "22 ścianki"),
    ],
)
def test_plurals_follow_each_language(language, count, words):
    assert say(message("play.no_such_face", face=99, sides=count), language).endswith(f" {words}.")


def test_braces_in_a_users_text_stay_text():
    assert say(message("play.text", text="{text} {0} #"), "ru") == "{text} {0} #"
