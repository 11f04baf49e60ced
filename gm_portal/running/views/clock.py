"""The GM's clock page."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext as _

from gm_portal.running.clock_forms import ClockForm, ClockPageForm, ExtensionForm
from gm_portal.site.form_pages import form_page, posted
from gm_portal.site.templatetags.portal import moment
from gm_portal.turns.access import access_of
from gm_portal.turns.clock import deadlines
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.models import Game, Turn


@form_page
def settings(request: HttpRequest, game_id: str) -> HttpResponse:
    access = access_of(request, game_id)
    if not access.is_gm:
        raise PermissionDenied
    game = access.game
    turn = game.live_turn()
    clock = deadlines.clock_of(game)
    action = request.POST.get("action")
    form = ClockPageForm(posted(request, "save"), clock, game)
    extension = ExtensionForm(
        posted(request, "extend"),
        initial={"seen": turn.deadline.isoformat() if turn and turn.deadline else None},
    )
    if _act(request, game, turn, form, extension):
        return redirect("running:clock", game.pk)
    context = {
        "access": access,
        "clock": clock,
        "turn": turn,
        "late": deadlines.late_seats(turn) if turn else [],
        "time_kept": deadlines.time_kept(turn) if turn else None,
        "form": form,
        "extension": extension,
        "is_running": game.root.status == Game.Status.RUNNING,
        "adjustments": game.clock_adjustments.all()[:10],
    }
    return render(request, "running/clock.html", context, status=400 if action else 200)


def _act(
    request: HttpRequest, game: Game, turn: Turn | None, form: ClockForm, extension: ExtensionForm
) -> bool:
    action = request.POST.get("action")
    if action == "pause":
        deadlines.pause(game)
    elif action == "resume":
        deadlines.resume(game)
    elif form.is_valid():
        deadlines.configure(game, **form.cleaned_data)
        _tell_deadline(request, game, _("The clock is set."))
    elif extension.is_valid() and turn:
        given = extension.cleaned_data
        try:
            if deadlines.extend(turn, given["hours"], seen=given["seen"]):
                _tell_deadline(request, game, _("The time is added."))
            else:
                messages.error(request, _("The deadline has moved meanwhile. No time was added."))
        except Conflict as conflict:
            messages.error(request, str(conflict))
    else:
        return False
    return True


def _tell_deadline(request: HttpRequest, game: Game, done: str) -> None:
    turn = game.live_turn()
    if turn and turn.status == Turn.Status.OPEN and turn.deadline:
        done = format_html("{} {} {}", done, _("Deadline:"), moment(turn.deadline, "relative"))
    messages.success(request, done)
