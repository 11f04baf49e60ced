import json

import pytest

from gm_portal.battlescribe import read_fleet_files
from gm_portal.battlescribe.command import main
from gm_portal.battlescribe.documents import MAX_FILE_BYTES
from rules.problems import Refused
from tests.battlescribe import synthetic
from tests.battlescribe.synthetic import roster, selection, tag, unit, weapon, zipped

PATROL = roster(
    selection("Admiral", points=50),
    selection(
        "Heron",
        selection("Lance refit", profiles=[weapon("Prow Lance")], points=20),
        selection("Veteran crew", points=5),
        profiles=[unit()],
        points=150,
        customName="Żółw",
    ),
    selection(
        "Escorts",
        selection("Wren", profiles=[unit(Hits="1"), weapon("Battery")], points=90, number=3),
        customName="Red",
    ),
)


def read(data):
    return read_fleet_files([("synthetic", data)]).plain("en")


def test_a_roster_gives_named_ships_copies_and_points():
    found = read(PATROL)
    assert [(s["name"], s["class"], s["points"], s["squadron"]) for s in found["ships"]] == [
        ("Żółw", "Heron", 175, None),
        ("Wren 1", "Wren", 30, "Red"),
        ("Wren 2", "Wren", 30, "Red"),
        ("Wren 3", "Wren", 30, "Red"),
    ]
    assert [len(each["weapons"]) for each in found["classes"]] == [1, 1]
    assert "Veteran crew" in found["classes"][0]["notes"][0]
    assert "50 points" in found["skipped"][0]["reason"]


def test_zipped_and_re_encoded_files_read_the_same():
    assert read(zipped("patrol.ros", PATROL)) == read(PATROL)
    assert read(PATROL.decode().encode("utf-16")) == read(PATROL)


def test_new_recruit_json_reads_like_xml():
    cells = [{"name": name, "$text": text} for name, text in synthetic.UNIT.items()]
    ship = {
        "name": "Heron",
        "number": 2,
        "costs": [{"name": "pts", "value": 300}],
        "profiles": [{"name": "Hull", "typeName": "Unit", "characteristics": cells}],
    }
    fields = {"name": "Synthetic patrol", "gameSystemName": "Battlefleet Gothic"}
    data = json.dumps({"roster": fields | {"forces": [{"selections": [ship]}]}}).encode()
    assert read(data) == read(roster(selection("Heron", profiles=[unit()], points=300, number=2)))


LOOP = tag("infoGroups", tag("infoGroup", tag("infoLinks", tag("infoLink", targetId="a")), id="a"))
BAD_FILES = {
    "for Garden Wars, not": roster(game="Garden Wars"),
    "for another game": synthetic.catalogue(synthetic.profile("Unit", "Gnome", {"M": "6"})),
    "DOCTYPE": b'<!DOCTYPE roster [<!ENTITY a "b">]><roster>&a;</roster>',
    "cut short at line 1": PATROL[:-20],
    "not a BattleScribe": b"ships: []",
    "nested more than": b"<roster>" * 1000,
    "larger than 8 MB": zipped("big.ros", b" " * (MAX_FILE_BYTES + 1)),
    "archive is damaged": zipped("patrol.ros", PATROL)[:-30],
    "holds no": zipped("picture.png", b""),
    "more than 1000 ships": roster(selection("Wren", profiles=[unit()], number=10**8)),
    "in a circle": synthetic.catalogue(synthetic.entry("Heron", LOOP)),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_by_name_with_its_cause(cause):
    with pytest.raises(Refused, match=f"^synthetic: .*{cause}"):
        read(BAD_FILES[cause])


def test_the_command_prints_json_or_a_table_and_exits_2_for_a_bad_file(tmp_path, capsys):
    path = tmp_path / "patrol.ros"
    path.write_bytes(PATROL)
    assert main([str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == read(PATROL)
    assert main([str(path), "--lang", "pl"]) == 0
    assert "Heron  krążownik  175" in capsys.readouterr().out
    assert main([str(tmp_path / "absent.cat")]) == 2
    assert "absent.cat: The file cannot be opened" in capsys.readouterr().err
