"""The home page: a landing page for a stranger, and a member's games."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from gm_portal.accounts.invitations import is_on_loopback, is_signup_open
from gm_portal.results.moves import overview
from gm_portal.results.rulebook import introductions
from gm_portal.turns.access import can_be_played, members_of
from gm_portal.turns.models import Game

_MOST_PUBLIC_GAMES = 12


@require_safe
@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    moves, holdings = overview(members_of(request))
    own = [holding.game.pk for holding in holdings] + [move.turn.game_id for move in moves]
    public = listed_games().exclude(pk__in=own)
    newest = public.select_related("head").only(
        "title", "ruleset_key", "status", "head__published_at"
    )
    rulesets = introductions()
    context = {
        "is_signup_open": is_signup_open(),
        "moves": moves,
        "holdings": holdings,
        "rulesets": rulesets,
        "pictured": [each["key"] for each in rulesets if each["has_sample"]],
        "public_games": newest.order_by("-head__published_at")[:_MOST_PUBLIC_GAMES],
    }
    return render(request, "results/home.html", context)


def listed_games() -> QuerySet[Game]:
    """The public games that the operator allows. Where strangers sign up, each must be picked."""
    chosen = Q(standing__is_listed=True)
    if is_on_loopback() or not is_signup_open():
        chosen |= Q(standing__is_listed=None)
    return Game.objects.filter(
        chosen,
        can_be_played(),
        visibility=Game.Visibility.PUBLIC,
        parent=None,
        is_practice=False,
        standing__suspended_at=None,
    ).exclude(standing__account__is_active=False)
