"""All that sums up a result follows the GM's corrections."""

from html import unescape

import pytest

from gm_portal.reports.animation import scene_at
from gm_portal.results.reporting import scene_of
from gm_portal.turns import corrections, publishing
from rules.events import PUBLIC
from rules.fields import Edit
from tests.cast import POSTS, host
from tests.results.embeds.test_cards_and_feed import card_of

pytestmark = pytest.mark.django_db


def published_with(edit):
    hosted = host()
    hosted.resolve(POSTS)
    corrections.edit_piece(hosted.turn, edit)
    publishing.approve(hosted.turn, hosted.preview.pk)
    return hosted


def test_the_card_feed_frame_and_history_give_the_corrected_hull(client):
    edit = Edit(action="change", kind="ship", id="s1", values={"hull": 17}, reason="Misread")
    hosted = published_with(edit)
    assert "hull 20 → 17" in card_of(client.get(hosted.url + "1/"))["og:description"]
    for ending in ("", "1/", "1/embed/", "feed.atom", "history/"):
        page = unescape(client.get(hosted.url + ending).text)
        assert "hull 20 → 17" in page, ending
        assert "hull 20 → 14" not in page, ending


def test_a_removed_ship_is_in_the_replay_until_its_end():
    hosted = published_with(Edit(action="remove", kind="ship", id="s1", reason="Leaves"))
    scene = scene_of(hosted.game.latest, PUBLIC)
    assert "ship:s1" in [token.ref for token in scene_at(scene, -1).tokens]
    assert "ship:s1" not in [token.ref for token in scene.tokens]
