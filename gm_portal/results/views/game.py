"""The live game, and the light route that its page polls."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from gm_portal.reports.html import write_html
from gm_portal.reports.sheets import plain_document
from gm_portal.results.addresses import shared_url
from gm_portal.results.copying import Choice, choice_of, copy_box, remember
from gm_portal.results.history import summary_of
from gm_portal.results.reporting import live_scene, news_of, outcome_of, seats_of, title_of
from gm_portal.results.situation import situation_of
from gm_portal.site.game_pages import pages_of
from gm_portal.site.language import page_language
from gm_portal.turns.access import access_of, join
from gm_portal.turns.freezing import game_notes
from gm_portal.turns.models import Game, Turn
from gm_portal.turns.waves import declared, live_view
from rules.events import PUBLIC
from rules.phrases import say


@require_safe
@cache_control(private=True, no_cache=True)
def live(request: HttpRequest, game_id: str) -> HttpResponse:
    access = access_of(request, game_id)
    language = page_language(request)
    game, viewer = access.game, access.viewer
    situation = situation_of(access)
    turn = situation.turn
    shown = declared(turn)
    view = live_view(game, turn, viewer)
    status = plain_document("", language, tables=game.ruleset.status(view), seats=seats_of(game))
    read_backs = {seat: game.ruleset.describe(view, orders) for seat, orders in shown.items()}
    outcome = outcome_of(game)
    context = {
        "access": access,
        "game": game,
        "turn": turn,
        "situation": situation,
        "scene": live_scene(game, turn, viewer),
        "slots": [(slot, read_backs.get(slot.seat.name)) for slot in situation.slots],
        "copy": turn and shown and _declarations(game, turn, shown, choice_of(request)),
        "status": write_html(status),
        "summary": summary_of(game.latest, viewer),
        "notes": [note.message for note in game_notes(game, access.gm_seats)],
        "news": news_of(turn, viewer),
        "winners": game.seats.filter(name__in=outcome.winners) if outcome else (),
        "panel": pages_of(game.ruleset_key).panel,
    }
    return remember(request, render(request, "results/game.html", context))


@require_safe
@never_cache
def pulse(request: HttpRequest, game_id: str) -> HttpResponse:
    return JsonResponse({"version": situation_of(access_of(request, game_id)).version})


@require_POST
def switch(request: HttpRequest, game_id: str) -> HttpResponse:
    """Look as another of the members whose links this browser holds."""
    reader = access_of(request, game_id)
    held = {str(member.pk): member for member in reader.members}
    member = held.get(request.POST.get("member", ""))
    if member is None:
        raise Http404
    join(request, member)
    return redirect(reader.game)


def _declarations(game: Game, turn: Turn, shown: dict[str, Any], choice: Choice) -> dict[str, Any]:
    view = live_view(game, turn, PUBLIC)
    document = plain_document(
        f"{title_of(game, game.language)} — {say(turn.title, game.language)}",
        game.language,
        lines_by_seat={seat: game.ruleset.describe(view, each) for seat, each in shown.items()},
        seats=seats_of(game),
        page_url=shared_url(game, game.get_absolute_url()),
    )
    return copy_box(document, choice)
