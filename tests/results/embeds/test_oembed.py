from io import BytesIO

import pytest
from django.conf import settings
from PIL import Image

from tests.results.embeds.conftest import HOSTILE, tags_of


def ask(client, path, **query):
    return client.get("/oembed/", {"url": settings.PUBLIC_URL + path, **query})


def frame_of(reply):
    [(name, attributes)] = tags_of(reply.json()["html"])
    assert name == "iframe"
    return attributes


@pytest.mark.parametrize("ending", ["", "1/", "1", "1/embed/", "1/?utm_source=x#map"])
def test_a_result_its_embed_and_its_game_all_give_the_frame(played, client, ending):
    reply = ask(client, played.url + ending)
    answer, frame = reply.json(), frame_of(reply)
    assert (answer["version"], answer["type"]) == ("1.0", "rich")
    assert frame["src"] == f"{settings.PUBLIC_URL}{played.url}1/embed/?lang=en"
    assert (int(frame["width"]), int(frame["height"])) == (answer["width"], answer["height"])


@pytest.mark.parametrize(("wide", "high"), [(2000, 2000), (640, 400), (2000, 200)])
def test_frame_and_thumbnail_keep_within_the_limits(played, client, wide, high):
    answer = ask(client, played.url, maxwidth=wide, maxheight=high).json()
    size = Image.open(BytesIO(client.get(answer["thumbnail_url"]).content)).size
    assert size == (answer["thumbnail_width"], answer["thumbnail_height"])
    assert max(answer["width"], size[0]) <= wide
    assert max(answer["height"], size[1]) <= high


def test_there_is_no_thumbnail_when_none_fits(played, client):
    assert "thumbnail_url" not in ask(client, played.url, maxwidth=200).json()


def test_the_language_and_theme_of_the_address_carry_over(played, client):
    reply = ask(client, played.url + "1/embed/?lang=ru&theme=dark")
    assert frame_of(reply)["src"].endswith("?lang=ru&theme=dark")
    assert "Ход" in reply.json()["title"]


def test_each_refusal_has_the_status_that_the_specification_gives(played, client):
    assert ask(client, played.url, format="xml").status_code == 501
    for path in ("/", "/g/nosuchgame/", played.url + "2/", played.url + "history/", "/g/\0/"):
        assert ask(client, path).status_code == 404
    for url in (f"http://other.invalid{played.url}", played.url, "http://[", "javascript:1"):
        assert client.get("/oembed/", {"url": url}).status_code == 404
    assert client.get("/oembed/").status_code == 400
    assert "maxwidth" in ask(client, played.url, maxwidth="-3").json()["error"]


def test_a_private_game_is_401_without_its_key_whichever_turn_is_named(private, client):
    assert [ask(client, private.url + end).status_code for end in ("", "1/", "9/")] == [401] * 3
    reply = ask(client, f"{private.url}1/?key={private.game.share_key}")
    assert client.get(frame_of(reply)["src"]).status_code == 200
    assert not reply.cookies
    assert ask(private.browser("G2"), private.url).status_code == 200


def test_a_withdrawn_result_says_so(withdrawn, client):
    assert ask(client, withdrawn.url + "1/").json()["title"].endswith("(withdrawn)")
    assert "/0/embed/" in frame_of(ask(client, withdrawn.url))["src"]


def test_a_hostile_title_stays_text(hostile, client):
    reply = ask(client, hostile.url)
    assert reply.json()["title"].startswith(f"{HOSTILE} — ")
    assert frame_of(reply)["title"] == reply.json()["title"]
