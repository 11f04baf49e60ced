"""What holds for every route that other sites show."""

import pytest

from gm_portal.turns.models import Game
from rules.registry import RULESETS
from tests.cast import host_demo
from tests.results.embeds.conftest import tags_of
from tests.secrecy.routes import addresses, forget_renderings, game_patterns

pytestmark = pytest.mark.usefixtures("pictures_as_hashes")

OF_A_RESULT = ("1/embed/", "1/card.png", "1/turn.gif")
ROUTES = (*OF_A_RESULT, "status.png", "feed.atom")


@pytest.mark.parametrize("key", RULESETS)
def test_the_gm_and_a_player_are_shown_what_a_stranger_is(db, key):
    hosted = host_demo(key)
    seat = hosted.turn.asked[0]
    hosted.play()
    readers = [hosted.browser(who) for who in (None, "gm", seat)]
    for route in ("1/embed/", "1/card.png", "status.png", "feed.atom"):
        replies = []
        for reader in readers:
            forget_renderings()
            replies.append(reader.get(hosted.url + route))
        assert [reply.status_code for reply in replies] == [200] * 3
        assert len({reply.content for reply in replies}) == 1, route


@pytest.mark.parametrize("route", ROUTES)
def test_a_private_game_needs_its_key_or_membership_and_sets_no_cookie(private, client, route):
    url = private.url + route
    assert client.get(url).status_code == 404
    assert client.get(url, {"key": "wrong"}).status_code == 404
    reply = client.get(url, {"key": private.game.share_key})
    assert reply.status_code == 200
    assert reply["Cache-Control"].startswith("private")
    assert not reply.cookies
    assert private.browser("G1").get(url).status_code == 200


def test_nothing_is_shown_of_a_result_that_awaits_approval(played):
    played.resolve()
    gm = played.browser("gm")
    for route in OF_A_RESULT:
        assert gm.get(played.url + route.replace("1", "2")).status_code == 404
    assert b"/2/" not in gm.get(played.url + "feed.atom").content


@pytest.mark.parametrize("route", ROUTES)
def test_each_follows_lang_or_else_the_game_and_answers_304(played, client, route):
    Game.objects.update(language="pl")
    url = played.url + route
    plain = client.get(url, headers={"Accept-Language": "ru"})
    assert plain.content == client.get(url, {"lang": "pl"}).content
    assert plain.content != client.get(url, {"lang": "ru"}).content
    assert client.get(url, headers={"If-None-Match": plain["ETag"]}).status_code == 304


def test_only_the_embed_may_be_framed(played):
    gm = played.browser("gm")
    urls = addresses(game_patterns(), played, [1], "G1")
    urls += ["/", "/oembed/", "/rules/", "/accounts/login/", "/nowhere/", "/embed/dark.css"]
    framed = []
    for url in urls:
        reply = gm.get(url)
        policy = reply.get("Content-Security-Policy", "")
        if reply.get("X-Frame-Options") != "DENY" or "frame-ancestors 'none'" not in policy:
            framed.append((url, "X-Frame-Options" in reply, "frame-ancestors" in policy))
    assert framed == [(played.url + "1/embed/", False, False)]


def test_the_embed_opens_with_summary_and_map_and_folds_the_log(played, client):
    reply = client.get(played.url + "1/embed/")
    page = reply.text
    assert page.index("report-summary") < page.index("<svg") < page.index("<details>")
    assert page.index("<details>") < page.index("report-log")
    assert ("base", {"target": "_blank"}) in tags_of(page)
    assert "Cookie" not in reply["Vary"]


def test_a_withdrawn_embed_says_so(withdrawn, client):
    assert "has withdrawn this result" in client.get(withdrawn.url + "1/embed/").text


def test_a_private_embeds_links_let_its_reader_in(private, client):
    page = client.get(private.url + "1/embed/", {"key": private.game.share_key}).text
    links = [tag["href"] for name, tag in tags_of(page) if name == "a" and "/g/" in tag["href"]]
    assert {private.browser().get(link).status_code for link in links} == {200}


def test_the_status_picture_follows_the_posts_and_is_cached_for_a_minute(played, client):
    def picture():
        return client.get(played.url + "status.png").content

    before = picture()
    seat = played.turn.asked[0]
    played.post(seat)
    assert picture() != before
    assert client.get(played.url + "status.png")["Cache-Control"] == "public, max-age=60"
