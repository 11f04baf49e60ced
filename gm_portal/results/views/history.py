"""The history page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from gm_portal.results.history import entries_of, results_of, withdrawals_of
from gm_portal.results.lookup import published
from gm_portal.results.maps import kept_svg
from gm_portal.results.reporting import seats_of
from gm_portal.results.strength import chart_of, course_of
from gm_portal.site.language import page_language
from gm_portal.turns.access import access_of
from gm_portal.turns.models import Turn

_TURNS_A_PAGE = 40


@require_safe
@cache_control(private=True, no_cache=True)
def history(request: HttpRequest, game_id: str) -> HttpResponse:
    access = access_of(request, game_id)
    language = page_language(request)
    game, viewer = access.game, access.viewer
    page = Paginator(results_of(game), _TURNS_A_PAGE).get_page(request.GET.get("page"))
    standing = game.turns.filter(status=Turn.Status.PUBLISHED).only("number", "title_json", "game")
    turns = {str(turn.number): turn for turn in standing}
    shown = turns.get(request.GET.get("at", "")) or next(reversed(turns.values()), None)
    course, seats = course_of(game, viewer), seats_of(game)
    latest = course[-1][1] if course else {}
    # A turn's own number counts withdrawn ones too, and is only for its address.
    places = {turn.number: place for place, turn in enumerate(turns.values())}
    course = [(places[number], figures) for number, figures in course if number in places]
    entries = entries_of(game, page, viewer)
    context = {
        "access": access,
        "game": game,
        "page": page,
        "entries": [(places.get(each.resolution.turn.number), each) for each in entries],
        "withdrawals": withdrawals_of(game),
        "turns": list(turns.values()),
        "shown": shown,
        "svg": shown and kept_svg(published(game, shown.number), viewer, language),
        "chart": len(course) > 1
        and any(figures for _, figures in course)
        and chart_of(course, seats),
        "strengths": [(seat, latest[seat.name]) for seat in seats if seat.name in latest],
    }
    return render(request, "results/history.html", context)
