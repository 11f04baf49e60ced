import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gm_portal.reports.commands import adjudicate
from rules.files.plain_data import dump, load
from rules.posts import read_back
from tests.cast import host
from tests.inputs.sizes import sized

TENFOLD = [("hexfleet", 200), ("gothic", 200), ("army", 600), ("galaxy", 500)]


def under_caps(group):
    done = subprocess.run(
        [sys.executable, "-m", "tests.inputs.extremes", group],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
def test_input_past_a_limit_is_refused_by_name_under_caps_on_memory_and_time():
    from tests.inputs.extremes import PAST

    found = under_caps("past")
    assert {name: found[name] for name, (code, _) in PAST.items() if code not in found[name]} == {}


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
def test_the_worst_legal_input_is_taken_under_the_same_caps():
    found = under_caps("worst")
    assert found
    assert not any(found.values()), found


@pytest.mark.django_db
@pytest.mark.parametrize(("key", "size"), TENFOLD)
def test_ten_times_the_usual_size_plays_by_the_api_and_from_a_file(key, size, tmp_path, capsys):
    hosted = host(text := sized(key, size))
    ruleset, gm = hosted.game.ruleset, hosted.bot("gm")
    turn = f"/api/v1/games/{hosted.id}/turns/1/"
    posts = {}
    for seat in hosted.turn.asked:
        view = hosted.view(seat)
        posts[seat] = read_back(ruleset, view, ruleset.command(view), "ru")
        body = {"text": posts[seat]}
        reply = hosted.bot(seat).put(f"{turn}orders/{seat}/", body, content_type="application/json")
        assert reply.json()["saved"]
    body = {"resolution": gm.get(f"{turn}preview/").json()["id"]}
    assert gm.post(f"{turn}approve/", body, content_type="application/json").status_code == 200

    path = tmp_path / "large.yaml"
    path.write_text(dump(load(text).value | {"turns": [posts]}), encoding="utf-8")
    assert adjudicate.main([str(path), "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["state"] == gm.get(turn).json()["state"]


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/api/v1/practice/", "/api/v1/games/", "/practice/"])
def test_a_body_past_the_limit_is_refused_with_the_limit_on_any_route(client, path):
    reply = client.post(path, b" " * (8 * 2**20 + 1), content_type="application/json")
    assert reply.status_code == 413
    assert "up to 8 MB" in reply.text


@pytest.mark.django_db
def test_an_upload_past_the_limit_is_refused_in_the_readers_language(client, settings):
    settings.MAX_UPLOAD_BYTES = 2**20
    upload = SimpleUploadedFile("fleet.cat", b" " * 2**20)
    reply = client.post("/practice/", {"files": upload}, headers={"Accept-Language": "pl"})
    assert reply.status_code == 413
    assert "najwyżej 1 MB" in reply.text


@pytest.mark.django_db
def test_too_many_forms_from_one_address_stop_only_its_forms(client, settings):
    settings.FORMS_A_MINUTE = 2
    refused = [client.post("/accounts/logout/").status_code == 429 for _ in range(3)]
    assert refused == [False, False, True]
    assert client.get("/").status_code == 200
    assert client.post("/accounts/logout/", REMOTE_ADDR="192.0.2.7").status_code != 429


@pytest.mark.django_db
def test_too_many_api_requests_with_one_token_stop_only_that_token(settings):
    settings.API_REQUESTS_A_MINUTE = 2
    hosted = host()
    path = f"/api/v1/games/{hosted.id}/"
    assert [hosted.bot("G1").get(path).status_code for _ in range(3)] == [200, 200, 429]
    assert hosted.bot("G2").get(path).status_code == 200
