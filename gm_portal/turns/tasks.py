"""The worker's side of a turn. Each task takes an id and is safe to repeat."""

from datetime import timedelta

from gm_portal.celery import app
from gm_portal.site.overruns import when_out_of_time
from gm_portal.site.schedule import beyond_now
from gm_portal.turns import dispatch, publishing, resolving
from gm_portal.turns.access import can_be_played
from gm_portal.turns.locking import send_task
from gm_portal.turns.models import Resolution

STUCK_AFTER = timedelta(seconds=10)
_MOST_RESENT = 500


@app.task(name=dispatch.RESOLVE)
def resolve(resolution_id: int) -> None:
    resolving.resolve(resolution_id)


@app.task(name=dispatch.PUBLISH)
def publish(resolution_id: int) -> None:
    publishing.publish(resolution_id)


@when_out_of_time(dispatch.RESOLVE, dispatch.PUBLISH)
def _fail(resolution_id: int) -> None:
    resolving.fail(Resolution.objects.filter(pk=resolution_id, status__in=("queued", "approved")))


@app.task
def sweep() -> None:
    """Send again whatever a dead worker or an emptied broker has lost.

    A task that was sent after this sweep is merely behind it, however long the backlog.
    """
    long_ago = dispatch.joined_queue_at() - STUCK_AFTER
    unfinished = Resolution.objects.filter(
        can_be_played("turn__game__"), status__in=("queued", "approved")
    )
    waiting = unfinished.exclude(sent_at__range=(long_ago, beyond_now()))
    for resolution in waiting.only("status").order_by("sent_at")[:_MOST_RESENT]:
        send_task(resolution)
