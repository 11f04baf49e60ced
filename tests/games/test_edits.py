"""What an edit does beyond the figure that was typed, and edits made before a turn's orders."""

import pytest
from msgspec.structs import replace

from rules.amendments import make_edit
from rules.dice import throwaway_dice
from rules.events import GM, PUBLIC, seen_by
from rules.fields import HOUSE_RULES, Edit
from rules.gothic.orders import Fire
from rules.phrases import say
from rules.play import TurnInputs, play_turn, starting_position, view_of_seat
from rules.posts import counts, read_orders
from rules.problems import Refused
from rules.registry import get_ruleset
from tests.army import battles as army
from tests.gothic import table as gothic
from tests.hexfleet import battles as hexes

ARMY, GOTHIC, HEXFLEET = map(get_ruleset, ("army", "gothic", "hexfleet"))
THREE = hexes.start(*([hexes.ship(name, f"05:0{n}")] for n, name in enumerate("ABC", 3)))


def edit(action, kind, id_="", **values):
    return Edit(action=action, kind=kind, id=id_, values=values, when="before")


def made(ruleset, state, change):
    return make_edit(ruleset, state, change, throwaway_dice(0))


def lines(result):
    return [say(each.message, "en") for each in result.events]


def lunars(**rules):
    chaos = [gothic.ship("B", "Murder", 120, 100), gothic.ship("C", "Murder", 120, 150)]
    return gothic.battle([gothic.ship("A", "Lunar", 100, 100)], chaos, **rules)


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize(
    ("ruleset", "state", "piece", "key", "full"),
    [
        (HEXFLEET, THREE, ("ship", "s1"), "hull", 20),
        (ARMY, army.duel(), ("unit", "1-1"), "durability", 100),
    ],
)
def test_a_figure_may_not_pass_the_full_one_unless_that_is_raised_too(
    ruleset, state, piece, key, full, when
):
    def changed(**values):
        return made(ruleset, state, replace(edit("change", *piece, **values), when=when)).state

    with pytest.raises(Refused, match=f"cannot be 199 while “Full {key}” is {full}") as refusal:
        changed(**{key: 199})
    assert [problem.place for problem in refusal.value.problems] == [key]
    with pytest.raises(Refused, match=f"cannot be {full} while “Full {key}” is 5"):
        changed(**{f"full_{key}": 5})
    first = ruleset.outcome(changed(**{key: 199, f"full_{key}": 200})).survivors[0]
    assert (first.left, first.full) == (199, 200)


@pytest.mark.parametrize(
    ("ruleset", "state", "change", "words"),
    [
        (HEXFLEET, THREE, edit("change", "ship", "s1", fate="destroyed"), "Hull 20 → 0"),
        (GOTHIC, lunars(), edit("change", "ship", "2", status="hulk"), "8 → 0"),
        (ARMY, army.duel(), edit("change", HOUSE_RULES, HOUSE_RULES, columns=2), "to column 2"),
    ],
)
def test_the_report_tells_of_the_figures_that_an_edit_takes_along(ruleset, state, change, words):
    assert any(words in line for line in lines(made(ruleset, state, change)))


def test_a_wreck_on_hexes_cannot_come_back_without_hull():
    state = made(HEXFLEET, THREE, edit("change", "ship", "s1", hull=0)).state
    with pytest.raises(Refused, match="at least one point of hull"):
        made(HEXFLEET, state, edit("change", "ship", "s1", fate="in_play"))


def test_an_added_unit_never_takes_a_removed_units_id():
    edits = [edit("add", "unit", name="Cub"), edit("remove", "unit", "1-2")]
    state = starting_position(ARMY, army.duel(), [*edits, edits[0]]).state
    assert [each.id for each in state.units] == ["1-1", "2-1", "1-3"]


def test_a_seat_that_gets_a_ship_back_declares_first_without_a_roll():
    wrecked = TurnInputs(edits=(edit("change", "ship", "s3", hull=0),))
    state = play_turn(HEXFLEET, THREE, wrecked, throwaway_dice(1)).state
    back = edit("change", "ship", "s3", hull=4)
    start = starting_position(HEXFLEET, state, [back])
    assert HEXFLEET.awaiting(start.state).seats == ("G3", *HEXFLEET.awaiting(state).seats)
    assert "G3 has no advantage roll for this turn, and so declares first." in lines(start)
    after = play_turn(HEXFLEET, state, TurnInputs(edits=(back,)), throwaway_dice(2)).state
    assert [each.faces[0] > 0 for each in after.advantage] == [True] * 3


@pytest.mark.parametrize(
    ("ruleset", "state", "key", "full", "ids"),
    [
        (HEXFLEET, THREE, "hull", 20, ("s1", "s2")),
        (GOTHIC, lunars(pace="phased"), "hits", 8, ("1",)),
        (GOTHIC, lunars(), "hits", 8, ("2", "3")),
    ],
)
def test_an_open_turn_that_is_ended_and_revived_keeps_its_order(ruleset, state, key, full, ids):
    edits = [edit("change", "ship", id_, **{key: hits}) for hits in (0, full) for id_ in ids]
    assert ruleset.awaiting(starting_position(ruleset, state, edits[: len(ids)]).state).winners
    assert starting_position(ruleset, state, edits).state == state


def test_fire_that_was_drafted_at_a_removed_ship_does_not_hold_up_the_combat():
    fire = gothic.flying(1, fire=(Fire(targets=gothic.AT_SECOND),))
    state = gothic.play(lunars(pace="phased"), fire, gothic.flying(2)).state
    assert state.drafts
    edits = (edit("remove", "ship", "2"),)
    view = view_of_seat(GOTHIC, starting_position(GOTHIC, state, edits).state, "Imperium", {})
    assert counts(read_orders(GOTHIC, view, GOTHIC.default_orders(view)))
    after = play_turn(GOTHIC, state, TurnInputs(edits=edits), throwaway_dice(0)).state
    assert (after.turn, [each.name for each in after.ships]) == (2, ["A", "C"])


def test_the_commander_does_not_reload_a_ship_that_has_nothing_to_load():
    state = made(GOTHIC, lunars(), edit("change", "ship", "2", tubes_loaded=False)).state
    view = view_of_seat(GOTHIC, state, "Chaos", {})
    assert counts(read_orders(GOTHIC, view, GOTHIC.command(view)))


def test_an_edit_of_a_concealed_gothic_fleet_names_no_ship_in_public():
    state = replace(lunars(), is_concealed=True)
    events = made(GOTHIC, state, edit("change", "ship", "2", hits=3)).events
    assert [each.code for each in seen_by(PUBLIC, events)] == ["edits.hidden"]
    assert seen_by(GM, events)[-1].values["piece"] == "B"


def test_a_unit_that_is_added_before_the_deployment_is_deployed_with_its_army():
    state = army.start({seat: {"units": [army.unit(seat + "s")]} for seat in ("Red", "Blue")})
    inputs = TurnInputs(edits=(edit("add", "unit", name="Cub", seat="Blue"),))
    after = play_turn(ARMY, state, inputs, throwaway_dice(0)).state
    assert after.round == 1
    assert len({(each.seat, each.cell) for each in after.units if each.cell}) == 3


def test_the_armies_deploy_when_an_edit_leaves_nobody_with_a_formation_to_choose():
    seats = {
        "Red": {"formation": "line", "units": [army.unit("Lion")]},
        "Blue": {"formation": "line", "units": [army.unit("Wolf")]},
        "Green": {"team": "Blue", "units": [army.unit("Fox")]},
    }
    state = starting_position(ARMY, army.start(seats), [edit("remove", "unit", "3-1")]).state
    assert (state.round, ARMY.awaiting(state).seats) == (1, ("Red", "Blue"))
