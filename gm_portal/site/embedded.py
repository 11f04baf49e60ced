"""The Celery worker and clock that run inside the web process when there is no Redis."""

import ctypes
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import Any

from celery.beat import Service
from celery.concurrency.base import BasePool, apply_target
from celery.exceptions import SoftTimeLimitExceeded
from django.db import connections

from gm_portal.celery import app
from gm_portal.site.overruns import SLOW_AFTER

MOST_SLOW_TASKS = 4


def start_worker_and_clock() -> None:
    """Start both as threads that end with the process.

    A task cut short by a stop loses nothing: its transaction rolls back, and the sweep at the next
    start sends it again.
    """
    worker = app.WorkController(
        app=app,
        hostname="embedded@localhost",
        pool_cls=TimedPool,
        concurrency=1,
        # A slow task is not acknowledged yet, and must not count against those behind it.
        prefetch_multiplier=0,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    Thread(target=worker.start, name="worker", daemon=True).start()
    clock = Service(app, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=clock.start, name="clock", daemon=True).start()


class _Runner(Thread):
    """Runs tasks in turn, on one database connection, until it is retired."""

    def __init__(self) -> None:
        super().__init__(name="task", daemon=True)
        self.jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self.start()

    def run(self) -> None:
        # An interruption may come just after its task has ended.
        with suppress(SoftTimeLimitExceeded, SystemExit):
            while job := self.jobs.get():
                job()
        connections.close_all()

    def interrupt(self, error: type[BaseException]) -> None:
        """Raise it in the thread at its next line of Python. Signals reach only the main thread."""
        assert self.ident
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(self.ident), ctypes.py_object(error)
        )


class TimedPool(BasePool):
    """One task at a time; but a slow one goes on aside, until it ends or meets its time limits.

    Celery's own pools enforce the limits only on child processes, which a queue in memory cannot
    reach.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._runner = _Runner()
        self._room = Semaphore(MOST_SLOW_TASKS)

    def on_apply(self, *call: Any, **task: Any) -> None:
        target, args, kwargs = call
        outcome: Future[Any] = Future()
        self._runner.jobs.put(
            partial(apply_target, target, args, kwargs, outcome.set_result, task["accept_callback"])
        )
        if wait([outcome], SLOW_AFTER).done:
            task["callback"](outcome.result())
            return
        slow, self._runner = self._runner, _Runner()
        Thread(target=self._watch, args=(slow, outcome, task), name="timer", daemon=True).start()
        self._room.acquire()

    def _watch(self, runner: _Runner, outcome: Future[Any], task: dict[str, Any]) -> None:
        soft = task["soft_timeout"] or self.options["soft_timeout"]
        hard = task["timeout"] or self.options["timeout"]
        try:
            if not wait([outcome], soft - SLOW_AFTER).done:
                runner.interrupt(SoftTimeLimitExceeded)
                task["timeout_callback"](True, soft)
            if wait([outcome], hard - soft).done:
                task["callback"](outcome.result())
            else:
                runner.interrupt(SystemExit)
                task["timeout_callback"](False, hard)
        finally:
            runner.jobs.put(None)
            self._room.release()
