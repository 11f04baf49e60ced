"""The table's API routes."""

import pytest

from gm_portal.turns.models import Game, Submission
from tests.cast import POSTS, host

pytestmark = pytest.mark.django_db


def call(client, path, method="post", **body):
    return getattr(client, method)(f"/api/v1/{path}", body, content_type="application/json")


def test_a_draft_is_saved_only_over_the_one_that_was_seen():
    game = host()
    bot, path = game.bot("G1"), f"games/{game.id}/turns/1/drafts/G1/"
    stamp = call(bot, path, "get").json()["stamp"]
    assert call(bot, path, "put", text="one", stamp=stamp).status_code == 200
    assert call(bot, path, "put", text="two", stamp=stamp).json()["code"] == "draft_changed"
    assert call(bot, path, "get").json()["text"] == "one"
    assert call(game.bot("G2"), path, "get").status_code == 403


@pytest.mark.parametrize("route", ["turns/1/odds/G1/", "sandbox/G1/"])
def test_odds_and_trials_are_for_the_seat_with_legal_orders_while_the_gm_allows(route):
    game = host()
    bot, path = game.bot("G1"), f"games/{game.id}/{route}"
    assert "Excelsior" in call(bot, path, text=POSTS["G1"]).text
    assert call(bot, path, text="fly to 40:40").status_code == 400
    assert call(bot, path).status_code == 400
    assert call(game.bot("G2"), path, text=POSTS["G1"]).status_code == 403
    assert not Submission.objects.exists()
    Game.objects.update(shows_odds=False)
    assert call(bot, path, text=POSTS["G1"]).status_code == 403


def test_a_trial_plays_on_from_the_position_that_it_gave():
    game = host()
    bot, path = game.bot("G1"), f"games/{game.id}/sandbox/G1/"
    post = {"text": "forward 1", "rivals": {"G2": "hold", "Zbyszek": "hold"}}
    position = call(bot, path, **post).json()["position"]
    second = call(bot, path, position=position, **post).json()
    assert second["result"]["state"]["ships"]["Orzeł"]["hex"] == "03:03"
    assert call(bot, path, position="x", **post).status_code == 400


def test_a_bot_starts_a_practice_game_with_no_token(client):
    reply = call(client, "practice/", ruleset="hexfleet", seat="Kasia").json()
    assert Game.objects.get(pk=reply["game"]).members.get(token=reply["token"]).seat.name == "Kasia"
    assert "Marek" in call(client, "practice/", ruleset="hexfleet", seat="Nobody").text
