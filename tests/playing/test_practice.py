"""Games against the default commander."""

from datetime import timedelta

import pytest
from django.utils import timezone

from gm_portal.playing import practice, tasks
from gm_portal.playing.rate_limits import PRACTICE_STARTS
from gm_portal.playing.shipped import find_shipped, shipped_with
from gm_portal.turns.models import Game, Turn
from gm_portal.turns.waves import waiting_for
from rules.registry import RULESETS
from tests.cast import Hosted, host
from tests.playing.filling import press

pytestmark = pytest.mark.django_db


def start(client, key="hexfleet", name="duel", seat=None):
    seat = seat or find_shipped(key, name).seat_names[-1]
    return client.post("/practice/", {"ruleset": key, "scenario": name, "seat": seat}, follow=True)


@pytest.mark.parametrize("language", ["en", "ru", "pl"])
def test_every_shipped_scenario_is_offered(client, language):
    page = client.get("/practice/", headers={"Accept-Language": language})
    assert page.text.count('name="scenario"') == sum(len(shipped_with(k)) for k in RULESETS)


@pytest.mark.parametrize("key", RULESETS)
def test_a_visitor_is_seated_at_once_and_their_orders_play_the_turn(client, key):
    scenario = min(shipped_with(key), key=lambda each: len(each.text))
    page = start(client, key, scenario.name)
    game = Hosted(page.context["game"])
    assert page.context["seat"].name == scenario.seat_names[-1]
    assert page.context["slot"].is_final
    assert not game.game.seed

    game.post(scenario.seat_names[-1])
    sent = client.get(f"{page.request['PATH_INFO']}sent/1/")
    assert f'data-onward="{game.url}1/"' in sent.text
    assert game.turn.number == 2


def test_sending_leads_to_the_result_and_the_next_orders(client):
    page = start(client)
    reply = press(client, press(client, page, action="suggest"), action="submit")
    assert client.get(reply.url).context["stage"] == "published"
    assert client.get(page.request["PATH_INFO"]).context["turn"].number == 2


@pytest.mark.parametrize("field", ["ruleset", "scenario", "seat"])
def test_an_unknown_choice_starts_nothing(client, field):
    data = {"ruleset": "hexfleet", "scenario": "demo", "seat": "Marek", field: "nobody"}
    assert client.post("/practice/", data).status_code == 400
    assert not Game.objects.exists()


def test_one_address_and_the_whole_portal_each_have_a_limit(client, monkeypatch):
    monkeypatch.setattr(PRACTICE_STARTS, "most", 1)
    monkeypatch.setattr(practice, "MOST_AN_HOUR", 2)
    statuses = []
    for address in ("192.0.2.1", "192.0.2.1", "192.0.2.2", "192.0.2.3"):
        client.defaults["REMOTE_ADDR"] = address
        statuses.append(start(client).status_code)
    assert statuses == [200, 429, 200, 429]


def test_only_idle_practice_games_are_pruned(client):
    real = host()
    idle, played = (Hosted(start(client).context["game"]) for _ in range(2))
    idle.post(waiting_for(idle.turn)[0])
    long_ago = timezone.now() - practice.KEPT_FOR - timedelta(hours=1)
    Game.objects.update(created_at=long_ago)
    Turn.objects.update(opened_at=long_ago)
    played.post(waiting_for(played.turn)[0])
    tasks.prune_practice()
    assert set(Game.objects.values_list("pk", flat=True)) == {real.id, played.id}
