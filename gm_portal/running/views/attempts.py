"""Letting only a GM in, and showing why a step was not taken."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_args

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache

from gm_portal.running.forms import PieceForm
from gm_portal.running.secrecy import Sealed
from gm_portal.turns.access import Access, access_of
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.corrections import position_shown
from gm_portal.turns.models import Turn
from rules.fields import When
from rules.phrases import say
from rules.problems import Refused

View = Callable[..., HttpResponse]


def gm_only(view: View) -> View:
    """Give the view ``access`` for ``game_id``, and ``turn`` for ``number``.

    A refusal that the view lets through is told on the review page.
    """

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, game_id: str, **arguments: Any) -> HttpResponse:
        access = access_of(request, game_id)
        if not access.is_gm:
            raise PermissionDenied
        if "number" in arguments:
            arguments["turn"] = get_object_or_404(access.game.turns, number=arguments.pop("number"))
        try:
            return view(request, access, **arguments)
        except (Conflict, Sealed) as refusal:
            messages.error(request, str(refusal))
            return to_review(access)

    return guarded


def to_review(access: Access) -> HttpResponse:
    return redirect("running:review", access.game.pk)


def attempt(form: forms.Form, step: Callable[[], object]) -> int | None:
    """Take the step if the form is valid. Otherwise give the status for showing it again."""
    if not form.is_valid():
        return 400 if form.is_bound else 200
    try:
        step()
    except (Conflict, Sealed) as refusal:
        form.add_error(None, str(refusal))
        return 409
    except Refused as refusal:
        for problem in refusal.problems:
            if problem.blocking:
                form.add_error(_field_at(form, problem.place), say(problem.message, get_language()))
        return 400
    return None


def position_meant(request: HttpRequest, turn: Turn) -> When:
    """The position that a posted form showed, or else the one that the turn shows now."""
    named = (when for when in get_args(When) if when == request.POST.get("when"))
    return next(named, None) or position_shown(turn)


def page_context(access: Access, turn: Turn | None, **more: Any) -> dict[str, Any]:
    return {"access": access, "game": access.game, "turn": turn, "tab": "running:review", **more}


def _field_at(form: forms.Form, place: str) -> str | None:
    key = place.partition(".")[0]
    return next((name for name in (PieceForm.name_of(key), key) if name in form.fields), None)
