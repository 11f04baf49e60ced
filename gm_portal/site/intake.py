"""Refuses a request that is too large, or a form sent too often, before its body is parsed."""

from collections.abc import Callable

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle
from rest_framework.views import APIView

from gm_portal.site import bodies, errors

_View = Callable[[HttpRequest], HttpResponse]


class _FormRate(SimpleRateThrottle):
    """Counted by each web process alone, so that no request has to write to the database."""

    cache = caches["local"]

    def get_rate(self) -> str:
        return f"{settings.FORMS_A_MINUTE}/min"

    def get_cache_key(self, request: Request, view: APIView) -> str:
        return f"forms:{self.get_ident(request).encode().hex()[:100]}"


def limits(get_response: _View) -> _View:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_api = request.path_info.startswith("/api/")
        most = bodies.most_bytes(request.META)
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and float(length) > most:
            return _too_large(most, is_api=is_api)
        if request.method == "POST" and not is_api:
            rate = _FormRate()
            if not rate.allow_request(Request(request), APIView()):
                return errors.too_many_forms()
        return get_response(request)

    return middleware


def _too_large(most: int, *, is_api: bool) -> HttpResponse:
    cause = _("The portal takes up to %(limit)s MB at a time.") % {"limit": most // 2**20}
    if is_api:
        return JsonResponse({"detail": cause, "code": "too_large"}, status=413)
    return errors.too_large(cause)
