"""The campaign's public story."""

import pytest
from django.test import Client

from campaigns import chronicle
from campaigns.chronicle import Chronicle, Reign
from gm_portal.turns import rollback
from tests.campaigns.galaxies import THREE_POWERS
from tests.cast import host

pytestmark = pytest.mark.django_db

# The Guard land on the Orks' only planet, and cannot lose.
INVASION = (
    THREE_POWERS.replace("travel: []", "travel: [warp]")
    .replace("damage: d10+1", "damage: d10+99")
    .replace("title:", "seed: chronicle\ntitle:")
)


@pytest.fixture
def hosted():
    hosted = host(INVASION)
    hosted.play({"Guard": "offer a pact to Orks"})
    hosted.play({"Guard": "fleet 1 flies to Medusa, army 2 lands on Medusa V"})
    hosted.play()
    return hosted


def test_the_chronicle_tells_who_held_a_planet_and_links_its_battle(hosted):
    story = Chronicle(hosted.game)
    assert dict(story.reigns())["Medusa V"] == [Reign("Orks", 1, 2), Reign("Guard", 5, 1)]
    assert "Medusa IV" not in dict(story.reigns())
    page = Client().get(hosted.url + "chronicle/").text
    assert page.count("Medusa V changes hands: Orks → Guard.") == 1
    assert hosted.game.battles.get().get_absolute_url() in page


def test_everyone_reads_the_same_public_facts(hosted):
    url = f"/api/v1/games/{hosted.id}/chronicle/"
    public = Client().get(url)
    assert public.json() == hosted.bot("gm").get(url).json() == hosted.bot("Guard").get(url).json()
    assert [(each["turn"], each["results"]) for each in public.json()["chapters"]] == [
        (2, [2, 3]),
        (1, [1]),
        (0, [0]),
    ]
    assert public.json()["chapters"][1]["events"] == []
    assert "Infantry" not in public.text + hosted.browser("gm").get(hosted.url + "chronicle/").text


def test_withdrawn_turns_leave_the_chronicle(hosted):
    rollback.roll_back(hosted.game.turns.get(number=2), "A mistake", keep_orders=False)
    story = Chronicle(hosted.game)
    assert dict(story.reigns())["Medusa V"] == [Reign("Orks", 1, 2)]
    assert not any(chapter.battles for chapter in story.chapters)


def test_a_long_chronicle_has_pages(hosted, monkeypatch):
    monkeypatch.setattr(chronicle, "_TURNS_A_PAGE", 2)
    pages = [Chronicle(hosted.game, page).chapters for page in ("1", "2", "nonsense")]
    assert [[chapter.turn for chapter in page] for page in pages] == [[1, 2], [0], [1, 2]]


def test_a_private_campaigns_chronicle_is_closed_to_strangers():
    hosted = host(THREE_POWERS, visibility="private")
    assert Client().get(hosted.url + "chronicle/").status_code == 404
    assert hosted.browser("Orks").get(hosted.url + "chronicle/").status_code == 200
