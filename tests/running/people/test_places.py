"""Inviting, revoking, replacing, leaving and handing over."""

import pytest
from django.test import Client

from gm_portal.accounts.models import User
from gm_portal.turns.access import member_with
from gm_portal.turns.people import places
from tests.cast import host, host_demo
from tests.running.people.steps import act_on, call, campaign_with_a_battle, report, write

pytestmark = pytest.mark.django_db


def test_the_gm_finds_each_seats_link_and_whether_it_was_used():
    hosted = host()
    hosted.browser("G1")
    page = hosted.browser("gm").get(f"{hosted.url}people/")
    assert all(hosted.member(seat).link in page.text for seat in ("G1", "G2", "G3"))
    assert (page.text.count(">Joined<"), page.text.count(">Not joined yet<")) == (1, 2)
    assert "no-store" in page["Cache-Control"]


def test_a_gm_who_tries_a_players_link_does_not_count_as_that_player():
    hosted = host()
    hosted.browser("gm").post(f"/join/{hosted.member('G1').token}/")
    assert hosted.member("G1").joined_at is None


def test_an_invitation_is_in_the_games_language():
    hosted = host()
    call(hosted, "gm", "patch", "settings/", language="pl")
    invited = call(hosted, "gm", "post", "members/", role="player", seat="Marek").json()
    assert invited["invitation"].startswith("Zapraszamy do gry „Three captains” jako G1.")
    assert invited["link"] in invited["invitation"].splitlines()


@pytest.mark.parametrize(
    ("place", "role", "seat"),
    [("2", "player", "G2"), ("spectator", "spectator", None), ("co_gm", "co_gm", None)],
)
def test_an_invitation_leads_to_its_link(place, role, seat):
    hosted = host()
    fields = {"place": place, "nickname": " <b>Ola</b> "}
    page = hosted.browser("gm").post(f"{hosted.url}people/new/", fields, follow=True)
    new = hosted.game.members.last()
    assert (new.role, new.seat and new.seat.name, new.nickname) == (role, seat, "<b>Ola</b>")
    assert new.link in page.text
    assert "<b>Ola" not in page.text


@pytest.mark.parametrize(
    "body", [{"role": "gm"}, {"role": "player"}, {"role": "spectator", "seat": "G1"}]
)
def test_only_players_have_seats_and_nobody_is_invited_as_the_gm(body):
    assert call(host(), "gm", "post", "members/", **body).status_code == 400


def test_a_game_holds_only_so_many_links(monkeypatch):
    monkeypatch.setattr(places, "MAX_MEMBERS", 4)
    assert call(host(), "gm", "post", "members/", role="spectator").json()["code"] == "full"


@pytest.mark.parametrize("action", ["revoke", "relink"])
def test_an_old_link_stops_working_in_browsers_accounts_and_the_api(action):
    hosted = host_demo("army")
    seat = hosted.turn.asked[0]
    old, browser = hosted.member(seat), Client()
    browser.force_login(User.objects.create_user("ola"))
    browser.post(f"/join/{old.token}/")
    write(hosted, seat)
    act_on(hosted, old, action)
    assert browser.get(f"{hosted.url}orders/{old.seat.number}/").status_code == 403
    assert call(hosted, old, "get", "me/").status_code == 401
    assert seat in hosted.turn.standing()
    assert (hosted.member(seat) is not None) == (action == "relink")


def test_replacing_a_player_asks_about_the_orders():
    hosted = host()
    old = hosted.member("G1")
    assert act_on(hosted, old, "replace").status_code == 400
    assert call(hosted, "gm", "post", f"members/{old.pk}/replace/", nickname="x").status_code == 400
    assert hosted.member("G1") == old


@pytest.mark.parametrize("orders", ["keep", "drop"])
def test_the_answer_holds_in_the_campaign_and_its_battles(orders):
    hosted, battle = campaign_with_a_battle()
    write(battle, "Гвардия")
    old = hosted.member("Гвардия")
    page = act_on(hosted, old, "replace", **{"new-orders": orders, "new-nickname": "Оля"})
    assert member_with(old.token) is None
    assert hosted.member("Гвардия").nickname == "Оля"
    assert hosted.member("Гвардия").link in page.text
    kept = ("Гвардия" in battle.turn.standing(), battle.turn.drafts.exists())
    assert kept == (orders == "keep",) * 2


def test_a_declaration_that_was_shown_outlasts_its_player():
    hosted = host()
    hosted.post("G3", "forward 1")
    path = f"members/{hosted.member('G3').pk}/replace/"
    assert call(hosted, "gm", "post", path, keep_orders=False).status_code == 201
    assert "G3" in hosted.turn.standing()


def test_a_co_gm_cannot_touch_or_read_the_gm_or_another_co_gm():
    hosted = host()
    deputy, other = hosted.invite("co_gm"), hosted.invite("co_gm")
    for above in (hosted.member("gm"), other):
        path = f"members/{above.pk}/"
        assert call(hosted, deputy, "delete", path).status_code == 403
        assert call(hosted, deputy, "post", path + "link/").status_code == 403
        assert call(hosted, deputy, "patch", path, nickname="x").status_code == 403
        assert act_on(hosted, above, "relink", deputy).status_code == 403
        assert above.token not in call(hosted, deputy, "get", "members/").text
        assert above.token not in hosted.browser(deputy).get(f"{hosted.url}people/").text
    assert call(hosted, deputy, "post", "members/", role="co_gm").status_code == 403
    assert call(hosted, deputy, "post", "members/", role="spectator").status_code == 201


def test_a_member_of_another_game_is_out_of_reach():
    stranger = host().member("G1")
    assert call(host(), "gm", "delete", f"members/{stranger.pk}/").status_code == 404


@pytest.mark.parametrize("afterwards", ["stay", "leave"])
def test_a_game_is_handed_to_a_co_gm_after_a_confirmation(afterwards):
    hosted = host()
    old, heir = hosted.member("gm"), hosted.invite("co_gm")
    hosted.browser(heir)
    browser, url = hosted.browser(old), f"{hosted.url}people/handover/"
    fields = {"heir": heir.pk, "afterwards": afterwards}
    assert browser.post(url, fields).status_code == 400
    assert browser.post(url, {**fields, "confirm": "on"}).status_code == 302
    assert list(hosted.game.members.filter(role="gm")) == [heir]
    still = member_with(old.token)
    assert (still and still.role) == ("co_gm" if afterwards == "stay" else None)
    assert "handed over to a new GM" in report(hosted.play())


def test_a_game_never_ends_up_without_a_gm():
    hosted = host()
    owner = hosted.member("gm")
    assert call(hosted, "gm", "delete", "me/").json()["code"] == "last_gm"
    assert call(hosted, "gm", "delete", f"members/{owner.pk}/").json()["code"] == "last_gm"
    hosted.browser("G1")
    for heir in (hosted.invite("co_gm"), hosted.member("G1"), owner):
        reply = call(hosted, "gm", "post", "handover/", member=heir.pk, stay=False)
        assert reply.json()["code"] == "no_heir"
    assert hosted.member("gm") == owner


def own(hosted, browser, member, action, **fields):
    fields |= {"action": action, "member": member.pk}
    return browser.post(f"{hosted.url}me/", fields, follow=True)


def test_a_spectator_sees_their_own_link_and_may_leave():
    hosted = host(visibility="private")
    spectator = hosted.invite("spectator")
    browser = hosted.browser(spectator)
    assert spectator.link in browser.get(f"{hosted.url}me/").text
    assert "You have left the game." in own(hosted, browser, spectator, "leave").text
    assert browser.get(hosted.url).status_code == 404


def test_a_place_kept_in_an_account_needs_no_link():
    hosted, user = host(), User.objects.create_user("ola")
    browser, elsewhere = hosted.browser("G1"), Client()
    browser.force_login(user)
    own(hosted, browser, hosted.member("G1"), "keep")
    elsewhere.force_login(user)
    assert elsewhere.get(f"{hosted.url}orders/1/").status_code == 200


def test_changing_ones_link_shuts_out_every_other_browser_and_account():
    hosted = host()
    thief, browser = Client(), hosted.browser("G1")
    thief.force_login(User.objects.create_user("thief"))
    thief.post(f"/join/{hosted.member('G1').token}/")
    page = own(hosted, browser, hosted.member("G1"), "renew")
    assert hosted.member("G1").link in page.text
    assert thief.get(f"{hosted.url}me/").status_code == 403


def test_a_form_for_one_place_does_nothing_after_a_switch_to_another():
    hosted = host()
    first, browser = hosted.member("G1"), hosted.browser("G1")
    browser.post(f"/join/{hosted.member('G2').token}/")
    own(hosted, browser, first, "leave")
    assert not hosted.game.members.exclude(revoked_at=None).exists()


def test_a_nickname_is_set_by_its_owner_or_by_the_gm():
    hosted = host()
    own(hosted, hosted.browser("G1"), hosted.member("G1"), "rename", nickname="Orlik")
    act_on(hosted, hosted.member("G2"), "rename", nickname="Katia")
    call(hosted, "G3", "patch", "me/", nickname="Burzowy")
    members = call(hosted, "gm", "get", "members/").json()["members"]
    assert [each["nickname"] for each in members] == ["", "Orlik", "Katia", "Burzowy"]
