"""Giving a reader a result's picture, which only the worker draws."""

from functools import cache
from threading import Semaphore

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from gm_portal.reports.cards import write_status_png
from gm_portal.reports.palette import Theme
from gm_portal.results import drawing
from gm_portal.results.crowd import share
from gm_portal.results.drawing import Look
from gm_portal.results.render_cache import conditional, shared_response
from gm_portal.turns import dispatch
from gm_portal.turns.models import Resolution

# A link's preview is fetched only once, so the first readers wait for a quick drawing. These are
# their places in a web process; whoever finds none is answered at once.
_PLACES = {"image/png": Semaphore(3), "image/gif": Semaphore(1)}


def picture_response(request: HttpRequest, resolution: Resolution, look: Look) -> HttpResponse:
    """The picture; or a stand-in that no forum or cache will keep, while it is being drawn."""
    if look.kind != "card" and not resolution.turn.game.ruleset.has_map:
        raise Http404
    content_type = "image/gif" if look.kind == "animation" else "image/png"
    content = _fetch(resolution, look, _PLACES[content_type])
    if not content:
        return HttpResponse(
            _stand_in(look.language, look.theme),
            content_type="image/png",
            status=503,
            headers={"Retry-After": "5", "Cache-Control": "no-store"},
        )
    if look.seat is None:
        share(request, resolution)
        return shared_response(request, resolution, content, content_type)
    return conditional(request, HttpResponse(content, content_type=content_type))


def _fetch(resolution: Resolution, look: Look, places: Semaphore) -> bytes:
    picture = drawing.order(resolution, look)
    if picture.size:
        return bytes(picture.content)
    if drawing.is_unclaimed(picture):
        dispatch.send_now(drawing.DRAW, picture.pk)
    if not places.acquire(blocking=False):
        return b""
    try:
        return drawing.awaited(picture)
    finally:
        places.release()


@cache
def _stand_in(language: str, theme: Theme) -> bytes:
    with translation.override(language):
        title, advice = _("This picture is being drawn"), _("Reload the page in a moment.")
    return write_status_png(language, title=title, turn=advice, theme=theme)
