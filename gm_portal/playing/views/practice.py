"""Choosing a practice game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from gm_portal.playing.practice import KEPT_FOR, is_crowded, practice_games, start_practice
from gm_portal.playing.rate_limits import PRACTICE_STARTS
from gm_portal.playing.shipped import find_shipped, shipped_with
from gm_portal.playing.slots import slot_of
from gm_portal.results.rulebook import introductions
from gm_portal.site.form_pages import form_page
from gm_portal.site.rate_limits import visitor_of
from gm_portal.turns.access import join
from gm_portal.turns.quotas.usage import OverQuota


@form_page
def practice(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    scenario = find_shipped(request.POST.get("ruleset", ""), request.POST.get("scenario", ""))
    name = request.POST.get("seat", "")
    if (
        scenario is None
        or scenario.ruleset_key not in practice_games()
        or name not in scenario.seat_names
    ):
        return _page(request, _("There is no such scenario or seat. Choose one below."), 400)
    if is_crowded() or not PRACTICE_STARTS.take(visitor_of(request)):
        error = _("Too many practice games were started in the last hour. Try again later.")
        return _page(request, error, 429)
    try:
        member = start_practice(scenario, name, get_language(), visitor_of(request))
    except OverQuota as refusal:
        return _page(request, str(refusal), 409)
    join(request, member)
    turn = member.game.live_turn()
    if turn and member.seat and slot_of(turn, member.seat).is_open:
        return redirect("playing:orders", member.game_id, member.seat.number)
    return redirect(member.game)


def _page(request: HttpRequest, error: str = "", status: int = 200) -> HttpResponse:
    # The smallest scenario comes first, as the one to learn on.
    games = [
        game | {"scenarios": sorted(shipped_with(game["key"]), key=lambda each: len(each.text))}
        for game in introductions()
        if game["key"] in practice_games()
    ]
    context = {"games": games, "error": error, "days": KEPT_FOR.days}
    return render(request, "playing/practice.html", context, status=status)
