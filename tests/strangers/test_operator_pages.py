import html
import re
from datetime import timedelta
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from gm_portal.accounts.invitations import issue
from gm_portal.accounts.models import Invitation, User
from gm_portal.channels.posting import sending
from gm_portal.turns import locking, submissions
from gm_portal.turns.clock import deadlines, enforcing
from gm_portal.turns.models import Game, Member, Resolution, Turn
from gm_portal.turns.tasks import resolve
from tests.cast import POSTS, host
from tests.channels.notices.cast import subscribe
from tests.running.people.steps import campaign_with_a_battle
from tests.secrecy.routes import addresses, game_patterns, with_token
from tests.strangers.cast import ACCOUNTS, GAMES, PASSWORD, act, signed_in, standing


def walk(browser):
    """Every page that a link under /operator/ leads to, once for each path and set of filters."""
    pages, waiting = {}, ["/operator/"]
    while waiting:
        url = waiting.pop()
        parts = urlsplit(url)
        shape = parts.path, re.sub(r"[\d.-]", "", parts.query)
        if shape in pages or "_changelist_filters" in url:
            continue
        pages[shape] = page = browser.get(url, follow=True)
        assert page.status_code == 200, url
        links = (urljoin(url, html.unescape(x)) for x in re.findall(r'href="([^"#]+)"', page.text))
        waiting += [link for link in links if link.startswith("/operator/")]
    return pages


def test_the_pages_show_no_secret_and_obey_the_content_policy(operator, ania, with_email):
    games = [host(gm=ania, visibility=kind) for kind in ("private", "unlisted")]
    hosted = games[0]
    submissions.save_draft(games[1].turn, games[1].seat("G1"), "a secret plan")
    failed = hosted.resolve(POSTS)
    Resolution.objects.filter(pk=failed.pk).update(status="failed", problems_json='["Orzeł"]')
    target = hosted.game.posting_targets.create(
        forum="discord", base_url="https://forum.example.org/hook-77", sealed_key="sealed-key"
    )
    target.posts.create(status="failed", reason="fault", detail="its-words", parts=["its-text"])
    destination = subscribe(hosted, "G1", "hidden@example.org")
    destination.notices.update(status="failed", reason="fault")
    invitation = issue(Invitation(note="Olek"))
    secrets = [
        *(text for text in POSTS.values()),
        *("a secret plan", "Orzeł", "hook-77", "sealed-key", "its-words", "its-text", "hidden@"),
        *(destination.token, destination.sealed_address, invitation.split("/")[-2]),
        *Member.objects.values_list("token", flat=True),
        *Turn.objects.values_list("secret", flat=True),
        *(value for row in Game.objects.values_list("pk", "share_key") for value in row),
        *(password[-20:] for password in User.objects.values_list("password", flat=True)),
    ]

    pages = walk(operator)
    for path in (f"{GAMES}{standing(hosted).pk}/delete/", f"{ACCOUNTS}{ania.pk}/delete/"):
        assert (path, "") in pages
    pages["games"], pages["accounts"] = (
        act(operator, "delete_selected", x) for x in (hosted, ania)
    )
    for place, page in pages.items():
        assert [secret for secret in secrets if secret in page.text] == [], place
        assert not re.search(r" style=|<style|<script(?![^>]* src=)| on\w+=\"", page.text), place
        assert "default-src 'self'" in page["Content-Security-Policy"]
    first = pages["/operator/", ""].text
    for words in (f"reproduce {failed.pk}", "Posting to a forum", "Sending a notice", "Database"):
        assert words in first


def test_no_side_door_of_the_admin_leads_to_a_secret(operator):
    hosted = host()
    kind = ContentType.objects.get_for_model(Turn).pk
    assert operator.get(f"/operator/r/{kind}/{hosted.turn.pk}/").status_code == 404
    for query in (f"{GAMES}?game__id__startswith=a", f"{ACCOUNTS}?password__startswith=m"):
        assert operator.get(query).status_code == 400


def test_only_an_operator_gets_in_and_only_by_the_portals_own_sign_in(operator, ania):
    for path in ("/operator/", ACCOUNTS, GAMES, "/operator/accounts/invitation/add/"):
        assert signed_in(ania).get(path, follow=True).status_code == 403
        assert Client().get(path, follow=True).request["PATH_INFO"] == "/accounts/login/"
    page = Client().post(
        "/operator/login/", {"username": "operator", "password": PASSWORD}, follow=True
    )
    assert page.request["PATH_INFO"] == "/accounts/login/"
    assert not page.context["user"].is_authenticated


@pytest.mark.parametrize("value", ["a\x00b", "-1", "9" * 30, "/g/\x00/", "/g/"])
def test_bad_values_bring_no_server_error(operator, ania, value):
    form = dict.fromkeys(("note", "most_games", "most_megabytes", "new_gm"), value)
    for path in (ACCOUNTS, GAMES):
        for name in ("q", "kind", "account__username", "o", "p"):
            assert operator.get(path, {name: value}).status_code < 500
    for path in (
        f"{ACCOUNTS}{ania.pk}/change/",
        f"{GAMES}{standing(host()).pk}/change/",
        "/operator/accounts/invitation/add/",
    ):
        assert operator.post(path, form).status_code < 500


def test_a_game_is_found_by_the_address_in_a_complaint(operator):
    campaign, battle = campaign_with_a_battle()
    host()
    page = operator.get(GAMES, {"q": f"https://games.example.org{battle.url}1/"})
    assert list(page.context["cl"].result_list) == [standing(campaign)]


def test_the_operator_chooses_what_the_landing_page_lists(operator, public, settings, ania):
    shown, unlisted = host(gm=ania, visibility="public"), host()

    def listed():
        return [game.pk for game in Client().get("/").context["public_games"]]

    assert listed() == [shown.id]
    settings.SIGNUP = "open"
    assert listed() == []
    for hosted in (shown, unlisted):
        act(operator, "list_games", hosted)
    assert listed() == [shown.id]
    for row in (shown, ania):
        act(operator, "suspend", row)
        assert listed() == []
        act(operator, "restore", row)
    settings.SIGNUP = ""
    assert listed() == [shown.id]
    act(operator, "unlist", shown)
    assert listed() == []


def test_no_route_of_a_suspended_campaign_or_its_battle_answers(operator):
    campaign, battle = campaign_with_a_battle()
    gm, seat = with_token(campaign, campaign.member("gm")), battle.turn.asked[0]
    assert Client().get(f"{battle.url}0/").status_code == 200
    act(operator, "suspend", campaign)

    for hosted in (campaign, battle):
        for url in addresses(game_patterns(), hosted, [0], seat):
            replies = [gm.generic(method, url) for method in ("GET", "POST", "PUT", "DELETE")]
            assert {reply.status_code for reply in replies} in ({403}, {403, 405}), url
        assert "suspended" in Client().get(f"{hosted.url}0/").text
        assert Client().get(f"/oembed/?url=http://testserver{hosted.url}").status_code == 404
    assert gm.get(f"/api/v1/games/{campaign.id}/").json()["code"] == "suspended"
    assert "suspended" in Client().post(f"/join/{campaign.member(seat).token}/").text
    assert campaign.member(seat).joined_at is None

    act(operator, "restore", campaign)
    assert gm.get(battle.url).status_code == 200


def test_a_suspension_stops_the_clock_the_worker_and_the_posts(operator, monkeypatch):
    hosted, locked, paused = host(), host(), host()
    deadlines.configure(hosted.game, missed="default")
    deadlines.pause(paused.game)
    target = hosted.game.posting_targets.create(forum="discord")
    target.posts.create()
    left = hosted.turn.deadline - timezone.now()
    for each in (hosted, locked, paused):
        act(operator, "suspend", each)
    locking.lock(locked.turn)
    later = timezone.now() + timedelta(days=3)
    monkeypatch.setattr(timezone, "now", lambda: later)
    sending.work_off(target.pk)
    assert (enforcing.turns_due(), locked.preview.status) == ([], "queued")
    assert target.posts.get().status == "waiting"

    for each in (hosted, locked, paused):
        act(operator, "restore", each)
    resolve(locked.preview.pk)
    sending.work_off(target.pk)
    # It has no key, so the attempt ends before the network.
    assert (target.posts.get().status, locked.preview.status) == ("failed", "ready")
    assert abs(hosted.turn.deadline - later - left) < timedelta(minutes=10)
    assert paused.turn.deadline is None


def test_a_suspended_account_loses_its_session_links_and_tokens_but_stops_nobody(operator, ania):
    hosted, browser = host(gm=ania, visibility="private"), signed_in(ania)
    browser.post(f"/join/{hosted.member('gm').token}/")

    def statuses():
        replies = (
            browser.get(hosted.url),
            hosted.bot("gm").get(f"/api/v1/games/{hosted.id}/"),
            Client().get(f"/join/{hosted.member('gm').token}/"),
            browser.get("/new/"),
        )
        return [reply.status_code for reply in replies]

    act(operator, "suspend", ania)
    assert statuses() == [404, 401, 404, 302]
    page = Client().post("/accounts/login/", {"login": "Ania", "password": PASSWORD}, follow=True)
    assert not page.context["user"].is_authenticated
    assert "operator has suspended this account" in page.text
    player = hosted.browser("G1")
    assert player.get(hosted.url).status_code == 200
    act(operator, "restore", ania)
    assert statuses() == [200] * 4
    act(operator, "suspend_with_games", ania)
    assert player.get(hosted.url).status_code == 403


def test_the_operator_cannot_shut_themselves_out(operator):
    own = User.objects.get()
    act(operator, "suspend", own)
    act(operator, "delete_selected", own, post="yes")
    assert User.objects.get().is_active


def test_deleting_a_game_or_an_account_is_at_once_and_spares_other_peoples_games(operator, ania):
    spam, alone, shared, (campaign, _) = (
        host(),
        host(gm=ania),
        host(gm=ania),
        campaign_with_a_battle(),
    )
    shared.browser("G1")
    token = spam.member("G2").token
    signed_in(ania).post(f"/join/{token}/")
    act(operator, "delete_selected", ania, post="yes")
    assert Client().get(f"/join/{token}/").status_code == 404
    assert not Game.objects.filter(pk=alone.id).exists()

    act(operator, "delete_selected", spam, post="yes")
    operator.post(f"{GAMES}{standing(campaign).pk}/delete/", {"post": "yes"})
    assert list(Game.objects.values_list("pk", flat=True)) == [shared.id]
    assert not User.objects.filter(username="Ania").exists()
    # A backup leaves out the content types that these rows would point at.
    assert not LogEntry.objects.exists()


def test_work_that_is_being_retried_shows_as_failed(operator, with_email):
    hosted = host()
    posts = hosted.game.posting_targets.create(forum="discord").posts
    posts.create()
    notices = subscribe(hosted, "G1", "hidden@example.org").notices
    assert "Nothing has failed" in operator.get("/operator/").text
    for rows in (posts, notices):
        rows.update(status="waiting", reason="unreachable")
    assert operator.get("/operator/").text.count("reached. It will be tried again.") == 2


def test_a_suspended_game_is_marked_and_waits_for_nobody(operator, ania):
    hosted = host(gm=ania)
    player = hosted.browser("G1")
    hosted.resolve(POSTS)
    act(operator, "suspend", hosted)
    gm = signed_in(ania)
    for page in (gm.get("/"), gm.get(reverse("running:desk")), player.get("/")):
        assert "Suspended by the operator" in page.text
        assert "Review the turn" not in page.text


def test_the_forms_explain_themselves_and_have_at_most_one_save_button(operator, ania):
    hosted = host()
    game = f"{GAMES}{standing(hosted).pk}/"
    form = operator.get(f"{ACCOUNTS}{ania.pk}/change/").text
    assert "Leave it blank for the default, 250." in form
    assert form.count('value="Save') == 1
    assert 'value="Save' not in operator.get(f"{game}change/").text
    for page in (operator.get(f"{game}delete/"), act(operator, "delete_selected", hosted)):
        assert re.search("People may still be playing.*gm-portal export", page.text)
        assert hosted.game.title in page.text
    assert f'name="_selected_action" value="{standing(hosted).pk}"' in page.text
    russian = operator.get(ACCOUNTS, headers={"Accept-Language": "ru"}).text
    assert '"delete_selected">Удалить<' in russian
    assert "<h3>Активный</h3>" in russian


def test_a_refused_page_logs_no_traceback(caplog):
    hosted = host()
    assert hosted.browser("G1").get(f"{hosted.url}deletion/").status_code == 403
    assert "Forbidden" in caplog.text
    assert "Traceback" not in caplog.text
