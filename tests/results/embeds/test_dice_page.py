from collections import Counter
from random import Random

import pytest

from gm_portal.results.dice_count import dice_count_of
from gm_portal.results.fairness import Tally, chi_squared_tail
from gm_portal.turns.records import public_record
from gm_portal.turns.rollback import roll_back
from rules.registry import RULESETS
from tests.cast import host, host_demo


def faces_in(*resolutions):
    """The rolled dice by the records' own lists, which the count does not read."""
    return Counter(
        (roll.sides, face)
        for resolution in resolutions
        for roll in public_record(resolution).rolls
        for index, face in enumerate(roll.faces, roll.first)
        if index not in roll.given and roll.sides > 1
    )


def counted(game):
    return {
        (size.tally.sides, face): times
        for size in dice_count_of(game).sizes
        for face, times in size.tally.faces.items()
    }


@pytest.mark.parametrize(
    ("statistic", "freedom", "chance"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (27.877, 9, 0.001), (18.338, 19, 0.5)],
)
def test_the_chance_agrees_with_the_printed_tables(statistic, freedom, chance):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(chance, rel=1e-3)


@pytest.mark.parametrize(
    ("counts", "reading"),
    [
        ((0, 0, 0, 0, 0, 29), "too_few"),
        ((5, 5, 5, 5, 5, 5), "ordinary"),
        ((5, 8, 9, 8, 10, 20), "uneven"),
        ((0, 0, 0, 0, 0, 30_000), "very_uneven"),
    ],
)
def test_the_reading_waits_for_five_dice_a_face(counts, reading):
    assert Tally(6, dict(enumerate(counts, 1))).reading == reading


@pytest.mark.parametrize("sides", [6, 30, 100])
def test_fair_dice_look_odd_about_once_in_twenty(sides):
    chance = Random(sides)
    faces = range(1, sides + 1)
    tallies = [Tally(sides, Counter(chance.choices(faces, k=200))) for _ in range(400)]
    assert 8 <= sum(tally.reading != "ordinary" for tally in tallies) <= 34
    assert 8 <= sum(tally.luck != "usual" for tally in tallies) <= 34
    assert sum(bar.count for bar in tallies[0].bars) == 200


@pytest.mark.parametrize("key", RULESETS)
def test_every_game_counts_exactly_its_public_dice(db, key):
    hosted = host_demo(key)
    results = [hosted.game.latest, hosted.play()]
    results += [battle.game.latest for battle in hosted.battles]
    assert counted(hosted.game) == faces_in(*results)
    assert hosted.browser("gm").get(hosted.url + "dice/?lang=ru").status_code == 200


def test_a_campaign_counts_its_battles(db):
    campaign = host_demo("galaxy")
    while not campaign.battles:
        campaign.play()
    before = Counter(counted(campaign.game))
    battle = campaign.battles[0]
    thrown = Counter()
    while not thrown:
        thrown = faces_in(battle.play())
    assert Counter(counted(campaign.game)) == before + thrown


def test_given_and_withdrawn_dice_are_counted_apart(played, client):
    standing = client.get(f"/api/v1/games/{played.id}/dice/").json()
    assert standing["given"][0]["faces"] == {"1": 1, "5": 1, "8": 1}
    assert {each["seat"] for each in standing["rolled"][0]["seats"]} >= {"G1", "G2"}
    roll_back(played.game.latest.turn, "A slip", keep_orders=False)
    dice_count = dice_count_of(played.game)
    assert dice_count.count == 0
    assert dice_count.withdrawn[0].count == standing["rolled"][0]["count"]
    assert "In withdrawn results" in client.get(played.url + "dice/").text


def test_a_game_without_rolled_dice_says_so(db, client):
    assert "No dice have been rolled" in client.get(host().url + "dice/").text


def test_a_private_games_dice_need_its_key(private, client):
    assert client.get(private.url + "dice/").status_code == 404
    assert client.get(private.url + "dice/", {"key": private.game.share_key}).status_code == 200
