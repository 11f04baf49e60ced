"""System checks for settings that would start, and then fail in the middle of a game."""

from email.utils import parseaddr
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.core import checks

from gm_portal.site.game_pages import page_failures
from rules.registry import failures


@checks.register()
def services(**_: object) -> list[checks.CheckMessage]:
    found: list[checks.CheckMessage] = []
    if settings.REDIS_URL and not settings.REDIS_URL.startswith(("redis://", "rediss://")):
        found.append(checks.Error("REDIS_URL must look like redis://HOST:6379/0.", id="site.E001"))
    for path in parse_qs(urlsplit(settings.REDIS_URL).query).get("ssl_ca_certs", []):
        if not Path(path).is_file():
            found.append(checks.Error(f"REDIS_URL: there is no file {path}.", id="site.E003"))
    if settings.EMAIL_ENABLED and "@" not in parseaddr(settings.DEFAULT_FROM_EMAIL)[1]:
        found.append(checks.Error("EMAIL_FROM must be an e-mail address.", id="site.E002"))
    return found


@checks.register()
def games(**_: object) -> list[checks.CheckMessage]:
    """Warnings, since the other games go on."""
    return [checks.Warning(str(each), id="site.W002") for each in (*failures(), *page_failures())]


@checks.register(checks.Tags.security, deploy=True)
def public_address(**_: object) -> list[checks.CheckMessage]:
    if settings.PUBLIC_URL.startswith("https://"):
        return []
    warning = checks.Warning(
        "GM_PORTAL_URL is not an https address, so passwords and seat links travel in the clear.",
        hint="Setting it to an https address also turns on secure cookies and HSTS.",
        id="site.W001",
    )
    return [warning]
