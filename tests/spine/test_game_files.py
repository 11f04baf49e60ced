import unicodedata

import pytest

from rules.adjudication import adjudicate
from rules.entries import Entry
from rules.gamefile import read_game_file
from rules.problems import Refused

DUEL = """ruleset: hexfleet
seed: duel
dice: {advantage: [8, 3]}
setup:
  seats:
    G1: {aliases: [Marek], ships: [{name: Orzeł, hex: "10:05", facing: SE}]}
    G2: {ships: [{name: Błyskawica, hex: "09:03", facing: N}]}
turns:
  - G1: hex do przodu, atakuję Błyskawicę
"""


def result(data):
    return adjudicate(read_game_file(data)).json_result("en")


def faults(text):
    with pytest.raises(Refused) as refusal:
        result(text)
    return [(each.line, each.place, each.message.code) for each in refusal.value.problems]


@pytest.mark.parametrize(
    "saved",
    [
        DUEL.encode("utf-8-sig"),
        DUEL.encode("utf-16"),
        DUEL.replace("\n", "\r\n"),
        unicodedata.normalize("NFD", DUEL),
        DUEL.replace('"10:05"', "10:05"),
        DUEL.replace("hexfleet", "HexFleet").replace("facing: SE", "Facing: se"),
        DUEL.replace("- G1", "- Gracz 1"),
        DUEL.replace("- G1", "- игрок\u00a01"),
        DUEL.replace("- G1", "- marek"),
    ],
    ids=range(9),
)
def test_a_file_as_people_save_it_gives_the_clean_result(saved):
    clean, got = result(DUEL), result(saved)
    assert (got["state"], got["events"], got["refused"]) == (clean["state"], clean["events"], [])


def test_every_fault_of_a_file_is_listed_with_its_line():
    text = DUEL.replace("seed:", "sead:").replace("advantage", "advantge") + "language: de\n"
    assert set(faults(text)) == {
        (2, "sead", "entry.unknown_key"),
        (3, "dice.advantge", "entry.unknown_key"),
        (10, "language", "entry.not_a_choice"),
    }


def test_a_post_for_a_seat_that_does_not_exist_is_refused():
    assert faults(DUEL.replace("- G1", "- G7")) == [(9, "turns.0.G7", "gamefile.no_such_seat")]


def test_two_posts_for_one_seat_are_refused():
    assert faults(DUEL + "    Marek: forward 2\n") == [
        (10, "turns.0.Marek", "gamefile.posts_twice")
    ]


def test_a_refused_post_leaves_the_position_as_it_was():
    got = result(DUEL + "  - G1: forward 30\n")
    assert (got["refused"], got["state"]) == (["G1"], result(DUEL)["state"])
    assert {each["line"] for each in got["problems"] if each["blocking"]} == {10}


@pytest.mark.parametrize(("written", "number"), [("12,5", 12.5), (" 7\u00a0", 7), (3, 3)])
def test_numbers_may_be_typed_as_text_with_a_decimal_comma(written, number):
    assert Entry(written).number() == number


@pytest.mark.parametrize("written", ["nan", "inf", True, [1], "1 2", "twelve"])
def test_what_is_no_number_is_refused(written):
    entry = Entry(written)
    entry.number()
    with pytest.raises(Refused, match="is not a number"):
        entry.finish()
