"""The account pages' mail that lately failed, for the operator. No address or reply is kept."""

import smtplib
from datetime import datetime, timedelta

from django.core.cache import cache
from django.utils import timezone

KEPT_DAYS = 7

_KEY = "mail:failures"
_MOST = 5


def note(error: OSError) -> None:
    was_refused = isinstance(error, smtplib.SMTPResponseException | smtplib.SMTPRecipientsRefused)
    cache.set(_KEY, [(timezone.now(), was_refused), *recent()][:_MOST], timeout=None)


def recent() -> list[tuple[datetime, bool]]:
    """Newest first: when, and whether the server refused it rather than being out of reach."""
    since = timezone.now() - timedelta(days=KEPT_DAYS)
    return [(at, was_refused) for at, was_refused in cache.get(_KEY, []) if at > since]
