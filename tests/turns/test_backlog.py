"""Sweeps and ticks pile up while no worker runs. They must not multiply the backlog."""

from datetime import timedelta

import pytest
from celery import Celery
from django.utils import timezone

from gm_portal.turns import dispatch
from gm_portal.turns.clock.models import Countdown
from gm_portal.turns.clock.tasks import enforce, tick
from gm_portal.turns.tasks import sweep
from tests.cast import POSTS, host

pytestmark = pytest.mark.django_db


@pytest.fixture
def sent(monkeypatch, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    tasks = []
    monkeypatch.setattr(dispatch._broker, "send", lambda task, row_id: tasks.append(task))
    return tasks


def pile_up(time_machine, count):
    stamps = []
    for _ in range(count):
        time_machine.shift(15)
        stamps.append(timezone.now().timestamp())
    time_machine.shift(1)
    return stamps


def run(task, stamp):
    task.apply(headers={"sent_at": stamp})


def test_every_message_says_when_it_was_sent(sent):
    with Celery(broker="memory://", set_as_current=False) as app, app.connection() as connection:
        app.send_task("any", queue="stamped", connection=connection)
        with connection.SimpleQueue("stamped", no_ack=True) as queue:
            assert queue.get_nowait().headers["sent_at"] == pytest.approx(
                timezone.now().timestamp(), abs=0.01
            )


def test_a_pile_of_sweeps_sends_a_lost_task_once_however_slowly_it_drains(sent, time_machine):
    host().resolve(POSTS)
    sent.clear()
    for stamp in pile_up(time_machine, 5):
        run(sweep, stamp)
        time_machine.shift(20)
    assert sent == [dispatch.RESOLVE]

    run(sweep, *pile_up(time_machine, 1))
    assert sent == [dispatch.RESOLVE] * 2


def test_a_pile_of_ticks_sends_one_task_for_a_due_turn(sent, time_machine):
    host()
    Countdown.objects.update(act_at=timezone.now())
    for stamp in pile_up(time_machine, 5):
        run(tick, stamp)
    assert sent == [enforce.name]

    run(tick, *pile_up(time_machine, 1))
    assert sent == [enforce.name] * 2


def test_the_clock_goes_on_when_beats_machine_is_an_hour_slow(sent, time_machine):
    host()
    Countdown.objects.update(act_at=timezone.now())
    for _ in range(4):
        time_machine.shift(15)
        run(tick, (timezone.now() - timedelta(hours=1)).timestamp())
    assert sent == [enforce.name] * 2
