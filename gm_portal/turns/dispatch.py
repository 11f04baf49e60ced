"""Handing work to Celery."""

import logging
import time
from datetime import UTC, datetime
from typing import Any

from celery import current_task, signals
from django.db import transaction
from django.utils import timezone
from kombu.exceptions import KombuError
from redis import RedisError

from gm_portal.celery import app

RESOLVE = "gm_portal.turns.tasks.resolve"
PUBLISH = "gm_portal.turns.tasks.publish"

_REST_AFTER_FAILURE = 3.0

logger = logging.getLogger(__name__)


class _Broker:
    """Remembers a failure briefly, so that one request waits for a dead broker only once."""

    resting_until = 0.0

    def send(self, task: str, row_id: int | str) -> None:
        if time.monotonic() < self.resting_until:
            return
        try:
            app.signature(task, args=(row_id,)).apply_async()
        except (KombuError, RedisError, OSError) as error:
            self.resting_until = time.monotonic() + _REST_AFTER_FAILURE
            logger.warning("%s waits for the next sweep: %s", task, type(error).__name__)


_broker = _Broker()


def send(task: str, row_id: int | str) -> None:
    """Send the named task once the transaction commits.

    The row must say that the work is due: when the broker is down, the request still succeeds,
    and a sweep sends the task later.
    """
    transaction.on_commit(lambda: _broker.send(task, row_id))


def send_now(task: str, row_id: int) -> None:
    """The same, for a caller that has stored its row and goes on to wait for the work."""
    _broker.send(task, row_id)


def joined_queue_at() -> datetime:
    """When the running task was sent; now, for one that came through no queue.

    The queue keeps its order, so whatever was sent before then has reached a worker or is lost.
    """
    now = timezone.now()
    headers = current_task.request.headers if current_task else None
    stamp = headers.get("sent_at") if headers else None
    return min(now, datetime.fromtimestamp(stamp, UTC)) if stamp else now


@signals.before_task_publish.connect
def _stamp(headers: dict[str, Any], **_: object) -> None:
    headers["sent_at"] = time.time()
