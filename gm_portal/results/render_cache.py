"""What has been rendered from a published result, kept by each process so as to render it once."""

from collections.abc import Callable
from hashlib import sha256
from threading import Lock, RLock
from typing import TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, set_response_etag

from gm_portal.results.addresses import picture_version
from gm_portal.results.lookup import audience_of, is_private
from gm_portal.turns.models import Resolution

MAX_KEPT_LENGTH = 600_000
"""Anything longer is not held in memory. The cache ``rendered`` bounds the number of entries."""

_YEAR = 365 * 24 * 3600
_Rendered = TypeVar("_Rendered", str, bytes)
_locks: WeakValueDictionary[str, "RLock"] = WeakValueDictionary()
_finding_a_lock = Lock()


def kept(resolution: Resolution, kind: object, render: Callable[[], _Rendered]) -> _Rendered:
    """What ``render`` gives. ``kind`` tells it apart by its ``repr``: format, viewer, language.

    A withdrawal, the game's end and a change of its settings each make a new entry.
    """
    game = resolution.turn.game
    circumstances = (
        resolution.record_hash,
        resolution.is_withdrawn,
        game.title,
        game.language,
        game.root.title,
        game.head_id == resolution.pk and game.outcome_json,
        game.root.status,
        is_private(game) and game.root.share_key,
        settings.PUBLIC_URL,
    )
    key = sha256(repr((kind, circumstances)).encode()).hexdigest()
    with _lock_for(key):
        rendered: _Rendered | None = caches["rendered"].get(key)
        if rendered is None:
            rendered = render()
            if len(rendered) <= MAX_KEPT_LENGTH:
                caches["rendered"].set(key, rendered)
    return rendered


def _lock_for(key: str) -> "RLock":
    """Readers who arrive together wait for one rendering, instead of each making their own."""
    with _finding_a_lock:
        return _locks.setdefault(key, RLock())


def shared_response(
    request: HttpRequest, resolution: Resolution, content: str | bytes, content_type: str
) -> HttpResponse:
    """A reply with the public view and an ETag, or a 304.

    A picture asked for by its own ``?v=`` may be cached for a year. All else is checked on each
    use, because the result may be withdrawn.
    """
    response = HttpResponse(content, content_type=content_type)
    is_lasting = (
        content_type.startswith("image/")
        and request.GET.get("v") == picture_version(resolution)
        and not resolution.is_withdrawn
    )
    life = f"max-age={_YEAR}, immutable" if is_lasting else "no-cache"
    response["Cache-Control"] = f"{audience_of(resolution.turn.game)}, {life}"
    return conditional(request, response)


def conditional(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Give a reply its ETag, and answer 304 when the reader has it already."""
    set_response_etag(response)
    return get_conditional_response(request, response.get("ETag"), response=response) or response
