from base64 import encodebytes

import pytest
from django.test import Client

from tactical.models import Roster
from tests.tactical.fleets import CATALOGUE, ROSTER
from tests.tactical.pages import GM

ARMY = "/api/v1/library/army/"


@pytest.fixture
def gm(db):
    return GM()


def send(gm, method, path, **body):
    return getattr(gm.client, method)(path, body, content_type="application/json")


def test_the_library_is_listed_only_for_an_account(gm):
    assert Client().get(ARMY).status_code == 401
    assert gm.client.get("/api/v1/library/galaxy/").status_code == 404
    first = gm.client.get(f"{ARMY}?lang=ru").json()[0]
    assert (first["key"], first["name"], first["origin"]) == ("boyz", "Бойзы", "shipped")


def test_a_profile_is_added_replaced_and_deleted_by_its_owner_alone(gm):
    made = send(gm, "post", ARMY, name="Rats", figures={"durability": 5})
    assert (made.status_code, made.json()["figures"]["damage"]) == (201, "d10")
    address = f"{ARMY}{made.json()['key']}/"
    send(gm, "put", address, name="Mice", aliases=["vermin"], figures={"durability": 2})
    assert gm.library("army")["Mice"].aliases == ("vermin",)
    assert GM("other").client.delete(address).status_code == 404
    assert gm.client.delete(address).status_code == 204
    assert "Mice" not in gm.library("army")


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("Lunar", {}, "already has"),
        ("New", {"hits": 0}, "from 1 to 200"),
        ("New", {"points": None}, "required"),
        ("New", {"weapons": "many"}, "key: value"),
        ("New", {"hitz": 1}, "no field “hitz”"),
        ("New", {"aliases": ["Novel"]}, "no field “aliases”"),
    ],
)
def test_a_bad_profile_is_refused_with_its_cause(gm, name, changes, cause):
    figures = gm.library()["Lunar"].figures | changes
    refusal = send(gm, "post", "/api/v1/library/gothic/", name=name, figures=figures)
    assert refusal.status_code == 400
    assert cause in refusal.json()["detail"]


def test_a_fault_of_the_whole_body_is_named_without_a_field(gm, monkeypatch):
    monkeypatch.setattr("tactical.library.changes.MAX_PROFILES", 0)
    reply = send(gm, "post", ARMY, name="Rats", figures={"durability": 5})
    assert reply.json()["detail"].startswith("A library holds up to 0 profiles")


def upload(gm, *contents, **options):
    as_bytes = (each.encode() if isinstance(each, str) else each for each in contents)
    files = [{"name": "fleet.cat", "content": encodebytes(each).decode()} for each in as_bytes]
    return send(gm, "post", "/api/v1/library/import/", files=files, **options)


def test_a_dry_run_of_an_import_tells_what_the_real_one_does_and_stores_nothing(gm):
    tried = upload(gm, CATALOGUE, ROSTER, add=[], dry_run=True).json()
    assert {each["name"]: each["taken"] for each in tried["classes"]} == {
        "Lancer": True,
        "Drifter": False,
    }
    assert tried["rosters"][0]["ships"] == [["Vigil", "Lancer"], ["Ward", "Lancer"]]
    assert tried["skipped"][0]["name"] == "Admiral"
    assert "Lancer" not in gm.library()

    assert upload(gm, CATALOGUE, ROSTER, add=[]).json() == tried
    assert gm.library().keys() & {"Lancer", "Drifter"} == {"Lancer"}


def test_an_import_takes_every_new_class_unless_told_otherwise(gm):
    upload(gm, CATALOGUE)
    assert gm.library().keys() >= {"Lancer", "Drifter"}
    assert {each["standing"] for each in upload(gm, CATALOGUE).json()["classes"]} == {"same"}


def test_a_full_shelf_of_rosters_takes_only_one_that_replaces_another(gm, monkeypatch):
    monkeypatch.setattr("tactical.gothic.battlescribe.review.MAX_ROSTERS", 1)
    name = upload(gm, ROSTER).json()["rosters"][0]["name"]
    assert "up to 1 rosters" in upload(gm, ROSTER).json()["detail"]
    assert upload(gm, ROSTER, replace=[name]).status_code == 200
    Roster.objects.update(name="Another")
    assert upload(gm, ROSTER, replace=[name]).status_code == 400


def test_an_import_needs_an_account_and_files_that_can_be_read(gm):
    address = "/api/v1/library/import/"
    assert Client().post(address, {}, "application/json").status_code == 401
    garbled = send(gm, "post", address, files=[{"name": "a.cat", "content": "флот"}])
    assert (garbled.status_code, "not Base64" in garbled.json()["detail"]) == (400, True)
    assert upload(gm, b"no fleet").json()["problems"][0]["place"] == "fleet.cat"
