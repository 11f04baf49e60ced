"""Wherever a file comes in, one that is not Unicode is refused until its encoding is named."""

import json
from base64 import b64encode
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from campaigns.models import Campaign
from gm_portal.accounts.models import User
from gm_portal.cli import main
from gm_portal.turns.records import record_file
from rules.registry import RULESETS
from tactical.models import PendingImport
from tests.battlescribe.synthetic import roster, selection, unit
from tests.campaigns.galaxies import THREE_POWERS
from tests.cast import POSTS, THREE_CAPTAINS, host
from tests.inputs.test_as_people_save import sample, state_after

CODE_PAGES = {"hexfleet": "cp1250", "galaxy": "cp1250", "army": "cp1251", "gothic": "cp1251"}
GAME = THREE_CAPTAINS.replace("Three captains", "Аврора").replace("Orzeł", "Orzel")
FLEET = roster(selection("Аврора", profiles=[unit()])).decode().encode("koi8-r")
REFUSAL = "is not Unicode text"


@pytest.fixture
def gm(client, db):
    client.force_login(User.objects.create_user("gm"))
    return client


@pytest.fixture
def run_named(tmp_path, capsys):
    """What a command prints once told the encoding, having been refused without it."""

    def run_named(command, data, encoding, *options):
        (tmp_path / "file").write_bytes(data)
        arguments = [command, str(tmp_path / "file"), *options]
        assert main(arguments) == 2
        assert REFUSAL in capsys.readouterr().err
        assert main([*arguments, "--encoding", encoding]) == 0
        return capsys.readouterr().out

    return run_named


def upload_named(client, address, data, file_field, encoding_field="encoding", **others):
    def send(encoding):
        fields = {file_field: SimpleUploadedFile("file", data), encoding_field: encoding}
        return client.post(address, fields | others)

    refused = send("")
    assert refused.status_code == 400
    assert REFUSAL in refused.text
    assert "Choose the file again" in refused.text
    assert "--encoding" not in refused.text
    without_file = client.post(address, {encoding_field: "koi8-r"} | others)
    assert without_file.status_code == 400
    assert "No file was sent. Choose the file again" in without_file.text
    assert f'<select name="{encoding_field}"' in refused.text
    assert '<option value="koi8-r">Cyrillic (koi8-r)' in refused.text
    assert send("punycode").status_code == 400
    return send("koi8-r")


@pytest.mark.parametrize("key", RULESETS)
def test_adjudicate(run_named, key):
    data = sample(key).encode(CODE_PAGES[key])
    printed = run_named("adjudicate", data, CODE_PAGES[key], "--format", "json")
    assert json.loads(printed)["state"] == state_after(sample(key))


def test_ships(run_named):
    assert "Аврора" in run_named("ships", FLEET, "koi8-r")


@pytest.mark.django_db
def test_verify(run_named):
    record = record_file(host().play(POSTS)).decode()
    assert "the same result" in run_named("verify", record.encode("gb18030"), "gb18030")


@pytest.mark.django_db
def test_load(tmp_path):
    path, printed = tmp_path / "game.yaml", StringIO()
    path.write_bytes(GAME.encode("koi8-r"))
    with pytest.raises(CommandError, match=REFUSAL):
        call_command("load", path)
    call_command("load", path, "--encoding", "koi8-r", stdout=printed)
    assert printed.getvalue().startswith("Аврора\n")


def test_the_new_game_page(gm):
    page = upload_named(gm, "/new/file/", GAME.encode("koi8-r"), "upload")
    assert page.context["file"].title == "Аврора"


def test_the_galaxy_page(gm):
    data = THREE_POWERS.replace("Three powers", "Аврора").encode("koi8-r", "replace")
    upload_named(gm, "/campaigns/", data, "import-upload", "import-encoding", way="import")
    assert Campaign.objects.get().title == "Аврора"


def test_the_library_page(gm):
    upload_named(gm, "/library/import/", FLEET, "files")
    assert "Аврора" in PendingImport.objects.get().found


def test_the_library_api(gm):
    def send(**options):
        body = {"files": [{"name": "a.ros", "content": b64encode(FLEET).decode()}], **options}
        return gm.post("/api/v1/library/import/", body, content_type="application/json")

    assert REFUSAL in send().text
    assert send(encoding="koi8-r").json()["rosters"][0]["ships"] == [["Аврора", "Аврора"]]
