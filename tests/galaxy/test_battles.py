"""What goes into a battle, and what comes back from it."""

import pytest
from msgspec.structs import replace

from rules.adjudication import OfflineGame
from rules.dice import throwaway_dice
from rules.files import plain_data
from rules.galaxy.galaxy import Galaxy
from rules.galaxy.ruleset import RULESET
from rules.galaxy.state import ForceId
from rules.play import TurnInputs, play_turn, view_of_seat
from rules.posts import counts, read_post
from rules.registry import get_ruleset, given_dice
from rules.ruleset import Over, Survivor
from tests.galaxy.cast import post, start
from tests.galaxy.clash import BATTLE_RULES

SETUP = """
sectors: {Home: {lanes: [Front]}, Front: {lanes: [Lair]}, Lair: {}}
seats:
  Navy:
    aliases: [Флот]
    colour: 5
    types: {Cruiser: {kind: ship, durability: 60, limit: 999, gothic: Lunar}}
    fleets:
      1: {sector: Home, units: {Cruiser: [60]}}
      2: {sector: Home, units: {Cruiser: [60, 31]}}
  Pirates:
    types: {Raider: {kind: ship, durability: 40, limit: 2, gothic: Murder}}
    fleets: {1: {sector: Front, units: {Raider: 1}}}
"""


def clash(fleet_battles="gothic", setup=SETUP):
    state = post(start(setup, fleet_battles=fleet_battles), {"Navy": "fleet 2 to Front"}).state
    return state, RULESET.awaiting(state).battles[0]


def after(state, outcomes):
    return play_turn(RULESET, state, TurnInputs(outcomes=outcomes), throwaway_dice(0)).state


def ship(name, start, left, fate="in_play"):
    seat = "Pirates" if name == "Raider" else "Navy"
    return Survivor(name=name, seat=seat, start=start, left=left, full=8, fate=fate)


def fleet(state, seat, number):
    force = next(each for each in state.forces if each.id == ForceId(seat, "fleet", number))
    return force.sector, [unit.durability for unit in force.units]


@pytest.mark.parametrize(
    ("rules", "hits"), [("army", [60, 31]), ("gothic", [8, 4]), ("hexfleet", [20, 10])]
)
def test_a_battle_starts_with_the_present_damage_and_units_numbered_afresh(rules, hits):
    _, battle = clash(rules)
    game = OfflineGame(battle.ruleset, battle.scenario, "seed")
    left = {each.name: each.left for each in game.ruleset.outcome(game.state).survivors}
    assert [left["Cruiser 1"], left["Cruiser 2"]] == hits
    assert battle.scenario.concealed
    assert (game.seats[0].aliases, game.seats[0].colour) == (("Флот",), 5)


def test_hits_map_back_in_proportion_and_rounding_alone_changes_nothing():
    state, battle = clash()
    over = Over(winners=("Navy",), survivors=(ship("Cruiser 1", 8, 6), ship("Cruiser 2", 4, 4)))
    assert fleet(after(state, {battle.id: over}), "Navy", 2) == ("Front", [45, 31])


@pytest.mark.parametrize(
    ("winner", "expected"), [("Navy", ("Front", [8, 31])), ("Pirates", ("Home", [31]))]
)
def test_only_the_winner_recovers_a_hulk(winner, expected):
    state, battle = clash()
    survivors = (ship("Cruiser 1", 8, 0, "hulk"), ship("Cruiser 2", 4, 4), ship("Raider", 8, 8))
    state = after(state, {battle.id: Over(winners=(winner,), survivors=survivors)})
    assert fleet(state, "Navy", 2) == expected


def test_a_beaten_holder_retreats_to_a_sector_free_of_enemies():
    state, battle = clash()
    survivors = (ship("Cruiser 1", 8, 8), ship("Raider", 8, 2, "withdrawn"))
    state = after(state, {battle.id: Over(winners=("Navy",), survivors=survivors)})
    assert fleet(state, "Pirates", 1) == ("Lair", [10])


def test_a_battle_carried_over_is_the_same_battle_and_a_newcomer_waits_for_it():
    state, battle = clash()
    state = post(after(state, {}), {"Navy": "fleet 1 to Front"}).state
    assert RULESET.awaiting(state).battles == (battle,)
    assert battle.unfinished == "carry_over"
    assert battle.scenario.rules["pace"] == "quick"


def test_a_campaign_passes_its_house_rules_and_classes_to_a_battle():
    setup = plain_data.load(SETUP).value
    setup["seats"]["Navy"]["types"]["Cruiser"]["hexfleet"] = "cruiser"
    setup["battles"] = {
        "hexfleet": {"rules": {"turn_limit": 3}, "classes": {"cruiser": {"hull": 50}}}
    }
    _, battle = clash("hexfleet", setup)
    game = OfflineGame(battle.ruleset, battle.scenario, "seed")
    assert game.ruleset.outcome(game.state).survivors[0].full == 50
    assert battle.scenario.rules["turn_limit"] == 3


def test_units_past_what_a_battle_holds_wait_in_reserve():
    state, battle = clash("army", SETUP.replace("[60, 31]", "600"))
    assert len(OfflineGame("army", battle.scenario, "seed").seats) == 2
    state = after(state, {battle.id: Over(winners=("Pirates",))})
    assert fleet(state, "Navy", 2) == ("Home", [60] * 400)


def test_a_file_may_give_the_dice_of_every_kind_of_battle():
    purposes = {each for key in BATTLE_RULES for each in get_ruleset(key).dice_purposes}
    assert set(given_dice("galaxy")) == purposes


def test_between_two_factions_a_treaty_need_not_name_the_other():
    posts = {"Navy": "offer a pact. Fleet 2 to Front", "Pirates": "accept the pact"}
    state = post(start(SETUP), posts).state
    assert [treaty.kind for treaty in state.treaties] == ["pact"]
    assert not state.battles


@pytest.mark.parametrize(("ships", "number"), [("[60, 31]", 2), ("[60]", 1)])
def test_a_gothic_post_may_name_a_ship_that_is_called_after_its_type(ships, number):
    _, battle = clash("gothic", SETUP.replace("[60, 31]", ships))
    game = OfflineGame(battle.ruleset, battle.scenario, "seed")
    view = view_of_seat(game.ruleset, game.state, "Navy", {})
    reading = read_post(game.ruleset, view, f"Cruiser {number}: forward 12")
    assert counts(reading)
    [orders] = reading.orders.ships
    assert (orders.ship, [leg.forward for leg in orders.move]) == (number, [12])


def test_a_force_is_found_only_where_it_was_last_put():
    galaxy = Galaxy(start(SETUP))
    first, second = galaxy.fleets_in("Home")
    [pirates] = galaxy.fleets_in("Front")
    moved = replace(second, sector="Front")
    galaxy.put(moved)
    assert (galaxy.fleets_in("Home"), galaxy.fleets_in("Front")) == ([first], [moved, pirates])
    galaxy.take_off(moved.id)
    assert galaxy.fleets_in("Front") == [pirates]
