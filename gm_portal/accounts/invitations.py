"""Who may sign up."""

import secrets
from datetime import timedelta
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from gm_portal.accounts.models import Invitation

VALID_DAYS = 14


def is_on_loopback() -> bool:
    """Whether the portal's address can be opened only on its own machine."""
    host = urlsplit(settings.PUBLIC_URL).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_signup_open() -> bool:
    return settings.SIGNUP == "open" if settings.SIGNUP else is_on_loopback()


def issue(invitation: Invitation) -> str:
    """Save a new invitation and give its link, which can never be shown again."""
    token = secrets.token_hex(20)
    invitation.token_hash = _hash(token)
    invitation.expires_at = timezone.now() + timedelta(days=VALID_DAYS)
    invitation.save()
    return settings.PUBLIC_URL + reverse("invitation", args=[token])


def issue_for_operator() -> str:
    """Earlier links of this kind stop working: they may lie in a log."""
    Invitation.objects.filter(is_for_operator=True).delete()
    return issue(Invitation(note="gm-portal operator", is_for_operator=True))


def valid(token: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(token_hash=_hash(token), expires_at__gt=timezone.now())


def use(token: str) -> bool:
    """Of requests that come together, only one gets True."""
    return bool(valid(token).delete()[0])


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
