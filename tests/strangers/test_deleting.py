from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from gm_portal.accounts.models import User
from gm_portal.running.deleting import WAITING_DAYS
from gm_portal.running.tasks import delete_due
from gm_portal.turns.clock import deadlines
from gm_portal.turns.models import Game, Resolution
from tests.cast import POSTS, host
from tests.channels.notices.cast import subscribe
from tests.running.people.steps import call, campaign_with_a_battle, report
from tests.strangers.cast import GAMES, PASSWORD, account, signed_in, standing


@pytest.fixture
def after(monkeypatch):
    """Move the clock on by some days from now, and let the worker delete what is due."""
    now = timezone.now()

    def move(days):
        monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=days, hours=1))
        delete_due()

    return move


def leave(user, password=PASSWORD):
    form = {"action": "delete", "password": password}
    return signed_in(user).post("/accounts/delete/", form, follow=True)


def test_a_game_that_nobody_else_is_in_goes_at_once(ania):
    hosted, browser = host(gm=ania, played_by_gm=["G1"]), signed_in(ania)
    hosted.play(POSTS)
    assert "at once" in browser.get(f"{hosted.url}deletion/").text
    browser.post(f"{hosted.url}deletion/", {"action": "delete"})
    assert not Game.objects.exists()


def test_players_are_warned_and_can_play_until_the_game_goes(with_email, after):
    campaign, battle = campaign_with_a_battle()
    seat = battle.turn.asked[0]
    player = campaign.browser(seat)
    subscribe(campaign, seat, "player@example.org")
    asked = [call(campaign, "gm", "post", "deletion/").json() for _ in range(2)]

    assert asked[0] == asked[1]
    assert not asked[0]["deleted"]
    [letter] = mail.outbox
    assert "asked to delete this game" in letter.body
    for page in (player.get(battle.url), player.get(f"{campaign.url}0/"), Client().get(battle.url)):
        assert "asked to delete this game" in page.text
    after(WAITING_DAYS - 1)
    assert battle.post(seat).submission
    after(WAITING_DAYS)
    assert not Game.objects.exists()


def test_a_deletion_can_be_cancelled_and_leaves_no_banner_in_a_kept_page(after):
    hosted = host()
    player, gm = hosted.browser("G1"), hosted.browser("gm")
    gm.post(f"{hosted.url}deletion/", {"action": "delete"})
    assert "Cancel the deletion" in gm.get(hosted.url).text
    assert gm.get(f"{hosted.url}deletion/").text.count("Cancel the deletion") == 1
    for page in (player.get("/"), gm.get("/"), gm.get(reverse("running:desk"))):
        assert "Due for deletion" in page.text
    Client().get(f"{hosted.url}0/")
    gm.post(f"{hosted.url}deletion/", {"action": "keep"})
    after(WAITING_DAYS)
    for page in (player.get(hosted.url), Client().get(f"{hosted.url}0/")):
        assert page.status_code == 200
        assert "asked to delete" not in page.text


def test_players_who_post_only_in_the_forum_count_as_being_in_the_game():
    hosted = host()
    hosted.post("G3", member=hosted.member("gm"))
    assert not call(hosted, "gm", "post", "deletion/").json()["deleted"]


def test_an_account_that_runs_nobody_elses_game_goes_at_once_with_its_own(ania):
    host(gm=ania)
    Campaign.objects.create(owner=ania)
    anothers = host()
    signed_in(ania).post(f"/join/{anothers.member('G1').token}/")
    link = anothers.member("G1").link
    assert leave(ania, "a wrong guess").status_code == 400
    assert Game.objects.count() == 2

    assert "Your account is deleted" in leave(ania).text
    assert (User.objects.count(), Campaign.objects.count()) == (0, 0)
    assert Game.objects.get().pk == anothers.id
    assert anothers.member("G1").link == link


def test_a_gms_leaving_is_announced_and_can_be_cancelled(ania, with_email, after):
    hosted = host(gm=ania)
    player = hosted.browser("G1")
    subscribe(hosted, "G1")
    assert "Your players have been warned" in leave(ania).text
    [letter] = mail.outbox
    assert "The game stays" in letter.body
    assert "The game stays" in player.get(hosted.url).text
    signed_in(ania).post("/accounts/delete/", {"action": "keep"})
    after(WAITING_DAYS)
    assert User.objects.exists()
    assert "The game stays" not in player.get(hosted.url).text


def test_a_co_gm_takes_over(ania, after):
    hosted, olek = host(gm=ania), account("Olek")
    old, _never_came, heir = hosted.member("gm"), hosted.invite("co_gm"), hosted.invite("co_gm")
    signed_in(olek).post(f"/join/{heir.token}/")
    leave(ania)
    after(WAITING_DAYS)
    assert (hosted.member("gm"), standing(hosted).account) == (heir, olek)
    assert Client().get(f"/join/{old.token}/").status_code == 404
    assert "play.note.people.handed_over" in [line.code for line in hosted.play().events]


@pytest.mark.parametrize("is_waiting_for_approval", [False, True])
def test_with_no_co_gm_the_game_plays_on_by_itself(ania, after, operator, is_waiting_for_approval):
    hosted = host(gm=ania, played_by_gm=["G3"])
    player = hosted.browser("G1")
    deadlines.pause(hosted.game)
    if is_waiting_for_approval:
        hosted.resolve(POSTS)
    leave(ania)
    after(WAITING_DAYS)

    assert not User.objects.filter(pk=ania.pk).exists()
    page = player.get(hosted.url)
    assert "This game has no GM" in page.text
    assert not page.context["access"].is_gm
    number = hosted.turn.number
    assert number == 1 + is_waiting_for_approval
    assert hosted.turn.deadline
    assert deadlines.clock_of(hosted.game).missed == "default"
    for seat in hosted.turn.asked:
        if seat != "G3":
            hosted.post(seat)
    assert hosted.turn.number == number + 1
    assert "G3" in report(hosted.game.latest)

    olek = account("Olek")
    operator.post(f"{GAMES}{standing(hosted).pk}/change/", {"new_gm": "Olek"})
    assert signed_in(olek).get(hosted.url).context["access"].is_owner
    assert hosted.resolve({}).status == "ready"


def test_an_account_waits_while_a_result_of_its_game_is_being_published(ania, after):
    hosted = host(gm=ania, played_by_gm=["G3"])
    hosted.browser("G1")
    ready = Resolution.objects.filter(pk=hosted.resolve(POSTS).pk)
    leave(ania)
    ready.update(status="approved")
    after(WAITING_DAYS)
    assert hosted.member("gm").user == ania
    ready.update(status="ready")
    after(WAITING_DAYS)
    assert not User.objects.exists()


def test_the_only_operator_must_make_another_before_leaving(ania, after):
    ania.make_operator()
    assert "Make another operator first" in leave(ania).text
    User.objects.update(delete_at=timezone.now())
    after(1)
    assert User.objects.update(delete_at=None) == 1
    account("Olek").make_operator()
    assert "Your account is deleted" in leave(ania).text


def test_a_deleted_games_links_say_that_it_may_be_gone():
    hosted = host()
    link = f"/join/{hosted.member('G1').token}/"
    Game.objects.all().delete()
    for path in (link, hosted.url):
        assert "been deleted" in Client().get(path).text
