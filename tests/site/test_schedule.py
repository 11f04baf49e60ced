from datetime import timedelta
from unittest.mock import Mock

import pytest
from celery.beat import Service
from django.utils import timezone

from gm_portal.celery import app
from gm_portal.turns import tasks
from tests.cast import POSTS, host


@pytest.mark.parametrize("days", [1, -1])
def test_periodic_work_goes_on_after_the_clock_was_a_day_wrong(time_machine, settings, days):
    time_machine.move_to(timezone.now(), tick=False)
    scheduler = Service(app, scheduler_cls=app.conf.beat_scheduler).scheduler
    scheduler.producer = None
    scheduler.apply_entry = sent = Mock()

    def run_for(seconds):
        sent.reset_mock()
        for _ in range(seconds):
            time_machine.shift(1)
            while scheduler.tick() == 0:
                pass
        return [call.args[0].name for call in sent.call_args_list]

    for shift in (days, -days):
        time_machine.shift(timedelta(days=shift))
        names = run_for(40)
        for name, entry in settings.CELERY_BEAT_SCHEDULE.items():
            assert entry["schedule"] != 15 or 2 <= names.count(name) <= 3


def test_a_task_that_was_lost_while_the_clock_was_fast_is_sent_again(db, time_machine, monkeypatch):
    hosted, right = host(), timezone.now()
    time_machine.move_to(right + timedelta(days=1))
    with monkeypatch.context() as patch:
        patch.setattr("gm_portal.turns.dispatch.send", Mock())
        assert hosted.resolve(POSTS).status == "queued"
    time_machine.move_to(right)
    tasks.sweep()
    assert hosted.preview.status == "ready"
