from gm_portal.celery import app
from gm_portal.turns.quotas import slowing


@app.task
def weigh() -> None:
    slowing.review()
