"""A task that never ends stops nothing else, and is not sent again for ever."""

import time
from functools import partial
from threading import Event
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import requests
from celery.contrib.testing.mocks import TaskMessage
from celery.exceptions import SoftTimeLimitExceeded
from celery.worker import state

from gm_portal.site import embedded
from gm_portal.site.overruns import SingleRequest
from gm_portal.turns import publishing, signals, tasks
from gm_portal.turns.clock import enforcing
from gm_portal.turns.clock import tasks as clock_tasks
from gm_portal.turns.clock.models import Countdown
from tests.cast import POSTS, THREE_CAPTAINS, host
from tests.servers import running_portal


@pytest.mark.services
def test_endless_rules_fail_their_own_turns_on_a_real_portal(tmp_path):
    with running_portal(tmp_path, DJANGO_SETTINGS_MODULE="tests.site.stuck_settings") as portal:

        def ask(method, game, route):
            url = f"{portal.url}/api/v1/games/{game['game']}/turns/1/{route}/"
            headers = {"Authorization": f"Bearer {game['gm']['token']}"}
            return requests.request(method, url, headers=headers, timeout=60)

        games = {}
        for title in ("Endless", "Deaf", "Sound"):
            file = tmp_path / "game.yaml"
            file.write_text(THREE_CAPTAINS.replace("Three captains", title), encoding="utf-8")
            games[title] = portal.load(file)

        def outcomes(*titles):
            assert all(ask("POST", games[title], "lock").ok for title in titles)
            previews = [partial(ask, "GET", games[title], "preview") for title in titles]
            portal.wait_until(lambda: all(preview().status_code != 202 for preview in previews))
            return [preview().json().get("code", "ready") for preview in previews]

        assert outcomes("Endless", "Deaf") == ["failed", "failed"]
        assert "Hard time limit" in portal.log
        assert outcomes("Sound") == ["ready"]

        # Only a real worker draws in a process of its own.
        picture = f"{portal.url}/g/{games['Sound']['game']}/0/turn.gif"
        portal.wait_until(lambda: requests.get(picture, timeout=60).content.startswith(b"GIF"))


def test_the_embedded_worker_goes_on_beside_a_slow_task(monkeypatch):
    monkeypatch.setattr(embedded, "SLOW_AFTER", 0.01)
    pool = embedded.TimedPool(soft_timeout=120, timeout=150)
    second_ran, first_ended = Event(), Event()
    usual = {"accept_callback": None, "soft_timeout": None, "timeout": None}
    pool.apply_async(
        second_ran.wait, (60,), callback=lambda ran: ran and first_ended.set(), **usual
    )
    pool.apply_async(second_ran.set, callback=Mock(), **usual)
    assert first_ended.wait(60)


@pytest.mark.parametrize(
    ("row", "seconds", "is_dropped"),
    [(1, 30, True), (2, 30, False), (1, 0, False), (1, 999, False)],
)
def test_only_the_copy_of_a_slow_running_task_is_dropped(
    row, seconds, is_dropped, monkeypatch, time_machine
):
    time_machine.move_to(0, tick=False)
    running = SimpleNamespace(name=tasks.resolve.name, args=[1], time_start=time.time() - seconds)
    monkeypatch.setattr(state, "active_requests", Mock(__iter__=lambda _: iter([running])))
    acknowledge = Mock()
    message = TaskMessage(tasks.resolve.name, args=[row])
    copy = SingleRequest(message, on_ack=acknowledge, app=tasks.app, task=tasks.resolve)
    assert copy.revoked() == acknowledge.called == is_dropped


def run_out_of_time(task, row_id):
    task.on_failure(SoftTimeLimitExceeded(), "an id", [row_id], {}, None)


def test_publishing_that_runs_out_of_time_fails_and_tells_the_gm(db, monkeypatch):
    hosted = host()
    preview = hosted.resolve(POSTS)
    monkeypatch.setattr("gm_portal.turns.dispatch.send", Mock())
    monkeypatch.setattr(signals.resolution_failed, "send", told := Mock())
    publishing.approve(hosted.turn, preview.pk)
    run_out_of_time(tasks.publish, preview.pk)
    assert (hosted.preview.status, told.call_count) == ("failed", 1)


def test_a_deadline_that_runs_out_of_time_is_left_to_the_gm(db, monkeypatch):
    turn = host().turn
    Countdown.objects.update(act_at=turn.opened_at)
    monkeypatch.setattr(enforcing.signals.deadline_missed, "send", told := Mock())
    assert enforcing.turns_due() == [turn.pk]
    run_out_of_time(clock_tasks.enforce, turn.pk)
    assert (enforcing.turns_due(), told.call_count) == ([], 1)
