import re

import pytest

from gm_portal.results.strength import MAX_POINTS
from gm_portal.turns import rollback
from gm_portal.turns.models import Resolution, Turn
from rules.phrases import LANGUAGES
from rules.registry import RULESETS, get_ruleset
from tests.cast import POSTS, THREE_CAPTAINS, host


def test_history_marks_a_withdrawn_turn_and_the_chart_leaves_it_out(played, client):
    rollback.roll_back(played.game.latest.turn, "A misread post", keep_orders=False)
    played.play(POSTS)
    assert client.get(f"{played.url}history/").text.count('class="is-withdrawn"') == 1
    page = client.get(f"{played.url}history/").text
    assert re.findall(r'slot-number">(.)', page) == ["1", "—", "0"]
    history = client.get(f"/api/v1/games/{played.id}/history/").json()
    listed = [(turn["turn"], turn["withdrawn"]) for turn in history["turns"]]
    assert listed == [(3, False), (1, True), (0, False)]
    assert [point["turn"] for point in history["strength"]] == [0, 3]
    assert history["strength"][0]["seats"] == {"G1": 20, "G2": 20, "G3": 20}


def test_the_map_moves_through_the_game_without_a_script(played, client):
    shown = [client.get(f"{played.url}history/?at={at}").context["shown"] for at in (0, "x")]
    assert [turn.number for turn in shown] == [0, 1]


def test_a_game_of_500_turns_is_paged_and_sampled(played, client, django_assert_max_num_queries):
    (result,) = Resolution.objects.filter(turn__number=1).values()
    turns = Turn.objects.bulk_create(
        Turn(game_id=played.id, number=number, status="published", title_json='{"code":"play.yes"}')
        for number in range(3, 501)
    )
    Resolution.objects.bulk_create(
        Resolution(**result | {"id": None, "turn_id": turn.pk}) for turn in turns
    )
    with django_assert_max_num_queries(15):
        page = client.get(f"{played.url}history/")
    assert len(page.context["entries"]) == 40
    strength = client.get(f"/api/v1/games/{played.id}/history/").json()["strength"]
    assert len(strength) <= MAX_POINTS + 1
    assert (strength[0]["turn"], strength[-1]["turn"]) == (0, 500)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("key", RULESETS)
def test_every_rule_has_its_anchor(client, key, language):
    page = client.get(f"/rules/{key}/?lang={language}").text
    assert [rule for rule in get_ruleset(key).rulebook if f'id="{rule.number}"' not in page] == []


def test_an_unknown_game_has_no_rules(client):
    assert client.get("/rules/").status_code == 200
    assert client.get("/rules/chess/").status_code == 404


def test_the_rulings_sheet_marks_origins_and_changed_switches(db, client):
    switch = next(each for each in get_ruleset("hexfleet").switches if each.kind == "integer")
    hosted = host(f"{THREE_CAPTAINS}rules: {{{switch.key}: {switch.value + 1}}}")
    page = client.get(f"{hosted.url}rules/")
    assert page.text.count("Changed; the default is") == 1
    assert "our ruling" in page.text
    posts = client.get(f"/api/v1/games/{hosted.id}/rulings/").json()["posts"]
    assert posts == [post["text"] for post in page.context["copy"]["posts"]]
