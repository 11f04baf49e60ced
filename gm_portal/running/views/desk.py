"""The desk: all of a GM's games on one page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gm_portal.running.agenda import agenda_of
from gm_portal.turns.access import members_of


@require_safe
@never_cache
def desk(request: HttpRequest) -> HttpResponse:
    due, rest = agenda_of(members_of(request))
    return render(request, "running/desk.html", {"due": due, "rest": rest})
