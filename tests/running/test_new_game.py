import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gm_portal.playing.shipped import shipped_with
from gm_portal.running.starting import landing_path
from gm_portal.site.game_pages import Pages
from gm_portal.turns.models import Game
from rules.registry import RULESETS
from tests.cast import THREE_CAPTAINS
from tests.running.pages import form_with

pytestmark = pytest.mark.django_db


def start(client, text, **options):
    form = form_with("title", client.post("/new/file/", {"text": text}))
    return client.post("/new/file/", form | options | {"action": "start"})


@pytest.mark.parametrize("path", ["/new/", "/new/file/", "/new/scenario/army/demo/"])
def test_starting_a_game_needs_an_account(client, path):
    assert client.get(path).url.startswith("/accounts/login/")


@pytest.mark.parametrize("key", RULESETS)
def test_every_shipped_scenario_has_a_picture_and_starts(signed_in, user, key):
    listing = signed_in.get("/new/").text
    for scenario in shipped_with(key):
        path = f"/new/scenario/{key}/{scenario.name}/"
        assert path in listing
        assert "<svg" in signed_in.get(f"{path}map.svg").text
        reply = signed_in.post(path, form_with("title", signed_in.get(path)))
        game = Game.objects.filter(parent=None).latest("created_at")
        assert reply.url == landing_path(game)
        assert (game.ruleset_key, game.members.get(role="gm").user) == (key, user)


def test_the_options_reach_the_game(signed_in):
    options = {"title": "Ours", "language": "pl", "visibility": "private"}
    start(signed_in, THREE_CAPTAINS, **options, gm_seat="G1", commanded=["G3"])
    game = Game.objects.get(**options)
    assert [seat.name for seat in game.seats.filter(is_played_by_gm=True)] == ["G1"]
    assert list(game.live_turn().standing()) == ["G3"]


def test_the_commander_takes_over_only_after_the_files_own_turns(signed_in):
    start(signed_in, THREE_CAPTAINS + "turns:\n  - G3: forward 1\n", commanded=["G1", "G2", "G3"])
    game = Game.objects.get()
    assert game.latest.turn.standing()["G3"].text == "forward 1"
    assert game.live_turn().status == "locked"


def test_the_gm_and_the_commander_cannot_share_a_seat(signed_in):
    reply = start(signed_in, THREE_CAPTAINS, gm_seat="G1", commanded=["G1"])
    assert (reply.status_code, Game.objects.count()) == (400, 0)
    assert form_with("title", reply)["text"] == [THREE_CAPTAINS]


def test_every_fault_of_an_uploaded_file_is_listed_with_its_line_and_the_text_is_kept(signed_in):
    broken = THREE_CAPTAINS.replace("facing: SE", "facing: UP").replace("05:06", "99:99")
    upload = SimpleUploadedFile("game.yaml", broken.encode("utf-16"))
    reply = signed_in.post("/new/file/", {"upload": upload})
    assert reply.status_code == 400
    assert [line[:2] for _fault, line in reply.context["faults"]] == ["G1", "G3"]
    assert "7" in reply.context["faults"][0][0]
    assert form_with("text", reply)["text"] == [broken]


def test_a_refused_post_in_the_file_starts_no_game(signed_in):
    reply = start(signed_in, THREE_CAPTAINS + "turns:\n  - G3: forward 40\n")
    assert (reply.status_code, Game.objects.count()) == (400, 0)
    assert reply.context["faults"][0][1] == "- G3: forward 40"


def test_a_registered_builder_is_offered(signed_in, monkeypatch):
    pages = Pages(setup_route="playing:practice")
    monkeypatch.setattr("gm_portal.site.game_pages._loaded", lambda key: pages)
    assert "/practice/?ruleset=army" in signed_in.get("/new/").text
