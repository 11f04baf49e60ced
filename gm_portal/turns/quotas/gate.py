"""Holds every route to the quotas, and says why a game cannot be opened."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from gm_portal.site.prepared import prepared
from gm_portal.turns.access import member_with
from gm_portal.turns.models import Game
from gm_portal.turns.quotas import slowing, usage
from gm_portal.turns.quotas.models import Standing
from rules.installed import Unavailable
from rules.registry import playable

_WRITES = ("POST", "PUT", "PATCH")

_View = Callable[..., HttpResponseBase]
_free_views: set[_View] = set()


def quota_free(view: _View) -> _View:
    """Let a route that stores nothing, or is a way to make room, work past any quota."""
    _free_views.add(view)
    return view


class Gate:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        if response.status_code == 404 and _is_suspended(request):
            heading = _("This game is suspended")
            advice = _("The portal's operator has stopped it, and its clock. Nothing is deleted.")
            return _refusal(request, 403, "suspended", heading, advice)
        if request.method in _WRITES and response.status_code < 400:
            standing = _standing(request)
            if standing and not standing.has_changed:
                Standing.objects.filter(pk=standing.pk).update(has_changed=True)
        return response

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        if request.method not in _WRITES or view in _free_views:
            return None
        standing = _standing(request)
        try:
            if standing and not standing.suspended_at:
                usage.require_room_to_grow(standing)
            elif _is_of_a_library(view) and request.user.is_authenticated:
                usage.require_space(request.user)
        except usage.OverQuota as refusal:
            if standing:
                slowing.hold_back(standing)
            return self.process_exception(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Unavailable):
            heading = _("The rules of this game are missing")
            advice = _("Nothing is lost. The portal's operator must mend this: %(cause)s.")
            advice %= {"cause": f"“{error.key}”: {error.cause}"}
            return _refusal(request, 503, "rules_unavailable", heading, advice)
        if not isinstance(error, usage.OverQuota):
            return None
        kept = _("Nothing was changed. Reload this page later to send the form again.")
        advice = str(error) if _is_api(request) else f"{error} {kept}"
        return _refusal(request, 409, error.code, _("There is no room for this"), advice)


def _is_of_a_library(view: Any) -> bool:
    """Whether a view keeps things for an account, as a library or a game's own editor does."""
    packages = {each.pages.partition(".")[0] for each in playable().values()}
    return view.__module__.partition(".")[0] in packages


def _standing(request: HttpRequest) -> Standing | None:
    match = request.resolver_match
    game_id = match.kwargs.get("game_id", "") if match else ""
    return _standing_of(game_id) if game_id.isascii() and game_id.isalnum() else None


def _standing_of(game_id: str) -> Standing | None:
    return next(iter(_standings(game_id)), None)


@prepared
def _standings(game_id: str) -> QuerySet[Standing]:
    campaign = Game.objects.filter(pk=game_id).values("parent")
    found = Standing.objects.filter(Q(game=game_id) | Q(game__in=campaign))
    return found.select_related("account").order_by("pk")


def _is_suspended(request: HttpRequest) -> bool:
    match = request.resolver_match
    member = member_with(match.kwargs["token"]) if match and "token" in match.kwargs else None
    standing = _standing_of(member.game_id) if member else _standing(request)
    return standing is not None and standing.suspended_at is not None


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _refusal(
    request: HttpRequest, status: int, code: str, heading: str, advice: str
) -> HttpResponse:
    response: HttpResponse
    if _is_api(request):
        response = JsonResponse({"detail": f"{heading}. {advice}", "code": code}, status=status)
    else:
        context = {"status": status, "heading": heading, "advice": advice}
        response = render(request, "turns/quotas/refusal.html", context, status=status)
    add_never_cache_headers(response)
    return response
