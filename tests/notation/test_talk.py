"""Table talk gives no order and blocks no post, in any game."""

import re
from functools import cache
from pathlib import Path

import pytest
import yaml

from rules.adjudication import OfflineGame
from rules.gamefile import read_game_file
from rules.phrases import LANGUAGES
from rules.play import view_of_seat
from rules.posts import read_back
from rules.registry import demo_file

TALK = yaml.safe_load(Path(__file__).with_name("talk.yaml").read_text(encoding="utf-8"))
LAYOUTS = ("{sentence} {post}", "{talk}\n{post}", "{post}. {talk}", "{post}\n{talk}")
NO_ORDER = [(None, []), (None, ["notation.nothing_understood"])]


@cache
def demo(key):
    game = OfflineGame(key, read_game_file(demo_file(key)).scenario, "a")
    return game.ruleset, view_of_seat(game.ruleset, game.state, TALK["games"][key]["seat"], {})


def read(key, text):
    ruleset, view = demo(key)
    reading = ruleset.parse(view, text)
    return reading.orders, [each.message.code for each in reading.problems if each.blocking]


def sentences(key, language):
    names = TALK["games"][key][language]
    return [re.sub("OWN|FOE|RIVAL", lambda found: names[found[0]], each) for each in TALK[language]]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("key", TALK["games"])
def test_talk_beside_a_post_changes_nothing(key, language):
    post = TALK["games"][key][language]["post"]
    orders, faults = read(key, post)
    assert (orders is not None, faults) == (True, [])
    posts = [
        layout.format(talk=talk, sentence=re.sub(r"\b$", ".", talk), post=post)
        for talk in sentences(key, language)
        for layout in LAYOUTS
    ]
    assert [text for text in posts if read(key, text) != (orders, [])] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("key", TALK["games"])
def test_talk_alone_is_no_order_and_gets_no_question(key, language):
    assert [talk for talk in sentences(key, language) if read(key, talk) not in NO_ORDER] == []


def meaning(key, text):
    orders, faults = read(key, text)
    assert (orders is not None, faults) == (True, [])
    return sorted(read_back(*demo(key), orders, "en").splitlines())


@pytest.mark.parametrize(
    ("key", "post", "plain"),
    [
        ("army", "Wszyscy szturm, chłopaki!", "all storm"),
        ("army", "Парни, все на штурм", "all storm"),
        ("army", "Nice flank attack, all storm", "all storm"),
        ("army", "Лучшая защита - нападение, все на штурм", "all storm"),
        ("army", "All storm. Ogryns!", "all storm"),
        ("army", "Ogryns! Storm!", "Ogryns storm"),
        ("army", "Poor Ogryns storm", "Ogryns storm"),
        ("army", "I hate Nobz, storm them", "all storm, target Nobz"),
        ("army", "All storm. Targets:\nNobz\nLootas", "all storm, target Nobz, Lootas"),
        ("army", "All storm, target boys", "all storm, target Boyz"),
        ("army", "Ogryny, macie szturmować", "Ogryns storm"),
        ("hexfleet", "Burza forward 1, good fire at Eagle", "Burza forward 1, fire at Eagle"),
    ],
)
def test_an_order_amid_talk_stands(key, post, plain):
    assert meaning(key, post) == meaning(key, plain)


def test_a_lone_name_beside_a_shot_with_no_target_is_asked_about():
    assert "hexfleet.read.no_target" in read("hexfleet", "Burza fires. Excelsior!")[1]


@pytest.mark.parametrize("greeting", ["Hi all!", "Всем привет!", "Cześć wszystkim!"])
def test_a_greeting_to_all_does_not_give_the_next_order_to_all_ships(greeting):
    assert read("gothic", f"{greeting}\nforward 20")[1] == read("gothic", "forward 20")[1] != []
