"""What a report and its map say once the GM has corrected the result."""

import pytest
from msgspec.structs import replace

from gm_portal.reports.animation import scene_at
from rules.dice import Dice, throwaway_dice
from rules.events import GM, PUBLIC, seen_by
from rules.fields import HOUSE_RULES, Edit
from rules.hexfleet.ruleset import RULESET as HEX
from rules.phrases import say
from rules.play import TurnInputs, play_turn, view_of_seat
from rules.problems import Refused
from rules.registry import get_ruleset
from rules.ruleset import Over
from rules.scenario import Scenario
from rules.scene import Line, Text
from tests.army import battles as army
from tests.games.sparring import scenario


def change(id_, when="after", kind="ship", **values):
    return Edit(action="change", kind=kind, id=id_, values=values, reason="Why", when=when)


def house_rules(when, **values):
    return change(HOUSE_RULES, when, HOUSE_RULES, **values)


def duel(*edits, **rules):
    """Hunter's first volley destroys Prey, which has 3 of its 20 hull."""
    seats = {
        "Red": {"ships": [{"name": "Hunter", "hex": "03:03", "facing": "S"}]},
        "Blue": {"ships": [{"name": "Prey", "hex": "03:04", "facing": "N"}]},
    }
    state = HEX.setup(Scenario(setup={"seats": seats}, rules=rules), throwaway_dice(0)).state
    hunter, prey = state.ships
    state = replace(state, ships=(hunter, replace(prey, hull=3)))
    orders = {"Red": HEX.parse(view_of_seat(HEX, state, "Red", {}), "attack Prey").orders}
    dice = Dice(b"", {"to_hit": (10,) * 6, "systems": (10,)})
    result = play_turn(HEX, state, TurnInputs(orders=orders, edits=edits), dice)
    views = [HEX.view(each, PUBLIC, {}) for each in (result.state, state)]
    return result, HEX.draw(views[0], result.events, None, views[1])


def told(result, level, viewer=PUBLIC):
    return [say(e.message, "en") for e in seen_by(viewer, result.events) if e.level == level]


def test_a_ship_put_back_in_play_is_destroyed_only_in_the_log():
    assert told(duel()[0], "summary") == ["Prey (Blue): destroyed.", "Victory: Red."]
    result, scene = duel(change("s2", hull=15))
    assert told(result, "summary") == ["Prey (Blue): hull 3 → 15."]
    assert "Prey is destroyed." in told(result, "step")
    assert told(result, "correction")[0].startswith("After the orders, the GM edits Prey: ")
    assert "destroyed → in play" in told(result, "correction")[0]
    prey = next(token for token in scene.tokens if token.label == "Prey")
    assert (prey.lost_at, prey.note) == (None, "15/20 (+12)")


def test_an_edit_that_changes_nothing_says_so():
    assert told(duel(change("s1", "before", hull=20))[0], "correction") == [
        "Before the orders, the GM makes an edit that changes nothing: Hunter. Reason: Why"
    ]


def test_an_edit_of_a_missing_piece_is_known_by_its_reason():
    with pytest.raises(Refused, match=r"no such piece in the position\. The edit's reason: Why"):
        duel(change("s9", hull=1))


@pytest.mark.parametrize(
    ("limit", "edit", "words", "is_over"),
    [
        (20, house_rules("before", turn_limit=9), "in force from this turn", False),
        (20, house_rules("after", turn_limit=9), "the next turn to be played (Turn 2)", False),
        (20, house_rules("after", turn_limit=1), "this ends the game", True),
        (1, house_rules("after", turn_limit=9), "the game goes on", False),
        (1, house_rules("after", shield_points=3), "the game is still over", True),
    ],
)
def test_new_house_rules_say_when_they_take_effect(limit, edit, words, is_over):
    result, _ = duel(change("s2", hull=3), edit, turn_limit=limit)
    (line,) = (line for line in told(result, "correction") if "house rules" in line)
    assert words in line
    assert ("draw" in " ".join(told(result, "summary"))) == is_over


@pytest.mark.parametrize("key", ["hexfleet", "gothic", "army"])
def test_a_battle_ended_before_the_orders_has_its_verdict_and_names_no_hidden_piece(key):
    ruleset = get_ruleset(key)
    hidden = replace(scenario(key), concealed=True)
    state = ruleset.setup(hidden, throwaway_dice(0)).state
    pieces = [p for p in ruleset.pieces(ruleset.view(state, GM, {})) if p.id and p.removable]
    winner = next(piece for piece in pieces if piece.kind in ("ship", "unit"))
    spare = (
        next(p for p in pieces if p.seat == winner.seat and p != winner)
        if key != "hexfleet"
        else winner
    )
    rivals = [piece for piece in pieces if piece.seat not in (winner.seat, None)]
    edits = [Edit(action="remove", kind=p.kind, id=p.id, when="before") for p in rivals]
    edits.append(Edit(action="remove", kind=spare.kind, id=spare.id))
    result = play_turn(ruleset, state, TurnInputs(edits=tuple(edits)), throwaway_dice(0))
    assert isinstance(ruleset.awaiting(result.state), Over)
    assert len(told(result, "summary")) == 1
    assert spare.name in told(result, "summary", GM)[0]
    assert spare.name not in told(result, "summary")[0]


def test_a_campaign_ended_before_the_orders_has_its_verdict_once():
    ruleset = get_ruleset("galaxy")
    state = ruleset.setup(scenario("galaxy"), throwaway_dice(0)).state
    first, *others = state.planets
    state = replace(state, planets=(first, *(replace(each, owner=None) for each in others)))
    inputs = TurnInputs(edits=(house_rules("before", victory_planets=1),))
    result = play_turn(ruleset, state, inputs, throwaway_dice(0))
    assert [each.level for each in result.events] == ["correction", "summary"]
    assert told(result, "summary")[0].startswith("The campaign is over")


@pytest.mark.parametrize("has_before", [True, False])
def test_an_army_replay_opens_before_the_manoeuvres_and_losses(has_before):
    state = army.duel(blue={"durability": 77})
    result = army.play(state, Red="left flank", Blue="counterattack")
    ruleset = get_ruleset("army")
    before, after = (ruleset.view(each, PUBLIC, {}) for each in (state, result.state))
    scene = ruleset.draw(after, result.events, None, before if has_before else None)
    first = scene_at(scene, -1)
    words = [
        say(shape.text, "en")
        for shape in (*first.shapes, *(shape for token in first.tokens for shape in token.shapes))
        if isinstance(shape, Text)
    ]
    assert {"Round 1", "100", "77"} <= set(words)
    assert not [word for word in words if word.startswith(("−", "After"))]
    assert words.count("Li") == 1
    assert not any(isinstance(shape, Line) for shape in first.shapes)
