"""The oEmbed endpoint (oembed.com). It reads the address that it is given, and fetches nothing."""

import sys
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.urls import resolve
from django.views.decorators.http import require_safe

from gm_portal.results.addresses import card_url
from gm_portal.results.embeds.captions import description_of, result_caption
from gm_portal.results.embeds.framing import FRAME_WIDTH, frame_height, iframe
from gm_portal.results.lookup import audience_of, is_private, published, theme_named
from gm_portal.results.render_cache import conditional
from gm_portal.results.views.pictures import CARD_SIZES
from gm_portal.site.language import asked_language, language_named
from gm_portal.turns.access import find_game, is_share_key, members_of
from gm_portal.turns.models import Resolution

_ROUTES = ("results:game", "results:turn", "results:embed")
_MAX_URL = 2000
_MAX_DIGITS = 9
_CACHE_SECONDS = 300


class _Refusal(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@require_safe
def oembed(request: HttpRequest) -> HttpResponse:
    response: HttpResponse
    try:
        response = _answer(request)
    except _Refusal as refusal:
        response = JsonResponse({"error": str(refusal)}, status=refusal.status)
    except Http404:
        reason = "url is not the address of a game or a published result on this portal."
        response = JsonResponse({"error": reason}, status=HTTPStatus.NOT_FOUND)
    # Editors ask from the browser. Browsers send no cookies to "*", so no member is impersonated.
    response["Access-Control-Allow-Origin"] = "*"
    return response


def _answer(request: HttpRequest) -> HttpResponse:
    if (request.GET.get("format") or "json").lower() != "json":
        raise _Refusal(HTTPStatus.NOT_IMPLEMENTED, "The only format is json.")
    most_wide, most_high = _limit(request, "maxwidth"), _limit(request, "maxheight")
    resolution, query = _named(request)
    game = resolution.turn.game
    language = asked_language(request, language_named(query.get("lang", ""), game.language))
    theme = theme_named(query.get("theme"))
    width = min(FRAME_WIDTH, most_wide)
    height = min(frame_height(resolution, width), most_high)
    reply = {
        "version": "1.0",
        "type": "rich",
        "provider_name": "GM Portal",
        "provider_url": f"{settings.PUBLIC_URL}/",
        "title": result_caption(resolution, language),
        "description": description_of(resolution, language),
        "html": iframe(resolution, language, width, height, **({"theme": theme} if theme else {})),
        "width": width,
        "height": height,
        "cache_age": _CACHE_SECONDS,
        **_thumbnail(resolution, language, most_wide, most_high),
    }
    response = JsonResponse(reply)
    response["Cache-Control"] = f"{audience_of(game)}, no-cache"
    return conditional(request, response)


def _limit(request: HttpRequest, name: str) -> int:
    """Some consumers send an empty value or 0 for "no limit"."""
    text = request.GET.get(name, "").strip() or "0"
    if not (text.isascii() and text.isdigit() and len(text) <= _MAX_DIGITS):
        raise _Refusal(HTTPStatus.BAD_REQUEST, f"{name} must be a whole number of pixels.")
    return int(text) or sys.maxsize


def _named(request: HttpRequest) -> tuple[Resolution, QueryDict]:
    """The result that ``url`` names, and that address's own query. A game stands for its latest."""
    url = request.GET.get("url", "").strip()
    if not url or len(url) > _MAX_URL:
        raise _Refusal(HTTPStatus.BAD_REQUEST, f"url is needed, up to {_MAX_URL} characters.")
    try:
        parts = urlsplit(url)
    except ValueError:
        raise Http404 from None
    own_hosts = (urlsplit(settings.PUBLIC_URL).netloc.lower(), request.get_host().lower())
    if parts.scheme not in ("http", "https") or parts.netloc.lower() not in own_hosts:
        raise Http404
    route = resolve(parts.path.removesuffix("/") + "/")
    if route.view_name not in _ROUTES:
        raise Http404
    game = find_game(route.kwargs["game_id"])
    query = QueryDict(parts.query)
    if (
        is_private(game)
        and not is_share_key(game, query.get("key") or request.GET.get("key", ""))
        and not members_of(request).filter(game=game.root).exists()
    ):
        raise _Refusal(HTTPStatus.UNAUTHORIZED, "This game is private: url needs its key.")
    number = route.kwargs.get("number")
    return published(game, game.latest.turn.number if number is None else number), query


def _thumbnail(
    resolution: Resolution, language: str, most_wide: int, most_high: int
) -> dict[str, Any]:
    for width, height in CARD_SIZES:
        if width <= most_wide and height <= most_high:
            return {
                "thumbnail_url": card_url(resolution, language, width=str(width)),
                "thumbnail_width": width,
                "thumbnail_height": height,
            }
    return {}
