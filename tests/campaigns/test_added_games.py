"""The editor offers a game from another package, and the portal hosts its battles."""

import pytest

from campaigns.models import Faction, Unit, UnitType
from gm_portal.turns import publishing
from rules.files import plain_data
from tests.campaigns.galaxies import Editor
from tests.cast import Hosted
from tests.galaxy.brawl import LANDING, SETUP, with_added_games

pytestmark = pytest.mark.django_db


@pytest.fixture
def editor():
    editor = Editor()
    editor.upload(plain_data.dump({"ruleset": "galaxy", "setup": plain_data.load(SETUP).value}))
    return editor


def hound(editor):
    return editor.find(UnitType, name="Hound")


def test_an_added_game_is_chosen_and_fought_and_its_survivors_are_on_the_roster(editor):
    with with_added_games():
        editor.save("rules/", galaxy_ground_battles="brawl", brawl_fury=1)
        assert "Brawl: Teeth" in editor.client.get(hound(editor).get_absolute_url()).text
        assert editor.save(hound(editor), brawl_teeth=99).status_code == 400
        editor.save(hound(editor), brawl_teeth=4)
        editor.save(editor.find(UnitType, name="Squig"), brawl_teeth=2)
        assert editor.setup["seats"]["Guard"]["types"]["Hound"]["brawl"] == {"teeth": 4}
        faction = editor.find(Faction, name="Guard")
        assert "Teeth 4" in editor.client.get(faction.get_absolute_url()).text
        assert editor.save("start/").status_code == 302

        hosted = Hosted(editor.campaign.game)
        hosted.play(LANDING)
        [battle] = hosted.battles
        assert battle.game.ruleset_key == "brawl"
        assert hosted.browser("Guard").get(battle.url).status_code == 200
        battle.post("Guard", "bite")
        battle.post("Orks", "bite")
        publishing.approve(hosted.turn, hosted.preview.pk)

        rows = Unit.objects.filter(army__isnull=False).order_by("pk")
        assert [(u.type.name, u.durability) for u in rows] == [("Hound", n) for n in (28, 20, 7)]
        page = hosted.browser("Guard").get(hosted.url + "roster/1/").text
        assert ("28/40" in page, "Teeth 4" in page) == (True, True)


def test_a_class_is_chosen_in_a_game_that_has_no_library(editor):
    with with_added_games():
        editor.save("rules/", galaxy_fleet_battles="joust")
        assert [subject for subject, _ in editor.faults] == ["Guard · Barge", "Orks · Rok"]
        for name in ("Barge", "Rok"):
            editor.save(editor.find(UnitType, name=name), class_joust="hound")
        assert editor.faults == []
        assert editor.setup["seats"]["Orks"]["types"]["Rok"]["joust"] == "hound"
        library = f"factions/{editor.find(Faction, name='Orks').pk}/library/"
        assert editor.client.get(editor.url + library).status_code == 200


def test_what_was_written_for_an_uninstalled_game_stays_until_the_gm_removes_it(editor):
    with with_added_games():
        editor.save("rules/", brawl_fury=1)
        editor.save(hound(editor), brawl_teeth=4)
    editor.save("rules/")
    editor.save(hound(editor))
    assert hound(editor).figures == {"brawl": {"teeth": 4}}
    assert sorted(subject for subject, _ in editor.faults) == ["Guard · Hound", "House rules"]
    editor.save("rules/", drop_absent=["brawl"])
    editor.save(hound(editor), drop_absent=["brawl"])
    assert editor.faults == []
