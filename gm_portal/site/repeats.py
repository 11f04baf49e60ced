"""No form acts twice: a repeat gets the first sending's reply, which the browser has dropped.

Django masks the CSRF token anew for each page, so the token, the address and the values together
name one filling of one form. The first request claims that name in the database.

A script that posts with one token many times must ask for JSON, or send the token in the
``X-CSRFToken`` header.
"""

import time
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from hashlib import sha256

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac

from gm_portal.site import errors
from gm_portal.site.models import SentForm

MINUTES_KEPT = 10
SECONDS_TO_WAIT = 20
"""For the first sending's reply. After that the repeat asks to be reloaded."""

_SECONDS_BETWEEN_LOOKS = 0.05
_View = Callable[[HttpRequest], HttpResponse]


class _Reply(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes


@dataclass(frozen=True)
class _Filling:
    """With the cookies in its key, a reply reaches only the browser that it was made for."""

    values: str
    cookies: Mapping[str, str]

    @property
    def browser(self) -> str:
        names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
        return _hashed("browser", repr([self.cookies.get(name, "") for name in names])).hex()

    @property
    def key(self) -> str:
        return _hashed("key", self.browser + self.values).hex()

    @property
    def cipher(self) -> Fernet:
        return Fernet(urlsafe_b64encode(_hashed("cipher", self.values)))


def once(get_response: _View) -> _View:
    """Stands outside the session's middleware, so that the kept reply has all its cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not _is_a_pages_form(request):
            return get_response(request)
        filling = _Filling(_values_of(request), request.COOKIES)
        give_up_at = time.monotonic() + SECONDS_TO_WAIT
        while time.monotonic() < give_up_at:
            claim, is_first = SentForm.objects.get_or_create(
                key=filling.key, defaults={"browser": filling.browser, "at": timezone.now()}
            )
            if is_first:
                response = get_response(request)
                _settle(claim, filling, response)
                return response
            if claim.at < _oldest_kept():
                SentForm.objects.filter(key=claim.key, at=claim.at).delete()
            elif claim.reply:
                return _unsealed(claim.reply, filling)
            else:
                time.sleep(_SECONDS_BETWEEN_LOOKS)
        return errors.still_working()

    return middleware


def _is_a_pages_form(request: HttpRequest) -> bool:
    """Scripts use one token many times. They ask for JSON, or send it in a header or unmasked."""
    return (
        request.method == "POST"
        and not request.path_info.startswith("/api/")
        and request.headers.get("Accept") != "application/json"
        and len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    )


def _values_of(request: HttpRequest) -> str:
    """Not the body itself, because a browser picks a new multipart boundary each time."""
    digest = sha256(ascii((request.get_full_path(), list(request.POST.lists()))).encode())
    for field in request.FILES:
        for file in request.FILES.getlist(field):
            digest.update(ascii((field, file.name, file.size)).encode())
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.hexdigest()


def _settle(claim: SentForm, filling: _Filling, response: HttpResponse) -> None:
    # A refused form may be sent again, and so may a download, whose page stays open.
    if response.status_code >= 400 or response.has_header("Content-Disposition"):
        claim.delete()
        return
    # The repeat may come with the cookies that this reply sets, as after signing in.
    given = {name: cookie.value for name, cookie in response.cookies.items()}
    later = replace(filling, cookies={**filling.cookies, **given})
    reply, now = _sealed(response, filling), timezone.now()
    browsers = {each.key: each.browser for each in (filling, later)}
    SentForm.objects.bulk_create(
        [SentForm(key=key, browser=each, reply=reply, at=now) for key, each in browsers.items()],
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["reply", "at"],
    )
    # Whoever goes back to a form after sending another means it: pause, resume, pause.
    left_behind = Q(browser=filling.browser, at__lt=claim.at) & ~Q(reply="")
    SentForm.objects.filter(left_behind | Q(at__lt=_oldest_kept())).exclude(
        key__in=browsers
    ).delete()


def _sealed(response: HttpResponse, filling: _Filling) -> str:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    reply = _Reply(response.status_code, dict(response.items()), cookies, response.content)
    return filling.cipher.encrypt(zlib.compress(msgspec.msgpack.encode(reply))).decode()


def _unsealed(sealed: str, filling: _Filling) -> HttpResponse:
    reply = msgspec.msgpack.decode(zlib.decompress(filling.cipher.decrypt(sealed)), type=_Reply)
    response = HttpResponse(reply.content, status=reply.status, headers=reply.headers)
    for cookie in reply.cookies:
        response.cookies.load(cookie)
    return response


def _hashed(purpose: str, text: str) -> bytes:
    return salted_hmac(f"gm_portal.site.repeats.{purpose}", text, algorithm="sha256").digest()


def _oldest_kept() -> datetime:
    return timezone.now() - timedelta(minutes=MINUTES_KEPT)
