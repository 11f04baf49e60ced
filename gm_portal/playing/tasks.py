from gm_portal.celery import app
from gm_portal.playing import practice


@app.task
def prune_practice() -> None:
    practice.prune_practice()
