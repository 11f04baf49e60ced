"""Answering a crowd: when a result is posted, a whole forum asks for the same page at once."""

import time
from collections.abc import Iterable
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.http import HttpRequest

LIFE = 1.0
"""Seconds for which a reply is repeated. Another process's change may show this much later."""

_MOST_KEPT = 200
_MOST_BYTES = 32 * 2**20
_SHARED = "gm_portal.shared"
_READS = ("GET", "HEAD")
# All that a shared reply may depend on. With the cookies here, nobody gets another's reply.
_ASKED_BY = (
    *("PATH_INFO", "QUERY_STRING", "HTTP_HOST", "HTTP_X_FORWARDED_PROTO"),
    *("HTTP_COOKIE", "HTTP_ACCEPT_LANGUAGE", "HTTP_IF_NONE_MATCH", "REQUEST_METHOD"),
)


class _Reply(NamedTuple):
    until: float
    status: str
    headers: list[tuple[str, str]]
    body: bytes


def share(request: HttpRequest) -> None:
    """Say that the reply is a published result's public view, the same for all who ask alike."""
    request.META[_SHARED] = True


class BurstCache:
    """Repeats shared replies for a moment, before Django and the database are asked at all."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._kept: dict[tuple[Any, ...], _Reply] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] not in _READS:
            try:
                return self._application(environ, start_response)
            finally:
                # It may have been a rollback. Reads under way store into the old dictionary.
                self._kept = {}
        kept = self._kept
        key = tuple(map(environ.get, _ASKED_BY))
        reply = kept.get(key)
        if reply is None or reply.until < time.monotonic():
            return self._answer(environ, start_response, kept, key)
        start_response(reply.status, list(reply.headers))
        return [reply.body]

    def _answer(
        self,
        environ: WSGIEnvironment,
        start_response: StartResponse,
        kept: dict[tuple[Any, ...], _Reply],
        key: tuple[Any, ...],
    ) -> Iterable[bytes]:
        started: list[Any] = []

        def start_and_note(*arguments: Any) -> Any:
            started[:] = arguments
            return start_response(*arguments)

        response: Any = self._application(environ, start_and_note)
        if environ.get(_SHARED) and response.status_code in (200, 304) and not response.cookies:
            sizes = [len(reply.body) for reply in list(kept.values())]
            if len(sizes) >= _MOST_KEPT or sum(sizes) > _MOST_BYTES:
                kept.clear()
            kept[key] = _Reply(time.monotonic() + LIFE, started[0], started[1], response.content)
        body: Iterable[bytes] = response
        return body
