from django.contrib.sessions.backends.db import SessionStore

from gm_portal.celery import app
from gm_portal.site import overruns


@app.task
def prune_sessions() -> None:
    """Django deletes no expired session by itself, and each opened link or sharing key adds one."""
    SessionStore.clear_expired()


@app.task(name=overruns.GIVE_UP)
def give_up(task: str, *arguments: object) -> None:
    overruns.ENDINGS[task](*arguments)
