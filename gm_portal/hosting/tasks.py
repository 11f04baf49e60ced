import logging
import time
from threading import Thread

from celery import signals
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import OperationalError, connection

from gm_portal.celery import app
from gm_portal.hosting import automatic, installation

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_TRIES = 2
_SECONDS_FOR_A_BACKUP = 30 * 60


@app.task
def back_up_daily() -> None:
    """In a thread of its own, so that no game waits for it. Each web process has a clock."""
    if automatic.is_daily_due() and cache.add("daily-backup", True, _SECONDS_FOR_A_BACKUP):
        Thread(target=_back_up, name="backup", daemon=True).start()


def _back_up() -> None:
    try:
        automatic.back_up_daily()
    except Exception:
        logger.exception("The daily backup failed, and will be tried again in an hour")
    finally:
        connection.close()


@signals.celeryd_init.connect
def _check_installation(**_: object) -> None:
    """`celery worker` takes no task until the database has said that the key is right."""
    while True:
        try:
            return installation.check()
        except OperationalError as error:
            logger.warning("Waiting for the database: %s", error)
            time.sleep(_SECONDS_BETWEEN_TRIES)
        except (CommandError, ImproperlyConfigured) as error:
            # Celery logs any other exception from a signal, and goes on.
            raise SystemExit(str(error)) from None
        finally:
            connection.close()
