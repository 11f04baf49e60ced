import pytest

from rules.events import rolls_in
from tests.cast import POSTS, host
from tests.running.pages import form_with

pytestmark = pytest.mark.django_db


def confirm(hosted, page, **typed):
    form = form_with("reason", page) | {"reason": "Wrong range"} | typed
    return hosted.browser("gm").post(page.wsgi_request.path, form)


def test_a_rollback_lists_what_it_withdraws_and_replays_the_same_dice():
    hosted = host()
    first = hosted.play(POSTS)
    hosted.play()
    gm = hosted.browser("gm")
    assert f"{hosted.url}1/rollback/" in gm.get(f"{hosted.url}rollback/").text
    page = gm.get(f"{hosted.url}1/rollback/")
    assert [turn.number for turn, _made in page.context["losses"].turns] == [1, 2, 3]
    confirm(hosted, page)
    assert rolls_in(hosted.preview.events) == rolls_in(first.events)
    assert "withdrawn" in hosted.browser().get(f"{hosted.url}2/").text
    assert "seats" not in gm.get(f"{hosted.url}review/").context["reopen"].fields


def test_a_rollback_for_new_orders_opens_the_turn_with_a_new_secret():
    hosted = host()
    first = hosted.play(POSTS)
    confirm(hosted, hosted.browser("gm").get(f"{hosted.url}1/rollback/"), orders="new")
    assert hosted.turn.status == "open"
    assert hosted.turn.secret != first.turn.secret


def test_a_turn_published_since_the_question_is_not_withdrawn_unasked():
    hosted = host()
    hosted.play(POSTS)
    page = hosted.browser("gm").get(f"{hosted.url}1/rollback/")
    second = hosted.play()
    again = confirm(hosted, page)
    assert (again.status_code, hosted.game.head_id) == (409, second.pk)
    assert confirm(hosted, again).status_code == 302


def test_rolling_back_a_campaign_names_the_battles_that_it_voids(campaign):
    [battle] = campaign.battles
    page = campaign.browser("gm").get(f"{campaign.url}1/rollback/")
    assert battle.url in page.text
    confirm(campaign, page, orders="new")
    assert "voided this battle" in campaign.browser("gm").get(f"{battle.url}review/").text


def test_the_gm_ends_a_game_after_a_question():
    hosted = host()
    gm = hosted.browser("gm")
    assert gm.get(f"{hosted.url}end/").status_code == 200
    assert hosted.game.status == "running"
    gm.post(f"{hosted.url}end/")
    assert "This game is over." in gm.get(f"{hosted.url}review/").text
