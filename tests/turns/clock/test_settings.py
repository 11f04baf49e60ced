"""A clock setting either acts or is not offered."""

from datetime import UTC, datetime, timedelta

import pytest

from gm_portal.running.clock_forms import ClockForm
from gm_portal.turns.clock import deadlines
from gm_portal.turns.clock.models import Clock
from gm_portal.turns.clock.schedule import due, in_effect
from rules.registry import RULESETS, get_ruleset
from tests.cast import host, host_demo
from tests.games.sparring import open_states
from tests.turns.test_battles import after_the_landing

pytestmark = pytest.mark.django_db

START = datetime(2027, 3, 1, 12, tzinfo=UTC)
TIMING = {
    **dict.fromkeys(("period", "slot", "tactical_day", "battle_period"), timedelta(hours=77)),
    "least_notice": timedelta(hours=77),
    "times": ["21:00"],
    "weekdays": [4],
}


@pytest.fixture(autouse=True)
def _noon(time_machine):
    time_machine.move_to(START, tick=False)


def host_kind(key):
    if key != "gothic, phased":
        return host_demo(key)
    ships = "{ships: [{name: %s, class: Lunar}]}"
    seats = f"{{A: {ships % 'Agrippa'}, B: {ships % 'Bellator'}}}"
    return host(f"ruleset: gothic\nrules: {{pace: phased}}\nsetup: {{seats: {seats}}}")


def turns_of_each_kind(key):
    hosted = host_kind(key)
    turns = [hosted.turn]
    if key == "gothic, phased":
        hosted.play()
        turns.append(hosted.turn)
    if key == "galaxy":
        hosted = after_the_landing()
        turns += [hosted.turn, hosted.battles[0].turn]
    return turns


def save(hosted, **changes):
    gm, url = hosted.browser("gm"), f"{hosted.url}clock/"
    shown = {field.name: field.value() for field in gm.get(url).context["form"]}
    return gm.post(url, shown | changes | {"action": "save"}, follow=True)


@pytest.mark.parametrize("key", RULESETS)
def test_a_ruleset_declares_the_waves_that_it_asks_for(key):
    ruleset = get_ruleset(key)
    for state in open_states(key):
        for wave in ruleset.awaiting(state).waves:
            assert ruleset.has_open_waves(state) if wave.is_open else ruleset.has_sealed_waves


@pytest.mark.parametrize("key", [*RULESETS, "gothic, phased"])
def test_the_settings_in_effect_are_those_that_move_a_deadline(key):
    turns = turns_of_each_kind(key)

    def deadlines_with(**settings):
        return [due(Clock(**{"times": ["20:00"], **settings}), turn, START) for turn in turns]

    for mode in Clock.Mode:
        usual = deadlines_with(mode=mode)
        moving = {
            name for name in TIMING if deadlines_with(mode=mode, **{name: TIMING[name]}) != usual
        }
        assert moving == set(in_effect(turns[0].game, mode)) & set(TIMING), mode


@pytest.mark.parametrize(
    ("key", "lengths"),
    [
        ("hexfleet", {"slot"}),
        ("army", {"period"}),
        ("gothic", {"period"}),
        ("gothic, phased", {"period", "slot"}),
        ("galaxy", {"period", "tactical_day", "battle_period"}),
    ],
)
def test_the_page_offers_the_lengths_of_its_kind_of_game(key, lengths):
    hosted = host_kind(key)
    page = save(hosted, mode="times", times="20:00").text
    offered = {name for name in ClockForm.base_fields if f'name="{name}"' in page}
    assert offered & {"period", "slot", "tactical_day", "battle_period"} == lengths
    assert hosted.turn.deadline == START + timedelta(hours=8)
    assert 'The clock is set. Deadline: <time datetime="2027-03-01T20:00:00+00:00"' in page


def test_a_battles_page_offers_its_campaigns_settings():
    battle = after_the_landing().battles[0]
    page = save(battle, battle_period="2")
    assert "slot" not in page.context["form"].fields
    assert battle.turn.deadline == START + timedelta(hours=2)


def test_a_hex_game_with_no_slot_shows_the_length_that_acts():
    hosted = host()
    deadlines.configure(hosted.game, slot=None, period=timedelta(hours=30))
    assert save(hosted).context["form"]["slot"].value() == "30"


def test_a_paused_clock_shows_the_time_that_a_new_setting_leaves():
    hosted = host()
    deadlines.pause(hosted.game)
    assert "Time left after the pause: 5\xa0hours" in save(hosted, slot="5").text


def test_the_api_refuses_a_change_that_would_do_nothing():
    hosted = host()
    gm, route = hosted.bot("gm"), f"/api/v1/games/{hosted.id}/clock/"

    def patch(**body):
        return gm.patch(route, body, "application/json")

    for name, value in (("period", 48), ("battle_period", 1), ("times", ["20:00"])):
        refused = patch(**{name: value}, grace=3)
        assert (refused.status_code, name in refused.text) == (400, True)
    settings = gm.get(route).json()
    assert (settings["grace"], "period" in settings["in_effect"]) == (0, False)
    assert patch(**{name: settings[name] for name in ClockForm.base_fields}).status_code == 200
    assert patch(period=48, slot=None).json()["deadline"] == "2027-03-03T12:00:00Z"
    assert patch(mode="times", times=["20:00"]).json()["deadline"] == "2027-03-01T20:00:00Z"
