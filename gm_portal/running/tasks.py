from gm_portal.celery import app
from gm_portal.running import deleting


@app.task
def delete_due() -> None:
    deleting.delete_due()
