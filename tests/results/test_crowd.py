"""Readers with no session share one reply, which follows the game at once and holds nobody's own.

The changes are made with no request, as another process would make them.
"""

import pytest
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import connection
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.test import Client, RequestFactory

from gm_portal.hosting.operator.suspending import restore, suspend
from gm_portal.results.views import turn as turn_views
from gm_portal.turns import opening, rollback
from gm_portal.turns.models import Game
from tests.turns.test_battles import after_the_landing

FILES = ("", "embed/", "map.png", "card.png")
each_file = pytest.mark.parametrize("file", FILES)


@pytest.fixture(autouse=True)
def quick_pictures(monkeypatch):
    monkeypatch.setattr("gm_portal.results.drawing._paint", lambda _, look: repr(look).encode())


@pytest.fixture
def repeated(django_assert_num_queries):
    """Read an address until it is repeated, and give the reply."""

    def repeated(address, **headers):
        first = Client().get(address, headers=headers)
        with django_assert_num_queries(1) as queries:
            again = Client().get(address, headers=headers)
        assert "turns_resolution" not in queries[0]["sql"]
        assert (again.status_code, again.content) == (200, first.content)
        assert dict(again.headers) == dict(first.headers)
        return again

    return repeated


def status(address):
    return Client().get(address).status_code


@each_file
def test_readers_who_all_differ_get_one_reply_for_one_query(
    played, repeated, file, django_assert_num_queries
):
    address = f"{played.url}1/{file}"
    first = repeated(address, accept_language="ru")
    others = (
        {"Accept-Language": "ru-RU,en;q=0.5", "User-Agent": "A phone", "X-Forwarded-For": "::2"},
        {"Accept-Language": "pl", "Cookie": f"django_language=ru; csrftoken={'a' * 32}"},
    )
    for headers in others:
        with django_assert_num_queries(1):
            reply = Client().get(address, headers=headers)
        assert (reply.content, reply.cookies) == (first.content, {})


def test_each_language_has_its_own_page(played, repeated):
    for language in ("ru", "pl", "en"):
        page = repeated(f"{played.url}1/", accept_language=language)
        assert f'<html lang="{language}"' in page.text
    assert '<html lang="pl"' in repeated(f"{played.url}1/?lang=pl", accept_language="ru").text


def test_another_host_is_still_refused(played, repeated):
    repeated(f"{played.url}1/")
    assert Client().get(f"{played.url}1/", headers={"Host": "other.test"}).status_code == 400


@each_file
def test_a_rollback_shows_at_once(played, repeated, file):
    address = f"{played.url}1/{file}"
    before = repeated(address)
    rollback.roll_back(played.game.latest.turn, "A slip", keep_orders=False)
    after = Client().get(address, headers={"If-None-Match": before["ETag"]})
    assert after.status_code == 200
    assert b"withdrawn=True" in after.content or "has withdrawn this result" in after.text


@each_file
def test_a_game_made_private_suspended_or_deleted_is_gone_at_once(played, repeated, file):
    address = f"{played.url}1/{file}"
    repeated(address)
    Game.objects.update(visibility="private")
    assert status(address) == 404
    Game.objects.update(visibility="public")
    repeated(address)
    suspend(played.game)
    assert status(address) == 403
    restore(played.game)
    repeated(address)
    played.game.delete()
    assert status(address) == 404


@pytest.mark.parametrize("file", FILES[1:])
def test_a_rotated_sharing_key_opens_nothing(played, repeated, file):
    Game.objects.update(visibility="private")
    address = f"{played.url}1/{file}?key={played.game.share_key}"
    repeated(address)
    Game.objects.update(share_key="another")
    assert status(address) == 404


def test_the_next_turn_a_new_title_and_the_games_end_show_at_once(played, repeated):
    assert 'rel="next"' not in repeated(f"{played.url}1/").text
    played.play({})
    assert 'rel="next"' in repeated(f"{played.url}1/").text
    Game.objects.update(title="Renamed")
    assert "Renamed" in repeated(f"{played.url}1/").text
    assert "Open the game" in repeated(f"{played.url}2/").text
    opening.end_game(played.game)
    assert "Open the game" not in repeated(f"{played.url}2/").text


def test_a_battle_follows_its_campaign(db, repeated):
    campaign = after_the_landing()
    address = f"{campaign.battles[0].url}0/"
    repeated(address)
    suspend(campaign.game)
    assert status(address) == 403
    restore(campaign.game)
    repeated(address)
    Game.objects.filter(pk=campaign.id).update(visibility="private")
    assert status(address) == 404


def test_a_change_during_the_rendering_is_not_missed(played, monkeypatch):
    def neighbours_of(turn):
        Game.objects.update(visibility="private")
        return {}

    monkeypatch.setattr(turn_views, "neighbours_of", neighbours_of)
    assert [status(f"{played.url}1/"), status(f"{played.url}1/")] == [200, 404]


def test_a_members_page_and_the_crowds_never_stand_for_each_other(played, repeated):
    address, gm = f"{played.url}1/", played.browser("gm")
    assert "Copy for phpBB" in gm.get(address).text
    assert "Copy for phpBB" not in repeated(address).text
    assert "Copy for phpBB" in gm.get(address).text


@each_file
def test_what_a_member_saw_of_a_private_game_reaches_no_stranger(played, file):
    Game.objects.update(visibility="private")
    address = f"{played.url}1/{file}"
    assert (played.browser("G1").get(address).status_code, status(address)) == (200, 404)


def test_a_seats_own_map_reaches_no_stranger(played):
    address = f"{played.url}1/private/1/map.png"
    assert played.browser("G1").get(address).status_code == 200
    assert status(address) in (403, 404)


def test_each_reader_of_a_sharing_link_gets_a_session_of_their_own(played):
    Game.objects.update(visibility="private")
    address = f"{played.url}1/?key={played.game.share_key}"
    assert len({Client().get(address).cookies["sessionid"].value for _ in range(2)}) == 2


def test_a_waiting_message_reaches_only_its_reader(played, repeated):
    address, reader, carrier = f"{played.url}1/", Client(), HttpResponse()
    storage = CookieStorage(RequestFactory().get("/"))
    storage.add(messages.INFO, "For your eyes")
    storage.update(carrier)
    for _ in range(2):
        reader.cookies.update(carrier.cookies)
        assert "For your eyes" in reader.get(address).text
        assert "For your eyes" not in repeated(address).text


def test_a_page_with_a_csrf_token_is_never_repeated(played, monkeypatch):
    monkeypatch.setattr(turn_views, "_page", lambda request, *_: HttpResponse(get_token(request)))
    assert len({Client().get(f"{played.url}1/").text for _ in range(2)}) == 2


@pytest.mark.django_db(transaction=True)
def test_a_connection_that_was_cut_costs_no_reader_their_page(played, repeated):
    before = repeated(f"{played.url}1/")
    connection.connection.close()
    assert Client().get(f"{played.url}1/").content == before.content
