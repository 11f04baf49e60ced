"""Trying turns on a copy of the position."""

import pytest

from gm_portal.playing.sandbox import Sandbox
from gm_portal.turns.models import Draft, Game, Resolution, Submission
from gm_portal.turns.storing import as_json
from proofs.controls import controls_in
from rules.events import Viewer
from rules.hexfleet.orders import Forward
from rules.registry import RULESETS
from tests.cast import POSTS, host, host_demo
from tests.playing.filling import press, text_of

pytestmark = pytest.mark.django_db

ATTACK = {"source": "text", "text": POSTS["G1"]}


def enter(game, seat="G1"):
    client = game.browser(seat)
    return client, client.get(f"{game.url}sandbox/{game.seat(seat).number}/")


def stored():
    rows = (Game, Resolution, Submission, Draft)
    return [list(model.objects.values()) for model in rows]


@pytest.mark.parametrize("key", RULESETS)
def test_every_game_plays_on_in_the_sandbox_and_stores_nothing(key):
    game = host_demo(key, seed="sandbox")
    seat = game.turn.asked[0]
    client, page = enter(game, seat)
    before = stored()
    for _ in range(2):
        box = Sandbox.unsealed(game.game, seat, controls_in(page.text)["position"][0])
        view = box.ruleset.view(box.state, Viewer(seat), box.shown_before(box.rivals({}).orders))
        orders = as_json(box.ruleset.command(view)) if seat in box.asked else ""
        trial = press(client, page, {"source": "map", "orders": orders}, action="submit")
        assert "Roll again" in trial.text
        page = press(client, trial, action="play_on")
        assert page.context["position"] != trial.context["position"]
    assert stored() == before


def test_rolling_again_keeps_the_orders_and_throws_other_dice():
    client, page = enter(host())
    trial = press(client, page, ATTACK, action="submit")
    reports = {trial.context["report"]}
    for _ in range(3):
        trial = press(client, trial, action="submit")
        reports.add(trial.context["report"])
    assert len(reports) > 1
    assert text_of(press(client, trial, action="check")) == POSTS["G1"]


def test_rivals_do_what_was_typed_or_declared_and_never_what_they_sent_in_private():
    game = host()
    box = Sandbox.of(game.game, "G1")
    own = box.ruleset.command(game.view("G1"))
    game.post("G2", "turn to port, forward 3")
    assert Sandbox.of(game.game, "G1") == box

    game.post("G3", "forward 1")
    orders = Sandbox.of(game.game, "G1").rivals({"G2": "forward 2"}, own).orders
    assert orders["G3"].ships[0].steps == (Forward(1),)
    assert orders["G2"].ships[0].steps == (Forward(2),)


def test_a_rivals_faulty_post_is_pointed_out_and_kept():
    client, page = enter(host())
    page = press(client, page, {**ATTACK, "rival-2": "fly to 40:40"}, action="submit")
    assert page.status_code == 400
    assert "no hex 40:40" in page.text
    assert controls_in(page.text)["rival-2"] == ["fly to 40:40"]


def test_an_altered_or_borrowed_sandbox_starts_afresh_with_the_text_kept():
    game = host()
    client, page = enter(game)
    borrowed = enter(game, "G2")[1].context["position"]
    for position in (page.context["position"] + "x", borrowed):
        afresh = press(client, page, {**ATTACK, "position": position}, action="submit")
        assert "starts afresh" in afresh.text
        assert text_of(afresh) == POSTS["G1"]


def test_tried_orders_become_the_real_draft_only_when_asked():
    game = host()
    client, page = enter(game)
    trial = press(client, page, ATTACK, action="submit")
    assert not Draft.objects.exists()
    client.post(f"{game.url}orders/1/", controls_in(trial.text) | {"action": "leave"})
    assert Draft.objects.get().text == POSTS["G1"]
    assert not Submission.objects.exists()
    assert "real draft" not in press(client, trial, action="play_on").text
