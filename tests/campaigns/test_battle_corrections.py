"""What the GM does to the pieces of a hosted battle reaches the campaign's roster."""

import pytest

from campaigns.models import Unit
from gm_portal.turns import corrections, publishing
from rules.fields import Edit
from rules.files import plain_data
from tests.cast import host
from tests.galaxy.clash import SETUP

pytestmark = pytest.mark.django_db


def test_a_renamed_ship_stays_on_the_roster_and_an_added_one_joins_it():
    setup = plain_data.load(SETUP).value
    file = {"ruleset": "galaxy", "rules": {"fleet_battles": "gothic"}, "setup": setup}
    hosted = host(plain_data.dump(file))
    hosted.play({"Navy": "fleet 1 to Front"})
    [battle] = hosted.battles
    for action, id_, values in (
        ("change", "1", {"name": "Valiant"}),
        ("add", "", {"name": "Stranger", "seat": "Navy", "class": "Sword"}),
        ("remove", "4", {}),
        ("remove", "5", {}),
    ):
        edit = Edit(action=action, kind="ship", id=id_, values=values, reason="Story")
        corrections.edit_piece(battle.turn, edit)
    publishing.approve(battle.turn, battle.preview.pk)
    publishing.approve(hosted.turn, hosted.preview.pk)
    rows = Unit.objects.filter(fleet__faction__name="Navy").order_by("pk")
    assert [unit.type.name for unit in rows] == ["Cruiser", "Cruiser", "Cobra", "Sword"]
    assert "Sword" in hosted.browser("Navy").get(hosted.url + "roster/1/").text
    assert "Sword" not in hosted.browser("Pirates").get(hosted.url).text
