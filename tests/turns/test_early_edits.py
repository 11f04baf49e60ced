"""An edit applies to the position that the GM was looking at."""

import pytest
from msgspec.structs import replace

from gm_portal.turns import changes, corrections, locking, publishing, rollback
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.records import record_file
from gm_portal.turns.waves import waiting_for
from rules.fields import HOUSE_RULES, Edit
from rules.verification import verify
from tests.cast import POSTS, host, host_demo

pytestmark = pytest.mark.django_db


def change(ship, **values):
    return Edit(action="change", kind="ship", id=ship, values=values, reason="a ruling")


def removal(ship):
    return Edit(action="remove", kind="ship", id=ship, reason="a ruling")


def ship(state, name):
    return next(each for each in state.ships if each.name == name)


def codes(events):
    return [each.code for each in events]


def test_an_edit_of_an_open_turn_is_seen_at_once_and_the_orders_start_from_it():
    hosted = host()
    corrections.edit_piece(hosted.turn, change("s3", hex="07:06"))
    assert ship(hosted.view("G1"), "Burza").hex == "07:06"
    assert "07:06" in hosted.browser().get(hosted.url).text
    assert "07:06" in str(hosted.bot("G1").get(f"/api/v1/games/{hosted.id}/").json()["state"])
    result = hosted.play({"G3": "forward 1"})
    assert ship(result.state, "Burza").hex == "07:05"
    assert "record.whole" in codes(verify(record_file(result)))


def test_an_edit_of_a_ready_result_changes_that_result():
    hosted = host()
    hosted.resolve({"G3": "forward 1"})
    corrections.edit_piece(hosted.turn, change("s3", hex="07:06"))
    assert ship(hosted.preview.state, "Burza").hex == "07:06"
    assert ship(hosted.view("G1"), "Burza").hex == "05:06"


def test_a_stored_edit_of_an_open_turn_is_still_made_after_the_orders():
    hosted = host()
    stored = '{"type":"edit","edit":{"action":"change","kind":"ship","id":"s3",'
    hosted.turn.corrections.create(change_json=stored + '"values":{"hex":"07:06"},"reason":"x"}}')
    assert ship(hosted.view("G1"), "Burza").hex == "05:06"
    assert "Reason: x" in hosted.browser("gm").get(hosted.url + "review/").text
    assert ship(hosted.play({"G3": "forward 1"}).state, "Burza").hex == "07:06"


def test_orders_that_an_edit_makes_illegal_go_back_to_their_owner_and_others_stay():
    hosted = host()
    hosted.post("G3", "forward 2")
    hosted.post("G1", "forward 1")
    corrections.edit_piece(hosted.turn, change("s3", max_move=1))
    turn = hosted.turn
    assert (list(turn.standing()), waiting_for(turn)) == (["G1"], ["G3"])
    assert turn.drafts.get().text == "forward 2"
    page = hosted.browser("G3").get(hosted.url + "orders/3/").text
    assert "has sent your orders back" in page
    assert "has sent your orders back" in hosted.browser("G3").get(hosted.url).text
    hosted.post("G3", "forward 1")
    assert waiting_for(hosted.turn) == ["G2"]
    assert "play.note.orders_returned" in codes(hosted.play({}).events)


def test_a_form_opened_before_the_last_post_still_edits_the_position_that_it_showed():
    hosted = host()
    gm, address = hosted.browser("gm"), hosted.url + "1/correct/piece/?kind=ship&id=s3"
    assert "changes the position before the orders" in gm.get(address).text
    form = gm.get(address).context["form"]
    data = {bound.name: bound.value() for bound in form if bound.value() is not None}
    data |= {f"initial-{name}": value for name, value in data.items()}
    hosted.resolve({"G3": "forward 1"})
    assert "changes the result that you are reviewing" in gm.get(address).text
    reply = gm.post(address, data | {"set_hex": "07:06", "reason": "typo", "when": "before"})
    assert reply.status_code == 302
    assert ship(hosted.preview.state, "Burza").hex == "07:05"


def test_a_locked_turn_reopens_for_the_seat_whose_orders_an_early_edit_spoils():
    hosted = host()
    hosted.resolve(POSTS | {"G3": "forward 2"})
    corrections.edit_piece(hosted.turn, change("s3", max_move=1), "before")
    assert (hosted.turn.status, waiting_for(hosted.turn)) == ("open", ["G3"])


def test_an_edit_meant_for_a_result_is_refused_once_the_turn_has_reopened():
    hosted = host()
    hosted.resolve(POSTS)
    rollback.reopen(hosted.turn, "again")
    with pytest.raises(Conflict) as refusal:
        corrections.edit_piece(hosted.turn, change("s3", hull=5), "after")
    assert refusal.value.code == "no_result"


def test_a_seat_that_loses_its_last_ship_is_not_waited_for_until_that_is_taken_back():
    hosted = host()
    made = corrections.edit_piece(hosted.turn, removal("s3"))
    assert (hosted.turn.asked, waiting_for(hosted.turn)) == (("G1", "G2"), ["G1"])
    corrections.take_back(made)
    assert (waiting_for(hosted.turn), hosted.turn.start_json) == (["G3"], "")


def test_an_edit_that_ends_the_game_waits_for_approval_and_can_be_taken_back():
    hosted = host(auto_publish="always")
    corrections.edit_piece(hosted.turn, removal("s3"))
    last = corrections.edit_piece(hosted.turn, removal("s2"))
    assert (hosted.preview.status, hosted.preview.awaiting.winner) == ("ready", "G1")
    assert not hosted.bot("G1").get(f"/api/v1/games/{hosted.id}/").json()["over"]
    corrections.take_back(last)
    assert (hosted.turn.status, waiting_for(hosted.turn)) == ("open", ["G1"])
    corrections.edit_piece(hosted.turn, removal("s2"))
    publishing.approve(hosted.turn, hosted.preview.pk)
    assert hosted.game.status == "over"
    assert "record.whole" in codes(verify(record_file(hosted.game.latest)))


def test_an_edit_that_a_later_one_depends_on_cannot_be_taken_back():
    hosted = host()
    values = {"name": "Kometa", "seat": "G1", "hex": "08:08"}
    added = corrections.edit_piece(
        hosted.turn, Edit(action="add", kind="ship", values=values, reason="help")
    )
    second = Edit(action="add", kind="ship", values=values | {"name": "B", "hex": "08:07"})
    corrections.edit_piece(hosted.turn, replace(second, reason="more help"))
    corrections.edit_piece(hosted.turn, change("s4", hull=5))
    with pytest.raises(Conflict) as refusal:
        corrections.take_back(added)
    assert (refusal.value.code, len(changes.edits_in(hosted.turn))) == ("built_upon", 3)


def test_house_rules_changed_on_an_open_turn_hold_in_that_turn():
    hosted = host()
    limit = Edit(
        action="change", kind=HOUSE_RULES, id=HOUSE_RULES, values={"turn_limit": 1}, reason="short"
    )
    corrections.edit_piece(hosted.turn, limit)
    assert (hosted.turn.status, hosted.view("G1").rules.turn_limit) == ("open", 1)
    hosted.play(POSTS)
    assert hosted.game.status == "over"


def test_the_default_commander_plans_again_for_an_edited_position():
    hosted = host(commanded=["G3"])
    corrections.edit_piece(hosted.turn, change("s3", max_move=0, energy=0))
    assert waiting_for(hosted.turn) == ["G1"]
    locking.lock(hosted.turn)
    assert ship(hosted.preview.state, "Burza").hex == "05:06"


@pytest.mark.parametrize("key", ["army", "gothic", "galaxy"])
def test_a_gm_who_plays_cannot_edit_an_open_turn_while_a_rival_has_sealed_orders(key):
    own = host_demo(key).turn.asked[-1]
    hosted = host_demo(key, played_by_gm=[own])
    rival = hosted.turn.asked[0] if hosted.turn.asked[0] != own else hosted.turn.asked[1]
    hosted.post(rival)
    switch = hosted.game.ruleset.switches[0]
    edit = Edit(
        action="change",
        kind=HOUSE_RULES,
        id=HOUSE_RULES,
        values={switch.key: switch.value},
        reason="fishing",
    )
    with pytest.raises(Conflict) as refusal:
        corrections.edit_piece(hosted.turn, edit)
    assert refusal.value.code == "orders_sealed"
    assert "Edit pieces" not in hosted.browser("gm").get(hosted.url + "review/").text


def test_a_gm_who_plays_may_edit_after_open_declarations_but_not_after_an_early_post():
    hosted = host(played_by_gm=["G1"])
    hosted.post("G3", "forward 1")
    made = corrections.edit_piece(hosted.turn, change("s3", hull=5))
    hosted.post("G2", "forward 1")
    with pytest.raises(Conflict) as refusal:
        corrections.take_back(made)
    assert refusal.value.code == "orders_sealed"


def test_a_gm_cannot_thaw_their_own_orders_by_making_them_illegal():
    hosted = host(played_by_gm=["G3"])
    hosted.resolve(POSTS | {"G3": "forward 2"})
    with pytest.raises(Conflict) as refusal:
        corrections.edit_piece(hosted.turn, change("s3", max_move=1), "before")
    assert (refusal.value.code, hosted.preview.status) == ("own_orders", "ready")
