from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rules.registry import RULESETS
from tests.cast import POSTS, host


def join(browser, hosted, who):
    browser.post(f"/join/{hosted.member(who).token}/")


def test_a_stranger_sees_public_games_only(db, client):
    games = {kind: host(visibility=kind) for kind in ("public", "unlisted", "private")}
    page = client.get("/").text
    assert [kind for kind, hosted in games.items() if hosted.id in page] == ["public"]
    assert "/join/" not in page


@pytest.mark.parametrize("key", RULESETS)
def test_each_game_has_a_real_map_for_the_landing_page(client, key):
    reply = client.get(f"/rules/{key}/sample.svg?theme=dark&lang=pl")
    assert reply["Content-Type"] == "image/svg+xml"
    assert "<text" in reply.text


def test_moves_come_first_with_the_soonest_deadline_on_top(db, client):
    undated, later, sooner, not_mine = (host() for _ in range(4))
    for hosted, hours in ((later, 9), (sooner, 2)):
        hosted.game.turns.update(deadline=timezone.now() + timedelta(hours=hours))
    for hosted in (undated, later, sooner):
        join(client, hosted, "G3")
    join(client, not_mine, "G1")
    page = client.get("/").context
    assert [move.turn.game_id for move in page["moves"]] == [sooner.id, later.id, undated.id]
    assert [(each.game.pk, each.waiting) for each in page["holdings"]] == [(not_mine.id, ["G3"])]


def test_a_ready_result_is_the_gms_move(hosted):
    gm = hosted.browser("gm")
    assert gm.get("/").context["moves"] == []
    hosted.resolve(POSTS)
    assert "Review the turn" in gm.get("/").text
    assert hosted.browser("G1").get("/").context["moves"] == []


def test_the_home_page_makes_as_many_queries_for_nine_games_as_for_three(db, client):
    counts = []
    for more in (1, 2):
        for who in ("G1", "G3", "gm") * more:
            join(client, host(visibility="public"), who)
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_public_game_in_which_it_is_your_move_is_listed_once(db, client):
    join(client, host(visibility="public"), "G3")
    assert client.get("/").text.count("Three captains") == 1
