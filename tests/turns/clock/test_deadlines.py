from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from gm_portal.turns import waves
from gm_portal.turns.clock import deadlines, signals, tasks
from gm_portal.turns.clock.models import Clock, Heartbeat
from gm_portal.turns.clock.schedule import next_clock_time
from tests.cast import POSTS, host, host_demo
from tests.turns.test_battles import after_the_landing

pytestmark = pytest.mark.django_db

START = datetime(2027, 3, 1, 12, tzinfo=UTC)


def hours(count):
    return timedelta(hours=count)


class Time:
    def __init__(self, machine):
        self.machine = machine
        machine.move_to(START, tick=False)

    @property
    def now(self):
        return timezone.now()

    def passes(self, count, *, portal_is_up=True):
        tasks.tick()
        self.machine.shift(hours(count))
        if portal_is_up:
            Heartbeat.objects.update(at=self.now)
        tasks.tick()


@pytest.fixture(autouse=True)
def time(time_machine):
    return Time(time_machine)


@pytest.fixture
def heard():
    calls = []

    def listen(signal, turn, **_):
        calls.append(("near" if signal is signals.deadline_near else "missed", turn.wave))

    signals.deadline_near.connect(listen)
    signals.deadline_missed.connect(listen)
    yield calls
    signals.deadline_near.disconnect(listen)
    signals.deadline_missed.disconnect(listen)


def timed(**settings):
    hosted = host()
    deadlines.configure(hosted.game, **settings)
    return hosted


def test_each_player_of_an_open_wave_gets_a_slot_of_their_own(time):
    hosted = timed(slot=hours(3))
    time.passes(1)
    assert hosted.turn.deadline == START + hours(3)
    hosted.post("G3", POSTS["G3"])
    assert hosted.turn.deadline == START + hours(4)


def test_a_sealed_turn_has_one_period_of_any_length():
    hosted = host_demo("army")
    deadlines.configure(hosted.game, period=timedelta(minutes=10))
    assert hosted.turn.deadline == START + timedelta(minutes=10)


def test_a_campaign_has_two_days_of_24_hours_and_its_battles_shorter_rounds():
    assert host_demo("galaxy").turn.deadline == START + hours(24)
    hosted = after_the_landing()
    assert hosted.turn.deadline == START + hours(24)
    assert hosted.battles[0].turn.deadline == START + hours(6)


def test_the_end_of_the_tactical_day_finishes_its_battles(time):
    hosted = after_the_landing()
    deadlines.configure(hosted.game, missed="default", battle_period=hours(48))
    time.passes(24)
    assert (hosted.battles[0].game.status, hosted.preview.status) == ("over", "ready")


@pytest.mark.parametrize(
    ("after", "at", "due"),
    [
        ("2027-03-27T18:59", "20:00", "2027-03-27T19:00"),
        ("2027-03-27T19:00", "20:00", "2027-03-28T18:00"),
        ("2027-03-27T19:00", "02:30", "2027-03-28T01:30"),
        ("2027-10-30T19:00", "20:00", "2027-10-31T19:00"),
        ("2027-10-31T00:30", "02:30", "2027-11-01T01:30"),
    ],
)
def test_clock_times_hold_across_daylight_saving(after, at, due):
    clock = Clock(times=[at], zone="Europe/Warsaw")
    assert next_clock_time(clock, datetime.fromisoformat(after + "Z")).isoformat()[:16] == due


def test_a_clock_time_that_is_too_soon_or_on_a_day_off_is_passed_over():
    hosted = timed(mode="times", times=["13:00"], weekdays=[0, 3], slot=None)
    assert hosted.turn.deadline == START + timedelta(days=3, hours=1)


def test_a_waiting_game_warns_once_and_then_shows_who_is_late(time, heard):
    hosted = timed(slot=hours(2))
    for _ in range(12):
        time.passes(0.25)
    assert heard == [("near", 0), ("missed", 0)]
    assert deadlines.late_seats(hosted.turn) == ["G3"]
    assert "Past the deadline: G3" in hosted.browser().get(hosted.url).text


def test_orders_count_during_the_grace_and_the_slot_closes_after_it(time):
    hosted = timed(slot=hours(2), grace=hours(1), missed="default")
    time.passes(2.5)
    assert hosted.post("G3", POSTS["G3"]).submission
    time.passes(3)
    assert waves.waiting_for(hosted.turn) == ["G2"]
    assert list(waves.declared(hosted.turn)) == ["G3"]


def test_the_default_commander_may_play_for_a_late_player(time):
    hosted = timed(missed="commander")
    for _ in range(3):
        time.passes(12)
    commanded = [event.seat for event in hosted.preview.events if event.code == "play.commanded"]
    assert commanded == ["G3", "G1", "G2"]


def test_a_repeated_task_closes_one_slot_only(time):
    hosted = timed(missed="default")
    time.passes(12)
    tasks.enforce(hosted.turn.pk)
    assert waves.waiting_for(hosted.turn) == ["G1"]


def test_a_pause_keeps_the_time_that_was_left(time):
    hosted = timed(missed="default")
    time.passes(5)
    deadlines.pause(hosted.game)
    time.passes(100)
    assert (hosted.turn.deadline, hosted.turn.wave) == (None, 0)
    deadlines.resume(hosted.game)
    assert hosted.turn.deadline == time.now + hours(7)


def test_a_slot_that_opens_during_a_pause_starts_when_the_pause_ends(time):
    hosted = host()
    deadlines.pause(hosted.game)
    hosted.post("G3", POSTS["G3"])
    time.passes(100)
    deadlines.resume(hosted.game)
    assert hosted.turn.deadline == time.now + hours(12)


def test_a_late_turn_is_extended_from_now_and_a_double_click_extends_once(time):
    hosted = host()
    time.passes(20)
    form = {"action": "extend", "hours": "1,5", "seen": hosted.turn.deadline.isoformat()}
    for _ in range(2):
        hosted.browser("gm").post(hosted.url + "clock/", form)
    assert hosted.turn.deadline == time.now + hours(1.5)


def test_an_outage_gives_the_time_back_and_says_why(time):
    hosted = timed(missed="default")
    time.passes(10)
    time.passes(5, portal_is_up=False)
    assert (hosted.turn.wave, hosted.turn.deadline) == (0, time.now + hours(2))
    assert "The portal was down" in hosted.browser().get(hosted.url).text


@pytest.mark.parametrize("age", [1, 30])
@pytest.mark.parametrize("wrong_by", [24, -24])
def test_a_tick_with_the_clock_a_day_wrong_moves_no_deadline(time, wrong_by, age):
    hosted = timed(missed="default", slot=hours(36))
    time.passes(age)
    for shift in (wrong_by, -wrong_by):
        time.passes(shift, portal_is_up=False)
        assert (hosted.turn.wave, hosted.turn.deadline) == (0, time.now + hours(36 - age))
    time.passes(36 - age)
    assert hosted.turn.wave == 1


def test_a_leap_ahead_is_no_longer_called_an_outage_but_a_real_one_still_is(time):
    hosted = timed()
    for count in (2, 24, -24):
        time.passes(count, portal_is_up=False)
    assert [each.amount for each in hosted.game.clock_adjustments.all()] == [hours(2)]


@pytest.mark.parametrize("has_ticked", [True, False])
def test_waves_that_open_under_and_just_after_a_fast_clock_have_their_own_time(time, has_ticked):
    tasks.tick()
    time.machine.shift(hours(24))
    if has_ticked:
        tasks.tick()
    under = timed(slot=hours(36))
    time.machine.move_to(START, tick=False)
    after = timed(slot=hours(36))
    tasks.tick()
    assert under.turn.deadline == after.turn.deadline == START + hours(36)


def test_a_task_from_before_an_outage_closes_nothing(time):
    hosted = timed(missed="default")
    time.passes(11)
    time.machine.shift(hours(5))
    tasks.enforce(hosted.turn.pk)
    assert hosted.turn.wave == 0


def test_the_page_names_a_bad_time_and_keeps_what_was_typed():
    hosted = host()
    gm = hosted.browser("gm")
    fields = gm.get(hosted.url + "clock/").context["form"]
    form = {field.name: field.value() for field in fields} | {"action": "save", "mode": "times"}
    refused = gm.post(hosted.url + "clock/", form | {"times": "9, 25:00"})
    assert (refused.status_code, "“25:00” is not a time" in refused.text) == (400, True)
    assert 'value="9, 25:00"' in refused.text
    gm.post(hosted.url + "clock/", form | {"times": "20.30; 9"})
    assert deadlines.clock_of(hosted.game).times == ["09:00", "20:30"]


def test_the_api_sets_pauses_and_extends_for_the_gm_only():
    hosted = host()
    gm, route = hosted.bot("gm"), f"/api/v1/games/{hosted.id}/"
    assert hosted.bot("G1").patch(route + "clock/", {}, "application/json").status_code == 403
    assert gm.patch(route + "clock/", {"slot": 0}, "application/json").status_code == 400
    assert gm.patch(route + "clock/", {"slot": 2}, "application/json").json()["slot"] == 2
    gm.post(route + "turns/1/extend/", {"hours": 1}, "application/json")
    assert hosted.turn.deadline == START + hours(3)
    assert (
        gm.patch(route + "clock/", {"paused": True}, "application/json").json()["deadline"] is None
    )
