"""The GM's steps with a turn or a game: lock, skip, approve, reopen, roll back, finish, end."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from gm_portal.running.forms import RollbackForm
from gm_portal.running.views.attempts import attempt, gm_only, page_context, to_review
from gm_portal.running.views.review import reopen_form
from gm_portal.running.withdrawing import losses_of, roll_back_seen
from gm_portal.site.form_pages import form_page, number_in, posted
from gm_portal.turns import locking, opening, publishing, rollback, waves
from gm_portal.turns.access import Access
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.models import Game, Turn


@require_POST
@gm_only
def lock(request: HttpRequest, access: Access, turn: Turn) -> HttpResponse:
    locking.lock(turn)
    return to_review(access)


@require_POST
@gm_only
def skip(request: HttpRequest, access: Access, turn: Turn) -> HttpResponse:
    by_commander = request.POST.get("by") == "commander"
    waves.close_wave(turn, number_in(request, "wave"), by_commander=by_commander)
    return to_review(access)


@require_POST
@gm_only
def approve(request: HttpRequest, access: Access, turn: Turn) -> HttpResponse:
    publishing.approve(turn, number_in(request, "resolution"))
    return redirect("results:turn", access.game.pk, turn.number)


@require_POST
@gm_only
def reopen(request: HttpRequest, access: Access, turn: Turn) -> HttpResponse:
    form = reopen_form(access, turn, request.POST)
    status = attempt(
        form,
        lambda: rollback.reopen(turn, form.cleaned_data["reason"], form.cleaned_data.get("seats")),
    )
    if status:
        context = page_context(access, turn, reopen=form)
        return render(request, "running/reopen.html", context, status=status)
    messages.success(request, _("The turn takes orders again."))
    return to_review(access)


@require_POST
@gm_only
def finish(request: HttpRequest, access: Access) -> HttpResponse:
    if access.game.parent_id is None:
        raise Http404
    locking.play_out(access.game)
    return redirect("running:review", access.game.parent_id)


@require_safe
@gm_only
def choose_rollback(request: HttpRequest, access: Access) -> HttpResponse:
    turns = access.game.turns.filter(status=Turn.Status.PUBLISHED, number__gt=0).reverse()
    return render(request, "running/rollback_list.html", page_context(access, None, turns=turns))


@form_page
@gm_only
def roll_back(request: HttpRequest, access: Access, turn: Turn) -> HttpResponse:
    if request.method != "POST" and (turn.status != Turn.Status.PUBLISHED or not turn.base_id):
        raise Conflict("not_published")
    form = RollbackForm(posted(request))

    def step() -> None:
        chosen = form.cleaned_data
        keep_orders = chosen["orders"] == "same"
        roll_back_seen(turn, chosen["reason"], keep_orders=keep_orders, head=chosen["head"])

    if status := attempt(form, step):
        losses = losses_of(access, turn) if turn.base_id else None
        context = page_context(access, turn, form=form, losses=losses)
        return render(request, "running/rollback.html", context, status=status)
    messages.success(request, _("The game is rolled back."))
    return to_review(access)


@form_page
@gm_only
def end(request: HttpRequest, access: Access) -> HttpResponse:
    game = access.game
    if request.method == "POST":
        opening.end_game(game)
        return redirect(game)
    if game.status != Game.Status.RUNNING:
        raise Conflict("not_running")
    # Who leads may depend on hidden forces.
    is_known = access.sees_all or not game.ruleset.holds_secrets(game.latest.state)
    context = page_context(
        access,
        game.live_turn(),
        outcome=game.ruleset.outcome(game.latest.state) if is_known else None,
        battles=game.battles.filter(status=Game.Status.RUNNING),
    )
    return render(request, "running/end.html", context)
