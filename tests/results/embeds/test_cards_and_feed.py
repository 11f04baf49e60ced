from datetime import UTC, datetime
from html import unescape
from io import BytesIO
from xml.etree import ElementTree

import bbcode
import pytest
from markdown_it import MarkdownIt
from PIL import Image

from gm_portal.results.embeds.status import status_of
from gm_portal.turns.models import Game, Turn
from gm_portal.turns.rollback import roll_back
from gm_portal.turns.storing import as_json
from rules.ruleset import Over
from tests.cast import host
from tests.results.embeds.conftest import HOSTILE, tags_of

ATOM = {"": "http://www.w3.org/2005/Atom"}


def card_of(reply):
    return {
        tag.get("property") or tag.get("name") or tag.get("type"): tag.get("content")
        or tag.get("href")
        for name, tag in tags_of(reply.text)
        if name in ("meta", "link")
    }


def entries_of(client, hosted):
    return ElementTree.fromstring(client.get(hosted.url + "feed.atom").content).findall(
        "entry", ATOM
    )


@pytest.mark.parametrize("ending", ["", "0/", "1/"])
def test_a_crawler_with_the_key_can_follow_every_address_of_a_card(private, client, ending):
    card = card_of(private.browser().get(private.url + ending, {"key": private.game.share_key}))
    assert (card["og:type"], card["twitter:card"]) == ("website", "summary_large_image")
    assert card["og:title"].startswith("Three captains")
    assert card["og:description"]
    picture = client.get(card["og:image"])
    assert Image.open(BytesIO(picture.content)).size == (1200, 630)
    assert "max-age=31536000, immutable" in picture["Cache-Control"]
    assert client.get(card["application/json+oembed"]).json()["type"] == "rich"
    assert client.get(card["application/atom+xml"]).status_code == 200
    assert client.get(card["og:url"]).status_code == 200


def test_a_withdrawn_result_gets_another_card_at_another_address(played, client):
    before = card_of(client.get(played.url + "1/"))
    picture = client.get(before["og:image"]).content
    roll_back(played.game.latest.turn, "A slip", keep_orders=False)
    after = card_of(client.get(played.url + "1/"))
    assert after["og:title"].endswith("(withdrawn)")
    assert after["og:image"] != before["og:image"]
    assert client.get(after["og:image"]).content != picture


def test_the_api_gives_working_addresses_and_the_animation_moves(played, client):
    found = client.get(f"/api/v1/games/{played.id}/turns/1/addresses/").json()
    replies = {name: client.get(url) for name, url in found.items()}
    assert {reply.status_code for reply in replies.values()} == {200}
    assert Image.open(BytesIO(replies["animation"].content)).n_frames > 1
    assert "immutable" in replies["animation"]["Cache-Control"]


def test_the_feed_lists_results_newest_first_and_marks_a_withdrawn_one(withdrawn, client):
    latest, first = entries_of(client, withdrawn)
    assert latest.findtext("title", namespaces=ATOM).endswith("(withdrawn)")
    assert first.findtext("id", namespaces=ATOM).endswith(withdrawn.url + "0/")
    pictures = [
        tag for name, tag in tags_of(first.findtext("summary", namespaces=ATOM)) if name == "img"
    ]
    assert [client.get(picture["src"]).status_code for picture in pictures] == [200]


def test_hostile_names_stay_text_in_the_tags_the_embed_and_the_feed(hostile, client):
    card = card_of(client.get(hostile.url + "1/"))
    assert card["og:title"].startswith(HOSTILE)
    assert HOSTILE in card["og:description"]
    entry = entries_of(client, hostile)[0]
    assert entry.findtext("title", namespaces=ATOM).startswith(HOSTILE)
    embed = client.get(hostile.url + "1/embed/").text
    for markup in (entry.findtext("summary", namespaces=ATOM), embed):
        assert HOSTILE in unescape(markup)
        assert "b" not in dict(tags_of(markup))


@pytest.mark.parametrize(
    ("ending", "picture"), [("", "status"), ("1/copy/", "status"), ("1/copy/", "animation")]
)
def test_the_offered_code_is_one_linked_picture_to_both_parsers(hostile, client, ending, picture):
    page = tags_of(client.get(hostile.url + ending).text)
    codes = {tag.get("id"): tag.get("value") for name, tag in page if name == "input"}
    forum = bbcode.Parser(replace_links=False)
    forum.add_simple_formatter("img", '<img src="%(value)s">', replace_cosmetic=False)
    for markup in (
        forum.format(codes[f"{picture}-bbcode"]),
        MarkdownIt().renderInline(codes[f"{picture}-markdown"]),
    ):
        (link, _), (image, attributes) = tags_of(markup)
        assert (link, image) == ("a", "img")
        assert client.get(attributes["src"])["Content-Type"].startswith("image/")


def test_the_status_tells_the_deadline_who_has_posted_and_the_lock(db):
    hosted = host()
    hosted.post("G3", "forward 1")
    Turn.objects.update(deadline=datetime(2030, 5, 1, 18, tzinfo=UTC))
    status = status_of(hosted.game, "en")
    assert status.deadline == "1 May 2030, 18:00 UTC"
    assert [(each.name, each.has_posted) for each in status.posters] == [
        ("G3", True),
        ("G1", False),
        ("G2", False),
    ]
    hosted.resolve()
    assert status_of(hosted.game, "en").turn.endswith("orders are closed")


def test_the_status_of_a_finished_game_names_its_winner(played):
    Turn.objects.filter(status="open").update(status="void")
    Game.objects.update(status="over", outcome_json=as_json(Over(winners=("G1",))))
    status = status_of(played.game, "en")
    assert "G1" in status.turn
    assert (status.deadline, status.posters) == ("", ())


def test_a_results_card_follows_a_change_of_the_games_language(played, client):
    assert card_of(client.get(f"{played.url}1/"))["og:locale"] == "en_GB"
    Game.objects.update(language="pl")
    assert card_of(client.get(f"{played.url}1/"))["og:locale"] == "pl_PL"
