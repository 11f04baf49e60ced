"""Credentials at rest, encrypted with a key that is derived from the portal's secret key."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from gm_portal.channels.failures import Reason, Undelivered


def seal(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode()


def unseal(sealed: str) -> str:
    """Raises ``Undelivered`` when the portal's secret key has changed since."""
    try:
        return _cipher().decrypt(sealed).decode()
    except InvalidToken:
        raise Undelivered(Reason.UNREADABLE) from None


def mark_of(secret: str) -> str:
    """Equal for equal secrets, and of no use for guessing one."""
    return salted_hmac("gm_portal.channels.mark", secret, algorithm="sha256").hexdigest()


def _cipher() -> Fernet:
    key = salted_hmac("gm_portal.channels.seal", "", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
