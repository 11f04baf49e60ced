import pytest
from django.test import Client

from gm_portal.turns.models import Game
from tests.cast import POSTS, THREE_CAPTAINS, host

pytestmark = pytest.mark.django_db

JSON = "application/json"


def get(hosted, path):
    return hosted.bot("gm").get(f"/api/v1/games/{hosted.id}/{path}").json()


def post(hosted, path, status=200, **body):
    reply = hosted.bot("gm").post(f"/api/v1/games/{hosted.id}/{path}", body, JSON)
    assert reply.status_code == status, reply.text
    return reply.json()


def test_an_account_starts_a_game_and_finds_it_on_its_desk(signed_in):
    body = {"scenario": "hexfleet/duel", "title": "Ours"}
    started = signed_in.post("/api/v1/games/", body, JSON).json()
    assert len(started["seats"]) == 2
    bot = Client(headers={"Authorization": f"Bearer {started['gm']['token']}"})
    for client in (signed_in, bot):
        assert [item["title"] for item in client.get("/api/v1/desk/").json()] == ["Ours"]
    assert bot.post("/api/v1/games/", body, JSON).status_code == 403
    assert Client().post("/api/v1/games/", body, JSON).status_code == 401


def test_a_session_cannot_start_a_game_without_its_csrf_token(user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user)
    assert client.post("/api/v1/games/", {"scenario": "army/demo"}, JSON).status_code == 403


def test_a_bad_file_is_refused_with_its_line(signed_in):
    reply = signed_in.post("/api/v1/games/", {"file": THREE_CAPTAINS.replace("SE", "UP")}, JSON)
    assert [problem["line"] for problem in reply.json()["problems"]] == [7]
    assert not Game.objects.exists()


def test_a_thread_is_read_confirmed_and_the_late_seat_skipped():
    hosted = host()
    read = post(hosted, "turns/1/paste/", text="Zbyszek: forward 1\nMarek: forward 40")
    assert [each["seat"] for each in read] == ["G3", "G1"]
    refusal = post(hosted, "turns/1/paste/confirm/", 400, posts=read)
    assert refusal["detail"].startswith("G1: ")
    post(hosted, "turns/1/paste/confirm/", posts=read[:1])
    post(hosted, "turns/1/skip/", wave=1)
    assert [each["progress"] for each in get(hosted, "review/")["posts"]] == [
        "declared",
        "silent",
        "to_post",
    ]
    assert post(hosted, "turns/1/skip/", wave=2)["status"] == "locked"
    assert {row["name"] for row in get(hosted, "review/")["changes"]} >= {"Burza"}


def test_every_kind_of_correction_is_made_listed_and_taken_back():
    hosted = host()
    hosted.resolve(POSTS)
    path = "turns/1/corrections/"
    assert post(hosted, f"{path}orders/G3/", text="forward 2", dry_run=True)["id"] is None
    post(hosted, f"{path}orders/G3/", text="forward 2", reason="Typo")
    post(hosted, f"{path}dice/", **get(hosted, f"{path}dice/")[0], reason="Table")
    ship = get(hosted, f"{path}pieces/")[0]
    edit = {"action": "change", "kind": ship["kind"], "id": ship["id"], "reason": "Mine"}
    post(hosted, f"{path}pieces/", 400, **edit, values={"hull": {"a": 1}})
    post(hosted, f"{path}pieces/", **edit, values={"hull": 3})
    post(hosted, f"{path}house-rules/", values={"turn_limit": 9}, reason="Holidays")
    post(hosted, f"{path}roll/", count=1, sides=6, reason="Weather")
    story = post(hosted, f"{path}story/", text="A comet.")
    assert get(hosted, f"{path}house-rules/")["figures"][0]["value"] == 9
    post(hosted, f"{path}take-back/", **story)
    post(hosted, f"{path}take-back/", 404, id=10**30)
    kinds = [each["kind"] for each in get(hosted, "review/")["corrections"]]
    assert kinds == ["orders", "die", "edit", "house_rules", "free_roll"]


def test_a_battle_is_finished_and_its_campaign_rolled_back_and_ended(campaign):
    [battle] = campaign.battles
    assert get(campaign, "review/")["battles"] == [battle.id]
    assert post(battle, "finish/")["status"] == "over"
    assert get(campaign, "turns/1/rollback/")["battles"] == [battle.id]
    assert post(campaign, "turns/1/rollback/", reason="Oops", keep_orders=False)["status"] == "open"
    assert post(campaign, "end/") == {"turn": None, "status": "over"}
    post(campaign, "end/", 409)
