"""The error pages. None repeats the address or the exception, which may hold a secret."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from gm_portal.site import disk
from gm_portal.site.proxies import advise

_SECONDS_BEFORE_RETRY = 5


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return _wrong_address(400, request.headers.get("Host", ""))
    # A refused body stops the middleware, so the request is not fit to render with.
    return _page(
        None,
        400,
        _("The portal cannot accept this request"),
        _("The form may be too large, or damaged on its way. Go back and send it again."),
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(
        request,
        403,
        _("This page is not open to you"),
        _("Sign in, or open the link that your GM sent you."),
    )


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "")
    # A browser that hides where a form came from says "null", which no setting would mend.
    if origin != "null" and reason == REASON_BAD_ORIGIN % origin:
        return _wrong_address(403, origin)
    return _page(
        request,
        403,
        _("This form has expired"),
        _(
            "Nothing was saved. Go back, copy what you wrote, reload the page and send it again. "
            "Cookies must be allowed for this site."
        ),
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path_info.startswith("/api/v1/"):
        reply = {"detail": _("There is nothing at this address"), "code": "not_found"}
        return JsonResponse(reply, status=404)
    return _page(
        request,
        404,
        _("There is nothing at this address"),
        _(
            "Check that the link was copied whole. If it led to a game, the game may be private, "
            "or have been deleted. A turn has a page only once it is published."
        ),
    )


def too_many_requests(request: HttpRequest) -> HttpResponse:
    return _page(request, 429, _("Too many attempts"), _("Wait a few minutes and try again."))


def too_large(cause: str) -> HttpResponse:
    return _page(None, 413, _("This is too large to send"), cause)


def too_many_forms() -> HttpResponse:
    advice = _("Nothing was saved. Wait a minute, then reload this page to send the form again.")
    response = _page(None, 429, _("Too many attempts"), advice)
    response["Retry-After"] = "60"
    return response


def still_working() -> HttpResponse:
    advice = _("Reload this page in a moment to see the outcome. Nothing will be done twice.")
    response = _page(None, 503, _("The portal is still working on this form"), advice)
    response["Retry-After"] = _SECONDS_BEFORE_RETRY
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """500; or 503 when the database is out of reach, which tells a client to try again."""
    # Django calls this while it handles the error, whether a view or a middleware raised it.
    if disk.is_full(sys.exception()):
        return disk.refusal(request)
    status, code = (503, "unavailable") if _is_outage(sys.exception()) else (500, "server_error")
    advice = _("Try again in a minute. If it happens again, tell the person who runs this portal.")
    response: HttpResponse
    if request.path.startswith("/api/v1/"):
        response = JsonResponse({"detail": advice, "code": code}, status=status)
    else:
        # Without the request, the page needs no session and so no database.
        response = _page(None, status, _("Something went wrong on our side"), advice)
    if status == 503:
        response["Retry-After"] = _SECONDS_BEFORE_RETRY
    return response


def _wrong_address(status: int, address: str) -> HttpResponse:
    advise(
        f"A request for {address[:100]!r} was refused, because the portal is at "
        f"{settings.PUBLIC_URL}. If players open that other address, set GM_PORTAL_URL to it."
    )
    return _page(
        None,
        status,
        _("The portal is not set up to answer at this address"),
        _(
            "Nothing was saved. If you run this portal, set GM_PORTAL_URL to the address that "
            "players open, and restart it."
        ),
    )


def _is_outage(error: BaseException | None) -> bool:
    # The driver gives a connection that is cut in mid-reply no narrower class than this.
    is_unclassified = type(error) is DatabaseError and error.__cause__ is not None
    return is_unclassified or isinstance(error, OperationalError | InterfaceError)


def _page(request: HttpRequest | None, status: int, heading: str, advice: str) -> HttpResponse:
    context = {"status": status, "heading": heading, "advice": advice}
    return HttpResponse(render_to_string("site/error.html", context, request), status=status)
