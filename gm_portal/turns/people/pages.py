"""What the pages about people share: they belong to the whole game, and hold secrets."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from gm_portal.site.form_pages import form_page
from gm_portal.turns.access import Access, access_of
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.people.authority import require
from gm_portal.turns.people.places import MAX_NICKNAME

_View = Callable[..., HttpResponse]


class NicknameForm(forms.Form):
    nickname = forms.CharField(
        label=_("Forum nickname"),
        max_length=MAX_NICKNAME,
        required=False,
        help_text=_("Optional. Posts pasted from the forum are matched to a seat by it."),
    )


def game_page(is_for: Callable[[Access], bool]) -> Callable[[_View], _View]:
    """Call a view with the reader's access in place of the game's id.

    A battle's address leads to its campaign's page. After a ``Conflict`` the page shows why.
    """

    def decorate(view: _View) -> _View:
        @form_page
        @wraps(view)
        def opened(request: HttpRequest, game_id: str, **arguments: int) -> HttpResponse:
            access = access_of(request, game_id)
            require(is_for(access))
            if campaign := access.game.parent_id:
                return redirect(request.path.replace(game_id, campaign, 1))
            try:
                return view(request, access, **arguments)
            except Conflict as conflict:
                messages.error(request, str(conflict))
                return redirect(request.path)

        return opened

    return decorate


def for_gms(access: Access) -> bool:
    return access.is_gm


def show(request: HttpRequest, access: Access, template: str, **context: Any) -> HttpResponse:
    """A POST that gets this far had a fault."""
    status = 400 if request.method == "POST" else 200
    return render(request, template, {"access": access, **context}, status=status)
