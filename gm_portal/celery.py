"""The Celery app: `celery -A gm_portal worker` and `celery -A gm_portal beat` find it here."""

import os
from typing import Any

from celery import Celery, signals
from celery.beat import Service
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gm_portal.settings")

app = Celery("gm_portal", task_cls="gm_portal.site.overruns:BoundedTask")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Web threads must see this app too, not only the thread that imported it.
app.set_default()


@signals.setup_logging.connect
def _keep_django_logging(**_: object) -> None:
    """Stop Celery from adding its own handlers, which do not hide secrets."""


@signals.task_prerun.connect
@signals.task_postrun.connect
def _check_connection(task: Any, **_: object) -> None:
    """Do around a task what Django does around a request: drop an old or broken connection."""
    if not task.request.is_eager:
        close_old_connections()


@signals.beat_init.connect
def _run_schedule_at_start(sender: Service, **_: object) -> None:
    """Catch up at once on what fell due while the clock was stopped."""
    for entry in list(sender.scheduler.schedule.values()):
        sender.scheduler.apply_entry(entry)
