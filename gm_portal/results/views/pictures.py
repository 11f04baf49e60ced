"""The link card, the animated turn and the live status picture. Each is the public view."""

from hashlib import sha256

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from gm_portal.reports.cards import CARD_SIZE, write_status_png
from gm_portal.results.drawing import Look
from gm_portal.results.embeds.captions import description_of, game_caption, turn_caption
from gm_portal.results.embeds.status import status_of
from gm_portal.results.lookup import audience_of, picture_look, shared, shared_game
from gm_portal.results.pictures import picture_response
from gm_portal.results.render_cache import conditional

CARD_SIZES = (CARD_SIZE, (600, 315), (320, 168))
"""Largest first. ``?width=`` picks one."""

_STATUS_SECONDS = 60


@require_safe
def card(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    resolution = shared(request, game_id, number)
    language, theme = picture_look(request, resolution.turn.game.language)
    width = request.GET.get("width")
    size = next((each for each in CARD_SIZES if str(each[0]) == width), CARD_SIZE)
    title = game_caption(resolution.turn.game, language)
    subtitle = turn_caption(resolution, language)
    if not resolution.turn.game.ruleset.has_map:
        subtitle += f". {description_of(resolution, language)}"
    look = Look("card", language, theme, size=size, title=title, subtitle=subtitle)
    return picture_response(request, resolution, look)


@require_safe
def animation(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    resolution = shared(request, game_id, number)
    language, theme = picture_look(request, resolution.turn.game.language)
    return picture_response(request, resolution, Look("animation", language, theme))


@require_safe
def status(request: HttpRequest, game_id: str) -> HttpResponse:
    game = shared_game(request, game_id)
    language, theme = picture_look(request, game.language)
    now = status_of(game, language)
    png = caches["local"].get_or_set(
        "status:" + sha256(repr((now, language, theme)).encode()).hexdigest(),
        lambda: write_status_png(
            language,
            title=now.title,
            turn=now.turn,
            deadline=now.deadline,
            posters=now.posters,
            theme=theme,
        ),
    )
    response = HttpResponse(png, content_type="image/png")
    response["Cache-Control"] = f"{audience_of(game)}, max-age={_STATUS_SECONDS}"
    return conditional(request, response)
