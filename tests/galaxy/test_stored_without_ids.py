"""Campaigns from before units had ids. Release 0.1's rules wrote ``stored/``: never edit it.

In each battle of ``clash.SETUP`` the GM halved Cruiser 1 and renamed it Valiant, removed Raider 1
and added a Cobra: that is ``running``. With Raider 2 removed too, it gave the ``inputs``.
"""

from pathlib import Path

import msgspec
import pytest

from rules.amendments import make_edit
from rules.dice import throwaway_dice
from rules.fields import Edit
from rules.galaxy.pieces import unit_key
from rules.galaxy.ruleset import RULESET
from rules.galaxy.state import State
from rules.phrases import say
from rules.play import TurnInputs, play_turn
from rules.problems import Refused
from rules.registry import get_ruleset
from tests.galaxy.clash import BATTLE_RULES, HITS, Clash, roster, units

NAVY = [("Cruiser", 30), ("Cruiser", 30), ("Cobra", 20), ("Cobra", 20)]


def stored(name, part, kind):
    text = (Path(__file__).parent / "stored" / f"{name}.json").read_bytes()
    return msgspec.json.decode(
        msgspec.json.decode(text, type=dict[str, msgspec.Raw])[part], type=kind
    )


def test_every_unit_gets_its_own_id_and_the_same_one_each_time():
    state = stored("corrections", "before", State)
    ids = [unit.id for force in state.forces for unit in force.units]
    assert len(set(ids) - {""}) == len(ids) == 13
    assert state == stored("corrections", "before", State)
    assert state == msgspec.json.decode(msgspec.json.encode(state), type=State)


@pytest.mark.parametrize("rules", BATTLE_RULES)
def test_a_battle_that_was_running_comes_back_by_identity(rules):
    clash = Clash(rules, stored(rules, "campaign", State))
    clash.state = stored(rules, "running", clash.ruleset.state_type)
    clash.edit("remove", "Raider 2")
    after = clash.counted().state
    assert (roster(after, "Navy"), roster(after, "Pirates")) == (NAVY, [])
    assert [u.id for u in units(after, "Navy")[:3]] == [u.id for u in units(clash.campaign, "Navy")]


@pytest.mark.parametrize("rules", BATTLE_RULES)
def test_a_day_that_was_queued_with_a_renamed_and_an_added_piece_resolves_rightly(rules):
    campaign, inputs = stored(rules, "campaign", State), stored(rules, "inputs", TurnInputs)
    after = play_turn(RULESET, campaign, inputs, throwaway_dice(0)).state
    assert (roster(after, "Navy"), roster(after, "Pirates")) == (NAVY, [])
    assert [u.id for u in units(after, "Navy")[:3]] == [u.id for u in units(campaign, "Navy")]


def test_corrections_by_place_in_a_list_give_what_they_gave():
    before, then = (stored("corrections", part, State) for part in ("before", "after"))
    inputs = stored("corrections", "inputs", TurnInputs)
    now = play_turn(RULESET, before, inputs, throwaway_dice(0)).state
    assert (roster(now, "Navy", "army"), now.planets) == (
        roster(then, "Navy", "army"),
        then.planets,
    )
    assert now.planets != before.planets


def test_an_edit_of_a_stored_result_hits_no_other_unit_when_the_turn_is_resolved_again():
    before, then = (stored("corrections", part, State) for part in ("before", "after"))
    again = play_turn(
        RULESET, before, stored("corrections", "inputs", TurnInputs), throwaway_dice(0)
    )
    values = {unit_key(units(then, "Navy", "army")[2]): 1}
    edit = Edit(action="change", kind="damage", id="0-army-1", values=values)
    with pytest.raises(Refused, match="not in army 1"):
        make_edit(RULESET, again.state, edit, throwaway_dice(0))


@pytest.mark.parametrize(
    ("rules", "kind", "id_"), [("army", "unit", "1-1"), ("hexfleet", "ship", "s1")]
)
def test_a_correction_past_the_full_figure_still_raises_it_and_now_says_so(rules, kind, id_):
    ruleset = get_ruleset(rules)
    edit = {"action": "change", "kind": kind, "id": id_, "values": {HITS[rules]: 99}}
    inputs = msgspec.convert({"edits": [edit]}, TurnInputs)
    state = stored(rules, "running", ruleset.state_type)
    result = play_turn(ruleset, state, inputs, throwaway_dice(0))
    first = ruleset.outcome(result.state).survivors[0]
    assert (first.left, first.full) == (99, 99)
    [line] = [say(each.message, "en") for each in result.events if each.code == "edits.change"]
    assert line.count("→ 99") == 2
