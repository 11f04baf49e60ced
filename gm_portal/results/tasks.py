from django.db.models import Q

from gm_portal.celery import app
from gm_portal.results import drawing
from gm_portal.site.background import Lanes

_lanes = Lanes(drawing.draw, threads=2)


@app.task(name=drawing.DRAW)
def draw(picture_id: int) -> None:
    _hand_over(Q(pk=picture_id))


@app.task
def sweep() -> None:
    """Draw new results' maps ahead of their readers, and pictures whose task was lost."""
    drawing.order_ahead()
    _hand_over(Q(size=0, claimed_at=None))


def _hand_over(which: Q) -> None:
    for picture_id, lane in drawing.lanes(which):
        _lanes.add(picture_id, lane)
