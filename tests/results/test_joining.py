import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from gm_portal.accounts.models import User
from tests.cast import host


def link(hosted, who):
    return f"/join/{hosted.member(who).token}/"


def test_a_player_whose_move_it_is_lands_on_the_order_form(hosted):
    reply = Client().post(link(hosted, "G3"))
    assert reply.url == reverse("playing:orders", args=[hosted.id, 3])


def test_everyone_else_lands_on_the_game(hosted):
    assert [Client().post(link(hosted, who)).url for who in ("G1", "gm")] == [hosted.url] * 2


def test_a_revoked_link_says_what_to_do_and_opens_nothing(db):
    hosted = host(visibility="private")
    path, browser = link(hosted, "G1"), Client()
    hosted.game.members.update(revoked_at=timezone.now())
    reply = browser.get(path)
    assert reply.status_code == 404
    assert "Ask your GM for a new link" in reply.text
    assert browser.get(hosted.url).status_code == 404


def test_a_gm_who_plays_may_take_their_own_link_but_not_a_rivals(db):
    gm = User.objects.create_user("gm")
    hosted = host(gm=gm, played_by_gm=["G1"])
    browser = Client()
    browser.force_login(gm)
    assert browser.post(link(hosted, "G2")).status_code == 403
    assert browser.post(link(hosted, "G1")).status_code == 302
    assert browser.get(hosted.url).context["access"].seats == ["G1"]


def test_a_browser_switches_between_the_links_that_it_holds_and_no_others(hosted):
    browser = hosted.browser("G1")
    browser.post(link(hosted, "gm"))
    assert hosted.member("G1").token not in browser.get(hosted.url).text
    page = browser.post(f"{hosted.url}as/", {"member": hosted.member("G1").pk}, follow=True)
    assert page.context["access"].viewer.seat == "G1"
    assert browser.post(f"{hosted.url}as/", {"member": hosted.member("G2").pk}).status_code == 404


@pytest.mark.parametrize("who", ["G3", "gm"])
def test_a_messengers_preview_neither_joins_nor_sees_the_seat(db, who):
    hosted = host(visibility="private")
    messenger = Client()
    messenger.head(link(hosted, who))
    pages = [messenger.get(link(hosted, who), follow=True) for _ in range(2)]

    assert hosted.member(who).joined_at is None
    for page in pages:
        assert not page.redirect_chain
        assert not re.search(rf"{hosted.id}|Three captains|\bG3\b|Burza", page.text)
    assert messenger.get(hosted.url).status_code == 404


def test_a_person_gets_in_with_one_press_and_needs_none_the_next_time(hosted):
    browser, path = Client(enforce_csrf_checks=True), link(hosted, "G3")
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    orders = reverse("playing:orders", args=[hosted.id, 3])

    assert browser.post(path).status_code == 403
    assert browser.post(path, {"csrfmiddlewaretoken": token}).url == orders
    assert hosted.member("G3").joined_at
    assert browser.get(path).url == orders
