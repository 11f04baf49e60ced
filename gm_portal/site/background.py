"""Threads that do a worker's slow waiting, so that its own slots stay free for turns.

A Celery task hands a row's id over and returns at once. The row still says that the work is due,
so whatever a stopped process had queued here is sent again by the next sweep.
"""

import atexit
import logging
import time
import traceback
from collections.abc import Callable
from threading import Condition, Event, Thread

from celery import signals
from django.db import connections

from gm_portal.celery import app

THREADS = 4

_SECONDS_TO_FINISH = 5

logger = logging.getLogger(__name__)
stopping = Event()
"""Set when the process is ending: claim nothing more."""


class Lanes:
    """Queues of ids with their own threads, which start on first use and so after any fork."""

    def __init__(self, deliver: Callable[[int], None], threads: int = THREADS) -> None:
        self._deliver = deliver
        self._threads = threads
        self._waiting: dict[str, dict[int, None]] = {}
        self._busy: set[str] = set()
        self._changed = Condition()
        self._is_started = False

    def add(self, row_id: int, lane: str) -> None:
        """A lane's rows go one at a time and lanes take turns, so a slow one holds one thread."""
        if app.conf.task_always_eager:
            self._deliver(row_id)
            return
        with self._changed:
            if not self._is_started:
                self._start()
            self._waiting.setdefault(lane, {})[row_id] = None
            self._changed.notify()

    def _start(self) -> None:
        self._is_started = True
        for _ in range(self._threads):
            Thread(target=self._work, name="lane", daemon=True).start()
        atexit.register(self._finish)
        # A pool's child ends without running atexit.
        signals.worker_process_shutdown.connect(self._finish, weak=False)

    def _work(self) -> None:
        while taken := self._take():
            lane, row_id = taken
            try:
                self._deliver(row_id)
            except Exception as error:
                log_fault(error)
            finally:
                connections.close_all()
                with self._changed:
                    self._busy.remove(lane)
                    if lane in self._waiting:
                        self._waiting[lane] = self._waiting.pop(lane)
                    self._changed.notify()

    def _take(self) -> tuple[str, int] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting.keys() - self._busy)
            if stopping.is_set():
                return None
            lane = next(lane for lane in self._waiting if lane not in self._busy)
            rows = self._waiting[lane]
            row_id = next(iter(rows))
            del rows[row_id]
            if not rows:
                del self._waiting[lane]
            self._busy.add(lane)
            return lane, row_id

    def _finish(self, **_: object) -> None:
        """Give work under way a moment, so that a restart leaves few outcomes unknown."""
        with self._changed:
            stopping.set()
        ends_at = time.monotonic() + _SECONDS_TO_FINISH
        while self._busy and time.monotonic() < ends_at:
            time.sleep(0.05)


def log_fault(error: Exception) -> None:
    """Log where an error arose, without its text, which might quote a credential."""
    places = "".join(traceback.format_tb(error.__traceback__))
    logger.error("Background work failed with %s at:\n%s", type(error).__name__, places)
