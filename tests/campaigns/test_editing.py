"""Each change that the editor's plain forms make."""

import pytest

from campaigns.editor.board import Board
from campaigns.editor.forms.chart import LinkForm, PlanetForm
from campaigns.editor.parts import Parts
from campaigns.models import Army, Faction, Fleet, Link, Planet, Sector, Treaty, UnitType
from rules.galaxy.setup_map import MAX_LINKS
from tactical.models import OwnProfile
from tests.campaigns.galaxies import THREE_POWERS, Editor, opening_state

pytestmark = pytest.mark.django_db


@pytest.fixture
def editor():
    editor = Editor()
    editor.upload(THREE_POWERS)
    return editor


def places(editor):
    return Board(Parts(editor.campaign)).places


def errors(response):
    assert response.status_code == 400
    return [error for field in response.context["form"].errors.values() for error in field]


def test_a_whole_galaxy_is_built_from_nothing_with_plain_forms():
    editor = Editor()
    editor.begin("empty", language="en")
    assert [subject for subject, _ in editor.faults] == ["Factions", "Map"]
    for name, home in (("Guard", "Cadia"), ("Orks", "Medusa")):
        editor.save("sectors/new/", name=home)
        editor.save("factions/new/", name=name)
        sector, faction = editor.find(Sector, name=home), editor.find(Faction, name=name)
        editor.save(f"planets/new/?in={sector.pk}", name=f"{home} I", owner=faction.pk)
        editor.save(f"types/new/?in={faction.pk}", name="Ship", kind="ship")
        editor.save(f"types/new/?in={faction.pk}", name="Foot")
        ship, foot = faction.types.all()
        editor.save(f"fleets/new/?in={faction.pk}", **{f"count_{ship.pk}": 1})
        editor.save(f"armies/new/?in={faction.pk}", **{f"count_{foot.pk}": 2})
    assert editor.faults == [("Map", "No link joins these sectors to the rest of the map: Medusa.")]
    editor.post("join/", first=sector.pk, second=Sector.objects.first().pk, kind="warp")
    editor.save("treaties/new/", first=faction.pk, second=Faction.objects.first().pk)

    assert editor.faults == []
    state = opening_state(editor.file)
    assert [faction.colour for faction in state.factions] == [0, 1]
    assert [(force.sector or force.planet, len(force.units)) for force in state.forces] == [
        ("Cadia", 1),
        ("Cadia I", 2),
        ("Medusa", 1),
        ("Medusa I", 2),
    ]
    assert state.treaties[0].seats == ("Guard", "Orks")
    assert len(set(places(editor).values())) == 2


def test_saving_every_form_unchanged_changes_nothing(editor):
    before = editor.file
    for model in (Sector, Link, Planet, Faction, Treaty, UnitType, Fleet, Army):
        for part in model.objects.all():
            assert editor.save(part).status_code == 302, part
    assert editor.save("rules/").status_code == 302
    assert editor.file == before


def test_moving_one_sector_moves_no_other(editor):
    before, cadia = places(editor), editor.find(Sector, name="Cadia")
    editor.post("place/", sector=cadia.pk, x=410, y=330)
    assert places(editor) == before | {cadia.pk: (410, 330)}


def test_a_tap_on_an_empty_spot_puts_a_sector_there(editor):
    response = editor.post("place/", x=200, y=300)
    sector = editor.find(Sector, name="Sector 4")
    assert (sector.x, sector.y, response.url) == (200, 300, sector.get_absolute_url())


@pytest.mark.parametrize("fields", [{"x": "far"}, {"y": 10**9}, {"sector": 10**6}])
def test_a_bad_place_is_refused_and_leads_back_to_the_galaxy(editor, fields):
    before = editor.file
    response = editor.post("place/", **{"x": 99, "y": 99, "back": "/elsewhere/"} | fields)
    assert (response.url, editor.file) == (editor.url, before)
    assert 'class="notice error"' in editor.client.get(editor.url).text


def test_a_link_is_made_once_whichever_end_it_starts_from(editor):
    cadia, medusa, _ = Sector.objects.all()
    for first, second, words in ((medusa, cadia, "already have"), (cadia, cadia, "two different")):
        response = editor.save("links/new/", first=first.pk, second=second.pk, kind="warp")
        assert words in errors(response)[0]
    assert Link.objects.count() == 4


def test_a_map_takes_no_more_links_than_the_rules_allow(editor, monkeypatch):
    assert LinkForm.most == MAX_LINKS
    monkeypatch.setattr(LinkForm, "most", Link.objects.count())
    link = Link.objects.last()
    link.delete()
    ends = {"first": link.first_id, "second": link.second_id}
    assert editor.save("links/new/", **ends, kind=link.kind).status_code == 302
    assert "There is no room for another. The most is 4." in errors(
        editor.save("links/new/", **ends)
    )


def test_two_factions_have_one_treaty(editor):
    _, orks, eldar = Faction.objects.all()
    response = editor.save("treaties/new/", first=eldar.pk, second=orks.pk, kind="alliance")
    assert errors(response) == ["These factions already have a treaty."]


def test_a_new_name_is_followed_everywhere(editor):
    editor.save(editor.find(Sector, name="Cadia"), name="  Врата\u200b  Кадии ")
    editor.save(editor.find(Faction, name="Guard"), name="Gwardia")
    assert editor.faults == []
    assert editor.setup["seats"]["Gwardia"]["fleets"]["1"]["sector"] == "Врата Кадии"


def test_a_name_is_taken_in_any_letter_case(editor):
    editor.save("sectors/new/", name="Żar")
    assert errors(editor.save("sectors/new/", name="żAR")) == ["The name “żAR” is taken."]
    assert "taken" in errors(editor.save(editor.find(Planet, name="Haven"), name="medusa iv"))[0]
    assert "slash" in errors(editor.save("factions/new/", name="A/B"))[0]


def test_a_full_sector_takes_no_more_planets(editor, monkeypatch):
    monkeypatch.setattr(PlanetForm, "most", 2)
    medusa = editor.find(Sector, name="Medusa")
    assert "no room" in errors(editor.save(f"planets/new/?in={medusa.pk}", name="VI"))[0]
    assert "no room" in errors(editor.save(editor.find(Planet, name="Haven"), sector=medusa.pk))[0]
    assert editor.save(editor.find(Planet, name="Medusa V"), buildings="a, a").status_code == 302


def test_forces_outlive_their_sector_and_each_fault_leads_to_its_form(editor):
    cadia = editor.find(Sector, name="Cadia")
    assert "Cadia Prime" in editor.client.get(cadia.get_absolute_url() + "remove/").text
    editor.remove(cadia)
    assert editor.faults == [
        ("Guard · Fleet 1", "Choose where it starts."),
        ("Guard · Army 1", "Choose where it starts."),
        (
            "Guard · Infantry",
            "No planet has the building “barracks”, so this type cannot be built.",
        ),
    ]
    fleet = editor.find(Fleet)
    assert f'href="{fleet.get_absolute_url()}#panel"' in editor.client.get(editor.url).text


def test_a_fault_finds_a_part_whose_name_has_dots(editor):
    editor.save(editor.find(UnitType, name="Cruiser"), name="Mk. 2.1", class_gothic="")
    editor.save("rules/", galaxy_fleet_battles="gothic")
    assert [subject for subject, _ in editor.faults] == ["Guard · Mk. 2.1"]


def test_breaking_an_alliance_flags_the_army_aboard_the_allys_fleet(editor):
    editor.remove(editor.find(Treaty, kind="alliance"))
    assert [subject for subject, _ in editor.faults] == ["Eldar · Army 4"]


@pytest.mark.parametrize(("full", "units"), [(40, [17, 40]), (10, 2)])
def test_whole_units_stay_whole_when_their_type_changes(editor, full, units):
    editor.save(editor.find(UnitType, name="Infantry"), durability=full)
    assert editor.setup["seats"]["Guard"]["armies"]["1"]["units"] == {"Infantry": units}


def test_a_types_figures_are_read_as_people_type_them(editor):
    boyz = editor.find(UnitType, name="Boyz")
    editor.save(boyz, damage="2к6+1", against="Leman Russ +2; Пехота: −1", melee=3, ways="warp")
    written = editor.setup["seats"]["Orks"]["types"]["Boyz"]
    assert written["bonuses"] == {"melee": 3, "against": {"Leman Russ": 2, "Пехота": -1}}
    assert (written["travel"], editor.faults) == (["warp"], [])
    assert len(errors(editor.save(boyz, damage="lots", against="Tank"))) == 2


def test_a_force_may_start_damaged_but_not_empty_or_misnumbered(editor):
    army = editor.find(Army, faction__name="Guard", number=2)
    infantry = editor.find(UnitType, name="Infantry").pk
    count, damaged = f"count_{infantry}", f"damaged_{infantry}"
    assert "at least one" in errors(editor.save(army, **{count: 0}))[0]
    assert "already uses" in errors(editor.save(army, number=1))[0]
    assert "from 1 to 30" in errors(editor.save(army, **{damaged: "31"}))[0]
    assert "more figures" in errors(editor.save(army, **{damaged: "3 4"}))[0]
    editor.save(army, **{count: 3, damaged: "5"})
    assert editor.setup["seats"]["Guard"]["armies"]["2"]["units"] == {"Infantry": [30, 30, 5]}
    assert editor.faults == [("Guard", "Infantry: the faction would have 5, and the limit is 4.")]


def test_every_shipped_profile_makes_a_playable_type(editor):
    path = f"factions/{editor.find(Faction, name='Eldar').pk}/library/"
    editor.save(editor.find(Planet, name="Haven"), buildings="shipyard")
    editor.remove(editor.find(UnitType, name="Guardians"))
    editor.remove(editor.find(Army, number=4))
    choices = editor.client.get(editor.url + path).context["library"].fields["profiles"].choices
    by_name = {name.casefold(): key for key, name in choices}
    assert editor.post(path, profiles=[*by_name.values()]).status_code == 302
    assert len(editor.setup["seats"]["Eldar"]["types"]) == len(by_name) > 20
    assert editor.faults == []
    assert "is taken" in editor.post(path, profiles=[choices[0][0]]).text


def test_the_gms_own_class_is_copied_into_the_galaxy(editor):
    own = OwnProfile(owner=editor.user, ruleset_key="hexfleet", name="Kraken")
    own.figures = {"hull": 44}
    own.save()
    editor.save(editor.find(UnitType, name="Cruiser"), class_hexfleet="Kraken")
    own.delete()
    editor.save("rules/", galaxy_fleet_battles="hexfleet", drop_hexfleet=["barge"])
    assert editor.setup["battles"]["hexfleet"] == {"classes": {"Kraken": {"hull": 44}}}
    assert editor.faults == []


def test_only_house_rules_that_differ_are_stored(editor):
    editor.save("rules/", galaxy_build_rate=1, galaxy_blockade=True, gothic_turn_limit=0)
    assert editor.campaign.rules_json == '{"blockade":true,"repair_rate":0.0}'
    assert editor.setup["battles"]["gothic"] == {"rules": {"turn_limit": 0}}
    assert editor.save("rules/", galaxy_build_rate=99).status_code == 400


def test_names_stay_text_on_every_page(editor):
    name = '<b id="x">&'
    for part in (Sector, Planet, Faction, UnitType):
        assert editor.save(part.objects.first(), name=name).status_code == 302
    parts = (Sector, Link, Planet, Faction, Treaty, UnitType, Fleet, Army)
    pages = [model.objects.first().get_absolute_url() for model in parts]
    for url in (*pages, *(page + "remove/" for page in pages), editor.url + "start/"):
        page = editor.client.get(url).text
        assert "&lt;b id=" in page
        assert "<b id" not in page


@pytest.mark.parametrize(
    ("language", "room", "taken"),
    [
        ("ru", "Здесь не больше 3.", "«Medusa» уже занято"),
        ("pl", "Tu najwyżej 3.", "jest już zajęta"),
    ],
)
def test_the_editor_speaks_the_gms_language(editor, language, room, taken):
    editor.user.language = language
    editor.user.save()
    assert room in editor.client.get(Army.objects.first().get_absolute_url()).text
    assert taken in editor.save("sectors/new/", name="Medusa").text
