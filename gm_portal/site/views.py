"""The language switch and the health route."""

import logging
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.db import Error, connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.http.request import QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gm_portal.site import disk
from gm_portal.site.language import remember_language

HEALTH_CHECKS: dict[str, Callable[[], bool]] = {"writes": disk.writes.work}
"""What /healthz asks once the database answers. Apps add theirs."""

_log = logging.getLogger(__name__)


@require_safe
@never_cache
def switch_language(request: HttpRequest, code: str) -> HttpResponse:
    """Set this browser's language and go back.

    A link, not a form: a CSRF token in the header would make every page uncacheable.
    """
    if code not in dict(settings.LANGUAGES):
        raise Http404
    destination = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(destination, {request.get_host()}):
        destination = "/"
    parts = urlsplit(destination)
    # A result page's own ?lang= would override the choice.
    query = QueryDict(parts.query, mutable=True)
    query.pop("lang", None)
    response = HttpResponseRedirect(parts._replace(query=query.urlencode()).geturl() or "/")
    remember_language(response, code)
    return response


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Answer 200 when every part works, or 503 naming those that do not."""
    if not _database_answers():
        return _verdict({"database": False})
    return _verdict({"database": True} | {name: check() for name, check in HEALTH_CHECKS.items()})


@require_safe
@never_cache
def web_health(request: HttpRequest) -> HttpResponse:
    """Answer for this web process alone, so that a container waits for no other."""
    return _verdict({"database": _database_answers()})


def _verdict(checks: dict[str, bool]) -> HttpResponse:
    healthy = all(checks.values())
    return JsonResponse({"ok": healthy, "checks": checks}, status=200 if healthy else 503)


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error as error:
        _log.error("The database does not answer: %s", error)
        return False
    return True
