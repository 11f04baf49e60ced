"""What the API routes of notices and posting share."""

from django.core.exceptions import ValidationError
from rest_framework import exceptions
from rest_framework.response import Response

from gm_portal.turns.api_base import GameRoute


class SendingRoute(GameRoute):
    """Answers Django's ``ValidationError`` with 400; with 409 if stale, 429 if throttled."""

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, ValidationError):
            if getattr(exc, "code", None) == "stale":
                return Response({"detail": exc.messages[0], "code": "stale"}, 409)
            if getattr(exc, "code", None) == "throttled":
                exc = exceptions.Throttled(detail=exc.messages[0])
            else:
                exc = exceptions.ValidationError(exc.messages)
        return super().handle_exception(exc)
