import pytest

from gm_portal.turns import locking, publishing, rewinding, rollback
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.records import public_record
from rules.adjudication import adjudicate
from rules.files.plain_data import dump
from rules.gamefile import game_file_from
from tests.cast import Hosted, host
from tests.games.cases import FOLDER, cases_in

pytestmark = pytest.mark.django_db

LANDING = cases_in(FOLDER / "galaxy.yaml")[-1]
BATTLE = LANDING["turns"][1]["battles"]["Медуза V"]


def after_the_landing(**rules):
    return host(dump(LANDING | {"turns": LANDING["turns"][:1], "rules": rules}))


def fight(battle):
    for posts in BATTLE:
        battle.resolve(posts)


def owner(hosted):
    publishing.approve(hosted.turn, hosted.preview.pk)
    return public_record(hosted.game.latest).state["planets"]["Медуза V"]["owner"]


def test_a_battle_publishes_by_itself_and_its_end_brings_the_day_to_the_gm():
    hosted = after_the_landing()
    [battle] = hosted.battles
    assert hosted.turn.status == "open"
    fight(battle)
    assert (battle.game.status, hosted.preview.status) == ("over", "ready")
    assert owner(hosted) == "Гвардия"


def test_a_factions_token_works_in_its_battle():
    hosted = after_the_landing()
    bot = hosted.bot("Орки")
    [battle] = bot.get(f"/api/v1/games/{hosted.id}/").json()["awaiting"]["battles"]
    route = f"/api/v1/games/{battle['game']}/turns/1/orders/Орки/"
    assert bot.put(route, {"text": "фаланга"}, "application/json").json()["saved"]


def test_locking_the_day_plays_out_an_unfinished_battle():
    hosted = after_the_landing()
    locking.lock(hosted.turn)
    assert (hosted.battles[0].game.status, hosted.preview.status) == ("over", "ready")


def test_a_carried_over_battle_is_the_same_game_on_the_next_tactical_day():
    hosted = after_the_landing(unfinished_battles="carry_over")
    [battle] = hosted.battles
    hosted.play({})
    hosted.play({})
    assert [each.id for each in hosted.battles] == [battle.id]
    fight(battle)
    assert owner(hosted) == "Гвардия"


def test_rolling_back_the_landing_voids_its_battle_and_a_replay_opens_a_new_one():
    hosted = after_the_landing()
    [battle] = hosted.battles
    landing = hosted.game.latest.turn
    assert [Hosted(each).id for each in rewinding.battles_voided_by(landing)] == [battle.id]
    replay = rollback.roll_back(landing, "a mistake", keep_orders=True)
    publishing.approve(replay, hosted.preview.pk)
    assert battle.game.status == "void"
    assert hosted.battles[0].id != battle.id


def test_rolling_back_an_ended_battle_takes_its_outcome_from_the_waiting_day():
    hosted = after_the_landing()
    [battle] = hosted.battles
    fight(battle)
    rollback.roll_back(battle.game.latest.turn, "a mistake", keep_orders=False)
    assert (hosted.turn.status, hosted.preview) == ("open", None)
    battle.resolve(BATTLE[1])
    assert owner(hosted) == "Гвардия"


def test_a_battle_that_the_campaign_has_counted_cannot_be_rolled_back_alone():
    hosted = after_the_landing()
    [battle] = hosted.battles
    fight(battle)
    owner(hosted)
    with pytest.raises(Conflict, match="campaign"):
        rollback.roll_back(battle.game.latest.turn, "too late", keep_orders=False)


def test_a_file_with_battles_loads_to_the_state_that_adjudicate_gives():
    assert host(dump(LANDING)).game.latest.state == adjudicate(game_file_from(LANDING)).state
