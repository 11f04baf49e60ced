"""When a result is posted, a whole forum asks for the same page and picture.

Each web process makes such a reply once. Before repeating it, it asks the database whether the
game is still as it was, so a change shows at once in every process.
"""

from collections.abc import Callable
from hashlib import sha256
from operator import attrgetter
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.cache import caches
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, has_vary_header
from django.utils.translation import get_language_from_request

from gm_portal.results.render_cache import MAX_KEPT_LENGTH
from gm_portal.turns.models import Game, Resolution

_FACTS = ("id", "revision", "head_id", "status", "title", "language", "visibility", "share_key")
"""All that a shared reply may depend on, of its game and its campaign, besides the result."""

_GAME = "gm_portal.shared_game"
_View = Callable[[HttpRequest], HttpResponse]


class _Reply(NamedTuple):
    headers: dict[str, str]
    content: bytes
    reads_session: bool
    facts: set[tuple[Any, ...]]
    # As SQL, because building the query would take longer than all the rest of a repeat.
    asking: tuple[str, tuple[Any, ...]]

    def still_holds(self) -> bool:
        # This query tests the connection too, for which Django would first send one of its own.
        connection.health_check_done = True  # type: ignore[attr-defined]
        try:
            with connection.cursor() as cursor:
                cursor.execute(*self.asking)
                return set(cursor.fetchall()) == self.facts
        except Error:
            connection.close()
            return False


def share(request: HttpRequest, resolution: Resolution) -> None:
    """Say that readers with no session get this very reply at this address, in this language."""
    # What replaces a withdrawn result may be in another game.
    if not resolution.is_withdrawn:
        request.META[_GAME] = resolution.turn.game


def shared_replies(get_response: _View) -> _View:
    """Stands outside the middleware that sets cookies, so as to keep no reply that has one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            return get_response(request)
        key, is_passer_by = _key_of(request), _is_a_passer_by(request)
        reply: _Reply | None = caches["rendered"].get(key)
        if reply and (is_passer_by or not reply.reads_session) and reply.still_holds():
            again = HttpResponse(reply.content, headers=reply.headers)
            return get_conditional_response(request, again["ETag"], response=again) or again
        response = get_response(request)
        if is_passer_by and _GAME in request.META and _may_be_kept(response):
            caches["rendered"].set(key, _reply_of(response, request.META[_GAME]))
        return response

    return middleware


def _key_of(request: HttpRequest) -> str:
    address = [request.META.get(part) for part in ("HTTP_HOST", "PATH_INFO", "QUERY_STRING")]
    asked = (settings.PUBLIC_URL, address, get_language_from_request(request))
    return sha256(repr(asked).encode()).hexdigest()


def _is_a_passer_by(request: HttpRequest) -> bool:
    """Whether the reader has no link, account or waiting message."""
    own = (settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name)
    return request.COOKIES.keys().isdisjoint(own)


def _may_be_kept(response: HttpResponse) -> bool:
    is_plain = response.status_code == 200 and not response.cookies
    return is_plain and len(response.content) <= MAX_KEPT_LENGTH


def _reply_of(response: HttpResponse, game: Game) -> _Reply:
    """The facts are those that the view read, so a change during the rendering is not missed."""
    games = {game, game.root}
    rows = Game.objects.filter(pk__in=[each.pk for each in games], standing__suspended_at=None)
    return _Reply(
        headers=dict(response.headers),
        content=response.content,
        reads_session=has_vary_header(response, "Cookie"),
        facts=set(map(attrgetter(*_FACTS), games)),
        asking=rows.values_list(*_FACTS).query.sql_with_params(),
    )
