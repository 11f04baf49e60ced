"""Refuses a request that is too large, or a form sent too often, before its body is parsed."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from gm_portal.site import bodies, errors
from gm_portal.site.rate_limits import MINUTE, RateLimit, visitor_of

_View = Callable[[HttpRequest], HttpResponse]


def limits(get_response: _View) -> _View:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_api = request.path_info.startswith("/api/")
        most = bodies.most_bytes(request.META)
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and float(length) > most:
            return _too_large(most, is_api=is_api)
        if request.method == "POST" and not is_api:
            forms = RateLimit("forms", settings.FORMS_A_MINUTE, MINUTE, per_process=True)
            if not forms.take(visitor_of(request)):
                return errors.too_many_forms()
        return get_response(request)

    return middleware


def _too_large(most: int, *, is_api: bool) -> HttpResponse:
    cause = _("The portal takes up to %(limit)s MB at a time.") % {"limit": most // 2**20}
    if is_api:
        return JsonResponse({"detail": cause, "code": "too_large"}, status=413)
    return errors.too_large(cause)
