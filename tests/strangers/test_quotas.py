from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils import timezone

from campaigns.models import Campaign
from gm_portal.accounts.models import User
from gm_portal.playing import practice
from gm_portal.turns import locking, publishing, tasks
from gm_portal.turns.models import Game, Turn
from gm_portal.turns.quotas import usage, weighing
from gm_portal.turns.quotas.models import Standing
from gm_portal.turns.quotas.sizes import tables_under
from gm_portal.turns.quotas.tasks import weigh
from tactical.models import PendingImport
from tests.cast import POSTS, THREE_CAPTAINS, Hosted, host, host_demo
from tests.running.people.steps import call, campaign_with_a_battle
from tests.strangers.cast import ACCOUNTS, account, signed_in, standing

OPTIONS = {"title": "Mine", "language": "en", "visibility": "unlisted", "action": "start"}


def start(browser):
    return browser.post("/new/file/", {**OPTIONS, "text": THREE_CAPTAINS})


def start_practice(address="192.0.2.1"):
    client = Client(REMOTE_ADDR=address)
    return client.post("/api/v1/practice/", {"ruleset": "hexfleet"}, "application/json")


def draft(hosted, text, seat="G3"):
    path = f"turns/{hosted.turn.number}/drafts/{seat}/"
    stamp = call(hosted, seat, "get", path).json()["stamp"]
    return call(hosted, seat, "put", path, text=text, stamp=stamp)


def raw_rows(model):
    with connection.cursor() as cursor:
        cursor.execute(*model.objects.values_list().query.sql_with_params())
        return cursor.fetchall()


def test_a_games_size_is_what_its_rows_hold_in_every_table():
    campaign, battle = campaign_with_a_battle()
    other = host()
    weigh()
    before = standing(campaign).size, standing(other).size
    stored = sum(
        len(value.encode() if isinstance(value, str) else value)
        for model in apps.get_models()
        if model._meta.app_label in ("turns", "campaigns", "clock")
        for row in raw_rows(model)
        for value in row
        if isinstance(value, str | bytes | memoryview)
    )
    assert stored < sum(before) < 1.5 * stored

    battle.turn.drafts.create(seat=battle.game.seats.first(), text="Я" * 50_000)
    campaign.game.posting_targets.create().posts.create(parts=["x" * 30_000])
    weighing.weigh(Standing.objects.all())
    assert 130_000 < standing(campaign).size - before[0] < 131_000
    assert standing(other).size == before[1]


def test_every_table_that_points_into_a_game_or_at_an_account_is_weighed():
    weighed = {*tables_under(Game), *tables_under(User)}
    pointing = {
        model
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.related_model in weighed
    }
    assert pointing <= weighed


def test_pictures_count_but_readers_cannot_fill_a_gms_quota_with_them(ania, monkeypatch):
    hosted, anothers = host(gm=ania), host()
    for each in (hosted, anothers):
        each.game.latest.pictures.create(variant="big", size=10**6, content=b"x" * 10**6)
    weigh()
    assert standing(hosted).size > 10**6

    monkeypatch.setattr(usage, "ACCOUNT_BYTES", 10**6)
    Standing.objects.update(has_changed=True)
    weigh()
    assert draft(hosted, "hold").status_code == 200
    assert not hosted.game.latest.pictures.exists()
    assert anothers.game.latest.pictures.exists()


def test_a_game_past_the_count_is_refused_with_its_text_kept(ania, operator):
    operator.post(f"{ACCOUNTS}{ania.pk}/change/", {"most_games": 1})
    browser = signed_in(ania)
    assert start(browser).status_code == 302
    page = start(browser)
    assert "quota of games: 1" in page.text
    assert page.context["text"] == THREE_CAPTAINS
    assert "quota of games" in browser.post("/new/scenario/hexfleet/demo/", OPTIONS).text
    reply = browser.post("/api/v1/games/", {"scenario": "army/demo"}, "application/json")
    assert (reply.status_code, reply.json()["code"]) == (409, "quota")

    assert start(signed_in(account("Olek"))).status_code == 302
    browser.post(f"/g/{ania.standings.get().game_id}/deletion/", {"action": "delete"})
    assert start(browser).status_code == 302


def test_a_small_file_is_weighed_by_what_it_stores_and_leaves_nothing(ania, monkeypatch):
    monkeypatch.setattr(usage, "ACCOUNT_BYTES", 30_000)
    text = THREE_CAPTAINS + "turns: [" + "{}, " * 12 + "]"
    page = signed_in(ania).post("/new/file/", {**OPTIONS, "text": text})
    assert "does not fit" in page.text
    assert not Game.objects.exists()
    assert start(signed_in(ania)).status_code == 302


def test_the_library_and_galaxies_count_and_can_be_cleared_when_full(ania, monkeypatch):
    monkeypatch.setattr(usage, "ACCOUNT_BYTES", 50_000)
    galaxy = Campaign.objects.create(owner=ania, seed="x" * 30_000)
    PendingImport.objects.create(owner=ania, files=[], found="x" * 30_000)
    browser = signed_in(ania)
    assert "does not fit" in start(browser).text
    assert browser.post("/campaigns/").status_code == 409
    assert browser.post("/api/v1/library/army/", {}, "application/json").status_code == 409
    assert browser.post(f"{galaxy.get_absolute_url()}delete/").status_code == 302
    assert start(browser).status_code == 302


def test_past_the_quota_a_game_with_nobody_else_takes_no_more(ania, monkeypatch):
    hosted = host(gm=ania)
    weigh()
    monkeypatch.setattr(usage, "ACCOUNT_BYTES", 1)
    browser = signed_in(ania)
    page = browser.post(f"{hosted.url}orders/3/", {"text": "forward 1", "action": "submit"})
    assert page.status_code == 409
    assert "Nothing was changed" in page.text
    assert "forward 1</textarea>" in page.text
    assert browser.get(hosted.url).status_code == 200


def test_past_the_quota_other_peoples_game_is_slowed_and_misses_no_deadline(ania, monkeypatch):
    hosted = host(gm=ania)
    hosted.browser("G3")
    weigh()
    monkeypatch.setattr(usage, "ACCOUNT_BYTES", 1)
    monkeypatch.setattr(usage, "DAILY_GROWTH", 20_000)
    hosted.play(POSTS)
    weigh()
    assert draft(hosted, "x" * 30_000).status_code == 200
    weigh()

    refusal = draft(hosted, "more")
    assert (refusal.status_code, refusal.json()["code"]) == (409, "quota")
    assert hosted.turn.drafts.get().text == "x" * 30_000
    tomorrow = weighing.midnight() + timedelta(days=1)
    assert hosted.turn.deadline >= tomorrow + timedelta(days=1)
    locking.lock(hosted.turn)
    assert hosted.preview.status == "queued"

    monkeypatch.setattr(timezone, "now", lambda: tomorrow + timedelta(minutes=1))
    weigh()
    tasks.sweep()
    path = f"turns/{hosted.turn.number}/approve/"
    assert call(hosted, "gm", "post", path, resolution=hosted.preview.pk).status_code < 300
    assert hosted.turn.number == 3


def test_commanders_that_play_by_themselves_are_stopped_too(ania, monkeypatch):
    monkeypatch.setattr(usage, "ACCOUNT_BYTES", 1)
    hosted = host(gm=ania, commanded=["G1", "G2", "G3"])
    Game.objects.update(auto_publish="always")
    weigh()

    publishing.approve(hosted.turn, hosted.preview.pk)
    assert (hosted.turn.number, hosted.preview.status) == (2, "queued")


@pytest.mark.parametrize(("most_games", "payer"), [(1, "Olek"), (0, "Ania")])
def test_a_game_handed_over_moves_to_the_heirs_quota_only_if_it_fits(ania, most_games, payer):
    hosted, olek = host(gm=ania), account("Olek")
    User.objects.filter(pk=olek.pk).update(most_games=most_games)
    heir = hosted.invite("co_gm")
    signed_in(olek).post(f"/join/{heir.token}/")
    assert call(hosted, "gm", "post", "handover/", member=heir.pk, stay=False).status_code == 204
    assert standing(hosted).account.username == payer


def test_a_new_link_does_not_take_a_game_out_of_the_quota(ania):
    call(host(gm=ania), "gm", "post", "me/link/")
    assert usage.account_use(ania).games == 1


@pytest.mark.parametrize("limit", ["VISITOR_GAMES", "VISITOR_BYTES"])
def test_one_visitors_practice_is_limited_until_they_delete_some(monkeypatch, limit):
    monkeypatch.setattr(usage, limit, 1)
    first = start_practice("2001:db8::1").json()
    assert "from your address" in start_practice("2001:db8::2").json()["detail"]
    form = {"ruleset": "hexfleet", "scenario": "demo", "seat": first["seat"]}
    assert "from your address" in Client(REMOTE_ADDR="2001:db8::1").post("/practice/", form).text
    assert start_practice().status_code == 201

    hosted = Hosted(Game.objects.get(pk=first["game"]))
    expected = 409 if limit == "VISITOR_BYTES" else 200
    assert draft(hosted, "hold", first["seat"]).status_code == expected
    assert call(hosted, first["seat"], "post", "deletion/").json()["deleted"]
    assert start_practice("2001:db8::1").status_code == 201


@pytest.mark.parametrize("limit", ["PRACTICE_GAMES", "PRACTICE_BYTES"])
def test_when_all_practice_is_full_the_games_in_it_go_on(monkeypatch, limit):
    monkeypatch.setattr(usage, limit, 1)
    first = start_practice().json()
    assert "no room" in start_practice("192.0.2.2").json()["detail"]
    hosted = Hosted(Game.objects.get())
    assert draft(hosted, "hold", first["seat"]).status_code == 200


def test_one_pruning_takes_more_than_an_hour_can_start():
    long_ago = timezone.now() - practice.KEPT_FOR - timedelta(hours=1)
    games = Game.objects.bulk_create(
        Game(is_practice=True, created_at=long_ago) for _ in range(practice.MOST_AN_HOUR + 1)
    )
    Turn.objects.bulk_create(Turn(game=game, number=1, opened_at=long_ago) for game in games)
    practice.prune_practice()
    assert not Game.objects.exists()


def test_stored_games_count_in_their_gms_quota_after_the_upgrade(ania):
    games = [host(gm=ania), host_demo("army"), campaign_with_a_battle()[0]]
    Standing.objects.all().delete()
    import_module("gm_portal.turns.quotas.migrations.0002_stand_stored_games").stand(
        apps, connection
    )
    weigh()
    assert [standing(each).account for each in games] == [ania, None, None]
    assert Standing.objects.filter(size__gt=0).count() == Standing.objects.count() == 3
