from gm_portal.celery import app
from gm_portal.channels.posting import sending
from gm_portal.channels.posting.queueing import POST
from gm_portal.site.background import Lanes

_lanes = Lanes(sending.work_off)


@app.task(name=POST)
def post(target_id: int) -> None:
    _lanes.add(target_id, sending.server_of(target_id))


@app.task
def sweep() -> None:
    """Go on with posts whose task was lost, or whose forum's rate limit has passed."""
    for target_id in sending.sweep():
        _lanes.add(target_id, sending.server_of(target_id))
