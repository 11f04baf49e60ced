"""A unit is the same unit through orders, corrections and battles."""

import pytest
from msgspec.structs import replace

from rules.amendments import make_edit
from rules.dice import throwaway_dice
from rules.events import GM, PUBLIC, Viewer, seen_by
from rules.fields import Edit
from rules.galaxy.battles import combatants
from rules.galaxy.galaxy import Galaxy
from rules.galaxy.pieces import building_key, unit_key
from rules.galaxy.ruleset import RULESET
from rules.phrases import LANGUAGES, say
from rules.play import TurnInputs, play_turn, starting_position
from rules.posts import counts, read_post
from rules.problems import Refused
from tests.galaxy.cast import post, start, view_of
from tests.galaxy.clash import BATTLE_RULES, HITS, SETUP, Clash, roster, units

in_every_game = pytest.mark.parametrize("rules", BATTLE_RULES)
SPLIT = {"Navy": "split 1 Foot from army 1"}
HALF = {"army": 30, "gothic": 4, "hexfleet": 10}


def corrected(state, posts, *edits):
    seen = starting_position(RULESET, state, edits).state
    readings = {seat: read_post(RULESET, view_of(seen, seat), t) for seat, t in posts.items()}
    assert all(map(counts, readings.values())), readings
    inputs = TurnInputs(orders={seat: each.orders for seat, each in readings.items()}, edits=edits)
    return play_turn(RULESET, state, inputs, throwaway_dice(0))


def change(kind, id_, when="before", **values):
    return Edit(action="change", kind=kind, id=id_, values=values, when=when)


def damage(unit, durability, when):
    return change("damage", "0-army-1", when, **{unit_key(unit): durability})


def told(result, viewer=GM):
    events = seen_by(viewer, result.events)
    assert all(say(each.message, language) for each in events for language in LANGUAGES)
    return [say(each.message, "en") for each in events]


@pytest.mark.parametrize("when", ["before", "after"])
def test_an_edit_finds_its_unit_although_another_is_split_off(when):
    state = start(SETUP, repair_rate=0)
    sixth = units(state, "Navy", "army")[5]
    after = corrected(state, SPLIT, damage(sixth, 5, when)).state
    assert [each.id for each in units(after, "Navy", "army") if each.durability == 5] == [sixth.id]


def test_an_edit_of_a_unit_that_has_left_the_force_is_refused():
    state = start(SETUP)
    with pytest.raises(Refused, match=r"not in army 1 \(Navy\)"):
        corrected(state, SPLIT, damage(units(state, "Navy", "army")[1], 5, "after"))


def test_an_edit_finds_its_building_although_another_has_gone():
    razed = change("planet", "1", **{building_key("fort"): 0})
    state = corrected(start(SETUP), {}, razed, change("planet", "0", **{building_key("mine"): 2}))
    assert sorted(state.state.planets[0].buildings) == ["mine", "mine", "yard"]
    with pytest.raises(Refused, match="building that the galaxy does not have"):
        corrected(start(SETUP), {}, razed, change("planet", "0", **{building_key("fort"): 1}))


def test_ids_last_through_splitting_mending_and_merging():
    first = start(SETUP)
    last = post(post(first, SPLIT).state, {"Navy": "merge army 2 into army 1"}).state
    was, now = ({u.id: u.durability for u in units(s, "Navy", "army")} for s in (first, last))
    assert now == was | {units(first, "Navy", "army")[1].id: 26}


def test_a_unit_that_replaces_another_never_takes_its_id():
    first = start(SETUP)
    edits = [change("fleet", "0-fleet-1", type_1=number) for number in (0, 1, 0, 1)]
    states = [starting_position(RULESET, first, edits[:made]).state for made in (0, 2, 4)]
    rebuilt = {"Navy": "disband 1 Cobra from fleet 1, build Cobra"}
    states.append(corrected(first, rebuilt, *edits).state)
    assert len({units(state, "Navy")[-1].id for state in states}) == 4


def test_what_one_faction_builds_shows_in_no_id_of_another():
    extra = change("army", "1-army-1", "after", type_1=2)
    worlds = [corrected(start(SETUP), posts, extra) for posts in ({}, {"Navy": "build Cobra"})]
    assert view_of(worlds[0].state, "Pirates") == view_of(worlds[1].state, "Pirates")


def test_a_count_that_is_corrected_on_the_open_turn_and_a_build_add_up():
    result = corrected(
        start(SETUP), {"Navy": "build Cobra"}, change("fleet", "0-fleet-1", type_1=2)
    )
    assert roster(result.state, "Navy")[2:] == [("Cobra", 20)] * 3
    assert any("Cobra 1 → 2" in line for line in told(result))


def test_a_unit_that_is_corrected_as_an_enemy_lands_fights_as_corrected():
    state = post(start(SETUP), {"Navy": "fleet 1 to Front", "Pirates": "fleet 1 to Home"}).state
    edit = damage(units(state, "Navy", "army")[5], 5, "before")
    state = corrected(state, {"Pirates": "army 1 land on Terra"}, edit).state
    [battle] = RULESET.awaiting(state).battles
    assert battle.scenario.setup["seats"]["Navy"]["units"][5]["durability"] == 5


def test_a_new_full_durability_is_told_for_each_unit_and_spoils_no_running_battle():
    clash = Clash("gothic")
    ids = [each.id for each in units(clash.campaign, "Navy")]
    edit = change("unit_type", "0-0", durability=80)
    result = make_edit(RULESET, clash.campaign, edit, throwaway_dice(0))
    assert "Cruiser 60 → 80 of 80" in told(result)[-1]
    assert "Cruiser" not in repr(seen_by(Viewer("Pirates"), result.events))
    clash.campaign = result.state
    after = units(clash.counted().state, "Navy")
    assert [(each.id, each.durability) for each in after] == list(
        zip(ids, (80, 30, 20), strict=True)
    )


@in_every_game
def test_the_campaign_knows_the_ids_that_a_battle_gives_its_pieces(rules):
    clash = Clash(rules)
    fielded = combatants(Galaxy(clash.campaign), clash.campaign.battles[0])
    survivors = clash.ruleset.outcome(clash.state).survivors
    assert [(each.id, each.name) for each in fielded] == [(s.id, s.name) for s in survivors]
    assert not any(each.unit.id in repr(clash.battle) for each in fielded)


@in_every_game
def test_renamed_pieces_survive_as_themselves(rules):
    clash = Clash(rules)
    clash.edit("change", "Cruiser 1", **{HITS[rules]: HALF[rules]})
    expected = clash.counted()
    for old, new in (("Cruiser 1", "Valiant"), ("Cobra", "Cruiser 1"), ("Valiant", "Cobra")):
        clash.edit("change", old, name=new)
    assert clash.counted() == expected
    first, *others = units(clash.campaign, "Navy")
    assert units(expected.state, "Navy") == [replace(first, durability=30), *others]


@in_every_game
def test_a_piece_that_is_healed_in_battle_comes_back_healed(rules):
    clash = Clash(rules)
    clash.edit("change", "Cruiser 2", **{HITS[rules]: 2 * HALF[rules]})
    assert roster(clash.counted().state, "Navy")[1] == ("Cruiser", 60)


@in_every_game
def test_a_piece_added_in_place_of_a_removed_one_is_a_loss_and_a_new_unit(rules):
    clash = Clash(rules)
    clash.edit("remove", "Cobra")
    clash.edit(
        "add", name="Cobra", seat="Navy", **({"class": "Cobra"} if rules == "gothic" else {})
    )
    result = clash.counted()
    assert roster(result.state, "Navy") == roster(clash.campaign, "Navy")
    assert units(result.state, "Navy")[2].id != units(clash.campaign, "Navy")[2].id
    assert "Navy: fleet 1 loses Cobra ×1." in told(result, PUBLIC)
    gain = "Navy: fleet 1 gains Cobra ×1 from the battle (Cobra), with durability 20 of 20."
    assert gain in told(result, Viewer("Navy"))
    assert gain not in told(result, Viewer("Pirates"))


@in_every_game
def test_an_added_piece_keeps_its_force_alive_and_one_that_falls_is_never_enrolled(rules):
    clash = Clash(rules)
    figures = {"army": {"type": "raider"}, "gothic": {"class": "Murder"}, "hexfleet": {}}[rules]
    for name in ("Avenger", "Doomed"):
        clash.edit("add", name=name, seat="Pirates", **figures)
    for name in ("Raider 1", "Raider 2"):
        clash.edit("remove", name)
    clash.edit("change", "Doomed", **{HITS[rules]: 0})
    state = clash.counted().state
    assert roster(state, "Pirates") == [("Raider", 40)]
    assert roster(state, "Pirates", "army") == [("Thug", 20)]


@pytest.mark.parametrize(
    ("rules", "figures", "name", "trait"),
    [
        ("army", {"type": "Ark", "damage": "3d6"}, "Ark", ("damage", "3d6")),
        ("army", {"type": "Thug"}, "Thug 2", ("kind", "ship")),
        ("gothic", {"class": "Sword"}, "Sword", ("gothic", "Sword")),
    ],
)
def test_a_piece_of_an_unknown_type_brings_its_type_and_fights_again(rules, figures, name, trait):
    clash = Clash(rules)
    clash.edit("add", name="Stranger", seat="Pirates", **figures)
    result = clash.counted()
    made = result.state.factions[1].types[-1]
    assert (made.name, made.limit, made.written[trait[0]]) == (name, 0, trait[1])
    assert roster(result.state, "Pirates")[-1] == (name, 40)
    assert not any(name in line for line in told(result, Viewer("Navy")))
    again = Clash(rules, post(result.state, {}).state)
    assert roster(again.counted().state, "Pirates") == roster(result.state, "Pirates")


def test_a_piece_past_the_limit_stays_with_a_warning_to_its_own_side():
    clash = Clash("hexfleet")
    clash.edit("add", name="Third", seat="Pirates", hull=10)
    result = clash.counted()
    assert roster(result.state, "Pirates")[2] == ("Raider", 20)
    [warning] = [each for each in result.events if each.code == "galaxy.edit.over_limit"]
    assert (warning.audience, warning.values["living"]) == (("Pirates",), 3)


def test_a_ship_that_is_given_to_another_seat_changes_rosters():
    clash = Clash("hexfleet")
    clash.edit("change", "Cruiser 2", seat="Pirates")
    result = clash.counted()
    assert roster(result.state, "Navy") == [("Cruiser", 60), ("Cobra", 20)]
    assert roster(result.state, "Pirates") == [("Raider", 40), ("Raider", 40), ("Raider", 20)]
    assert "Navy: fleet 1 hands over Cruiser ×1. New owner: Pirates." in told(result, PUBLIC)


def test_a_unit_that_is_given_another_type_keeps_its_id():
    clash = Clash("army")
    clash.edit("change", "Cruiser 2", type="Cobra")
    result = clash.counted()
    was = units(clash.campaign, "Navy")[1]
    assert units(result.state, "Navy")[1] == replace(was, type="Cobra", durability=10)
    assert any("Cruiser → Cobra" in line for line in told(result, Viewer("Navy")))
