from gm_portal.celery import app
from gm_portal.site.overruns import when_out_of_time
from gm_portal.turns import dispatch
from gm_portal.turns.clock import enforcing


@app.task
def tick() -> None:
    """Find what is due. Each turn gets a task of its own, so that workers share a busy minute."""
    if not enforcing.beat(dispatch.joined_queue_at()):
        return
    for turn_id in enforcing.turns_due():
        dispatch.send(enforce.name, turn_id)


@app.task
def enforce(turn_id: int) -> None:
    enforcing.enforce(turn_id)


when_out_of_time("gm_portal.turns.clock.tasks.enforce")(enforcing.leave_to_gm)
