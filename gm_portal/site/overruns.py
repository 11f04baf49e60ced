"""What becomes of a task that takes too long, in every kind of worker.

Sweeps send unfinished work again and again. So its copies must not fill the worker while it runs,
and its row must stop asking for it once it has run out of time.
"""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from celery import Task
from celery.exceptions import SoftTimeLimitExceeded, TimeLimitExceeded
from celery.worker import state
from celery.worker.request import Request

SLOW_AFTER = 2.0
"""Seconds. Until then a copy may stand for a change that the running task has not seen."""

GIVE_UP = "gm_portal.site.tasks.give_up"
ENDINGS: dict[str, Callable[..., None]] = {}

_Ending = TypeVar("_Ending", bound=Callable[..., None])


def when_out_of_time(*tasks: str) -> Callable[[_Ending], _Ending]:
    """Have a function called with the arguments of any of these tasks that meets a time limit."""

    def register(ending: _Ending) -> _Ending:
        ENDINGS.update(dict.fromkeys(tasks, ending))
        return ending

    return register


class SingleRequest(Request):
    def revoked(self) -> bool:
        """Drop the copy of a slow task that this worker is still running."""
        if any(map(self._repeats, list(state.active_requests))):
            state.task_ready(self)
            self.acknowledge()
            return True
        return bool(super().revoked())

    def _repeats(self, running: Any) -> bool:
        if (running.name, running.args) != (self.name, self.args):
            return False
        # Past the limit it is no longer running, whatever the worker's list says.
        limit: float = self.task.time_limit or self.task.app.conf.task_time_limit
        return bool(SLOW_AFTER <= time.time() - running.time_start < limit)


class BoundedTask(Task):  # type: ignore[type-arg]
    Request = "gm_portal.site.overruns:SingleRequest"

    def on_failure(self, exc: Exception, task_id: str, args: Any, kwargs: Any, einfo: Any) -> None:
        if self.name not in ENDINGS:
            return
        if isinstance(exc, SoftTimeLimitExceeded):
            ENDINGS[self.name](*args)
        elif isinstance(exc, TimeLimitExceeded):
            # This is the process that forks the pool, which must hold no database connection.
            self.app.send_task(GIVE_UP, args=(self.name, *args))
