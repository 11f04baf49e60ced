from gm_portal.celery import app
from gm_portal.channels.notices import delivering
from gm_portal.channels.notices.destinations import DELIVER
from gm_portal.site.background import Lanes

_lanes = Lanes(delivering.deliver)


@app.task(name=DELIVER)
def deliver(notice_id: int) -> None:
    _lanes.add(notice_id, delivering.server_of(notice_id))


@app.task
def sweep() -> None:
    """Send what was lost on its way to a worker, or is due for another try."""
    for notice_id in delivering.sweep():
        _lanes.add(notice_id, delivering.server_of(notice_id))
