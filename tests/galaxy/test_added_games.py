"""A game from another package is a campaign's battle, with no word of it in the galaxy."""

import msgspec
import pytest

from rules.adjudication import OfflineGame
from rules.amendments import make_edit
from rules.dice import throwaway_dice
from rules.fields import HOUSE_RULES, Edit
from rules.galaxy.ruleset import RULESET
from rules.galaxy.state import State
from rules.gamefile import read_game_file
from rules.phrases import say
from rules.play import TurnInputs, play_turn
from rules.problems import Refused
from rules.record import canonical
from rules.ruleset import Ruleset
from tests.galaxy.brawl import LANDING, SETUP, typed, with_added_games
from tests.galaxy.brawl.ruleset import BRAWL
from tests.galaxy.cast import post, start, view_of
from tests.galaxy.clash import roster


@pytest.fixture
def added():
    with with_added_games():
        yield


def fought(state):
    """The one battle's game, and the campaign after it."""
    [battle] = RULESET.awaiting(state).battles
    over = OfflineGame(battle.ruleset, battle.scenario, "seed").play_out()
    inputs = TurnInputs(outcomes={battle.id: over})
    return battle.ruleset, play_turn(RULESET, state, inputs, throwaway_dice(0)).state


def faults(setup, **rules):
    with pytest.raises(Refused) as refusal:
        start(setup, **rules)
    return {each.place: say(each.message, "en") for each in refusal.value.problems}


def test_armies_fight_by_an_added_game_and_its_survivors_come_back(added):
    setup = typed(Hound="brawl: {teeth: 4}", Squig="brawl: {teeth: 2}")
    state = post(
        start(setup + "battles: {brawl: {rules: {fury: 1}}}", ground_battles="brawl"), LANDING
    ).state
    stored = msgspec.json.decode(msgspec.json.encode(state), type=State)
    assert stored == state
    assert "Brawl" in [
        say(row.cells[-1], "ru") for row in RULESET.status(view_of(state, "Guard"))[1].rows
    ]
    game, after = fought(stored)
    assert game == "brawl"
    assert roster(after, "Guard", "army") == [("Hound", 28), ("Hound", 20), ("Hound", 7)]
    assert (roster(after, "Orks", "army"), after.planets[1].owner) == ([], "Guard")


def test_fleets_fight_by_an_added_games_classes_and_its_own_defaults(added):
    state = start(typed(Barge="joust: hound", Rok="joust: pup"), fleet_battles="joust")
    game, after = fought(post(state, {"Orks": "fleet 1 to Front"}).state)
    assert game == "joust"
    assert (roster(after, "Guard"), roster(after, "Orks")) == ([("Barge", 40)], [("Rok", 9)])


def test_a_boarding_falls_to_the_default_game_if_the_ground_game_has_no_ships(added):
    state = start(SETUP.replace("sector: Lair", "sector: Front"), ground_battles="brawl")
    state = post(state, {"Guard": "army 1 boards Orks fleet 1"}).state
    assert [(each.kind, each.ruleset) for each in state.battles] == [("boarding", "army")]


def test_what_an_added_game_refuses_is_placed_in_the_galaxys_file(added):
    setup = typed(Hound="brawl: {teeth: 99}", Barge="joust: cat")
    found = faults(setup, ground_battles="brawl", fleet_battles="joust")
    assert sorted(found) == [
        "setup.seats.Guard.types.Barge.joust",
        "setup.seats.Guard.types.Hound.brawl.teeth",
        "setup.seats.Orks.types.Rok.joust",
    ]
    assert "“joust: pup”" in found["setup.seats.Orks.types.Rok.joust"]
    assert list(faults(SETUP, fleet_battles="brawl")) == ["rules.fleet_battles"]


def test_a_correction_to_an_added_game_tries_the_types_first(added):
    edit = Edit(
        action="change", kind=HOUSE_RULES, id=HOUSE_RULES, values={"ground_battles": "brawl"}
    )
    with pytest.raises(Refused):
        make_edit(RULESET, start(typed(Hound="brawl: {teeth: 99}")), edit, throwaway_dice(0))
    state = make_edit(RULESET, start(SETUP), edit, throwaway_dice(0)).state
    assert post(state, LANDING).state.battles[0].ruleset == "brawl"


def test_a_galaxy_file_gives_an_added_games_dice(added):
    file = read_game_file("{ruleset: galaxy, setup: {}, dice: {bite: [3]}}")
    assert list(file.dice) == ["bite"]


def test_installing_games_changes_no_state_even_if_one_claims_to_be_the_default():
    alone = canonical(post(start(SETUP), LANDING))
    with with_added_games():
        assert canonical(post(start(SETUP), LANDING)) == alone
        assert canonical(post(start(SETUP, ground_battles="army"), LANDING)) == alone


def test_a_battle_game_must_say_who_survives_if_it_is_stopped():
    needed = ("key", "version", "state_type", "orders_type", "setup", "awaiting", "resolve")
    parts = {name: getattr(BRAWL, name) for name in (*needed, "view", "parse", "battle_rules")}
    with pytest.raises(TypeError, match="needs outcome"):
        Ruleset(**parts)


def test_a_state_with_a_broken_type_is_refused_as_it_is_read():
    stored = msgspec.json.encode(start(SETUP)).replace(b'"limit":3', b'"limit":"many"')
    with pytest.raises(msgspec.ValidationError, match="limit"):
        msgspec.json.decode(stored, type=State)
