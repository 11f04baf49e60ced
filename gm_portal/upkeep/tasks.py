from gm_portal.celery import app
from gm_portal.upkeep import slowing


@app.task
def weigh() -> None:
    slowing.review()
