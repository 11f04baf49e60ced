"""The copy page: a result as posts for a forum, for everyone or for one faction."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from gm_portal.reports.forums import MIN_LIMIT
from gm_portal.results.addresses import is_portal_public, shared_url
from gm_portal.results.copying import MAX_LIMIT, choice_of, copy_box, remember
from gm_portal.results.drawing import Look
from gm_portal.results.lookup import published
from gm_portal.results.pictures import picture_response
from gm_portal.results.reporting import post_of
from gm_portal.site.language import asked_language
from gm_portal.turns.access import Access, access_of
from gm_portal.turns.models import Seat
from rules.events import PUBLIC, Viewer


@require_safe
@cache_control(private=True, no_cache=True)
def copy(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    access = access_of(request, game_id)
    game = access.game
    resolution = published(game, number)
    # Here it is the posts' language, and the page stays in the reader's.
    language = asked_language(request, game.language)
    seat = _seat(access, request.GET["seat"]) if request.GET.get("seat") else None
    post = post_of(resolution, Viewer(seat.name) if seat else PUBLIC, language)
    context = {
        "access": access,
        "game": game,
        "turn": resolution.turn,
        "tab": "results:history",
        "copy": copy_box(post, choice_of(request)),
        "post_language": language,
        "languages": settings.LANGUAGES,
        "limits": (MIN_LIMIT, MAX_LIMIT),
        "seat": seat,
        "seats": [each for each in game.seats.all() if access.may_view_as(Viewer(each.name))],
        "is_public": is_portal_public(),
        "page_url": shared_url(game, resolution.turn.get_absolute_url()),
    }
    return remember(request, render(request, "results/copy.html", context))


@require_safe
@cache_control(private=True, no_cache=True)
def private_map(request: HttpRequest, game_id: str, number: int, seat: int) -> HttpResponse:
    """One faction's own picture, to attach to its private report."""
    access = access_of(request, game_id)
    resolution = published(access.game, number)
    name = _seat(access, str(seat)).name
    language = asked_language(request, access.game.language)
    return picture_response(request, resolution, Look("map", language, seat=name))


def _seat(access: Access, number: str) -> Seat:
    seat = next((each for each in access.game.seats.all() if str(each.number) == number), None)
    if seat is None:
        raise Http404
    if not access.may_view_as(Viewer(seat.name)):
        raise PermissionDenied
    return seat
