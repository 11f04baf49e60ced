"""What a unit type names, and what names it: buildings, bonuses and the library's classes."""

from dataclasses import replace

import pytest

from campaigns.models import Faction, Planet, UnitType
from tactical.library.changes import discard, keep
from tactical.library.profiles import profiles_of
from tests.campaigns.galaxies import THREE_POWERS, Editor

pytestmark = pytest.mark.django_db


@pytest.fixture
def editor():
    editor = Editor()
    editor.upload(THREE_POWERS)
    return editor


def named(editor, name):
    return editor.find(UnitType, name=name)


def against(editor):
    return named(editor, "Infantry").figures["bonuses"]["against"]


def lunar(editor):
    return next(each for each in profiles_of(editor.user, "gothic", "en") if each.name == "Lunar")


def change_lunar(editor, **figures):
    keep(editor.user, replace(lunar(editor), figures=lunar(editor).figures | figures))


def cruiser_page(editor):
    return editor.client.get(named(editor, "Cruiser").get_absolute_url()).text


def test_a_building_that_no_planet_has_is_a_warning(editor):
    editor.save(named(editor, "Infantry"), building="Academy")
    text = "No planet has the building “Academy”, so this type cannot be built."
    assert editor.faults == [("Guard · Infantry", text)]
    assert "Start the campaign" in editor.client.get(editor.url + "start/").text
    editor.save(editor.find(Planet, name="Medusa IV"), buildings="academy")
    assert editor.faults == []


def test_a_faction_that_builds_in_its_ranks_is_asked_for_no_building(editor):
    editor.save(named(editor, "Infantry"), building="Academy")
    editor.save(editor.find(Faction, name="Guard"), production="in_ranks")
    page = editor.client.get(named(editor, "Infantry").get_absolute_url()).text
    assert (editor.faults, 'name="building"' in page) == ([], False)
    assert editor.save(named(editor, "Infantry"), limit=5).status_code == 302
    assert named(editor, "Infantry").building == "Academy"


def test_a_bonus_follows_a_renamed_type(editor):
    editor.save(named(editor, "Boyz"), name="Nobz")
    assert against(editor) == {"Nobz": 3}


def test_a_bonus_follows_a_type_that_loses_the_alias_that_it_used(editor):
    editor.save(named(editor, "Infantry"), against="пехота -1, Boyz +3")
    editor.save(named(editor, "Infantry"), aliases="")
    assert against(editor) == {"Infantry": -1, "Boyz": 3}


def test_a_bonus_stays_against_another_factions_type_of_the_old_name(editor):
    editor.save(named(editor, "Guardians"), aliases="boyz")
    editor.save(named(editor, "Boyz"), name="Nobz")
    assert against(editor) == {"Boyz": 3, "Nobz": 3}


def test_the_page_says_which_version_of_each_class_the_galaxy_holds(editor):
    page = cruiser_page(editor)
    assert "Lunar.</strong> The built-in version." in page
    assert "barge.</strong> The galaxy’s own copy. Your library has no class" in page
    assert ("Hull 33" in page, "renew_" in page) == (True, False)


def test_a_newer_version_in_the_library_is_shown_and_taken_only_when_asked(editor):
    for old, new in ((8, 9), (9, 11)):
        change_lunar(editor, hits=new)
        editor.save(named(editor, "Cruiser"))
        news = f"Your library has another version of “Lunar”: Hits {old} → {new}."
        assert editor.faults == [("Guard · Cruiser", news)]
        editor.save(named(editor, "Cruiser"), renew_gothic="on")
        assert editor.setup["battles"]["gothic"]["classes"]["Lunar"]["hits"] == new
        assert editor.faults == []
        assert "A copy of the present version in your library" in cruiser_page(editor)


def test_a_class_that_was_reset_in_the_library_can_be_reset_in_the_galaxy(editor):
    change_lunar(editor, hits=9)
    editor.save(named(editor, "Cruiser"), renew_gothic="on")
    discard(editor.user, lunar(editor))
    assert (editor.faults, "Hits 9 → 8" in cruiser_page(editor)) == ([], True)
    editor.save(named(editor, "Cruiser"), renew_gothic="on")
    assert "gothic" not in editor.setup["battles"]
