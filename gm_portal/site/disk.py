"""A full disk: telling it from other faults, the reply to a refused request, and its health."""

import errno
import math
import secrets
import sqlite3
import sys
import time
from threading import Lock

from django.core.cache import cache
from django.core.signals import got_request_exception
from django.db import Error
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

# SQLite reports a quota, or a limit on a file's size, as a failed write.
_SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRES_CODE = "53100"
# More than an order takes: a small write may still fit where an order does not.
_TRIAL_BYTES = 128 * 1024
_SECONDS_BETWEEN_TRIALS = 5
_SECONDS_AFTER_REFUSAL = 30


def is_full(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    cause = error.__cause__ if isinstance(error, Error) else None
    return (
        getattr(cause, "sqlite_errorcode", None) in _SQLITE_CODES
        or getattr(cause, "pgcode", None) == _POSTGRES_CODE
    )


def refusal(request: HttpRequest) -> HttpResponse:
    """503, with the cause. A page gives the orders back, and needs no database."""
    heading = _("The portal's disk is full")
    advice = _("This could not be saved. Tell the person who runs this portal.")
    response: HttpResponse
    is_api = request.path.startswith("/api/v1/")
    if is_api or request.headers.get("Accept") == "application/json":
        if not is_api:
            advice += " " + _("Your draft is kept on this device until there is room.")
        response = JsonResponse({"detail": f"{heading}. {advice}", "code": "disk_full"}, status=503)
    else:
        is_form = request.content_type == "application/x-www-form-urlencoded"
        context = {
            "status": 503,
            "heading": heading,
            "advice": advice,
            "was_sent": request.method == "POST",
            "text": request.POST.get("text", "") if is_form else "",
        }
        response = HttpResponse(render_to_string("site/disk_full.html", context), status=503)
    response["Retry-After"] = "60"
    return response


class _Writes:
    """Whether the database takes writes, as this process last found."""

    def __init__(self) -> None:
        self.refused_at = self._tried_at = -math.inf
        self._worked = True
        self._trying = Lock()

    def work(self) -> bool:
        """Anyone may ask, so a trial is rare, and nobody waits for another's."""
        now = time.monotonic()
        if now - self.refused_at < _SECONDS_AFTER_REFUSAL:
            return False
        if now - self._tried_at >= _SECONDS_BETWEEN_TRIALS and self._trying.acquire(blocking=False):
            try:
                self._worked = _trial()
                self._tried_at = time.monotonic()
            finally:
                self._trying.release()
        return self._worked


writes = _Writes()


def _trial() -> bool:
    """The default cache is a table of the database. Random bytes cannot be compressed."""
    key = f"trial:{secrets.token_urlsafe()}"
    try:
        return cache.add(key, secrets.token_bytes(_TRIAL_BYTES), 60) and cache.delete(key)
    except Error:
        return False


@receiver(got_request_exception)
def _note_refusal(**_: object) -> None:
    if is_full(sys.exception()):
        writes.refused_at = time.monotonic()
