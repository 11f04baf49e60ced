"""The pages that delete a game and an account."""

from allauth.account.forms import ReauthenticateForm
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from gm_portal.accounts.models import User
from gm_portal.running import deleting
from gm_portal.site.form_pages import form_page, posted
from gm_portal.turns.access import Access
from gm_portal.turns.people.pages import game_page, show
from gm_portal.turns.quotas.usage import account_use


@game_page(deleting.may_delete)
def game(request: HttpRequest, access: Access) -> HttpResponse:
    if posted(request, "delete"):
        if deleting.ask_to_delete(access) is None:
            messages.success(request, _("The game is deleted."))
            return redirect("home")
    elif posted(request, "keep"):
        deleting.keep(access)
        messages.success(request, _("The deletion was cancelled."))
    else:
        return show(
            request,
            access,
            "running/people/deletion.html",
            is_shared=deleting.is_shared(access),
            days=deleting.WAITING_DAYS,
            tab="running:settings",
        )
    return redirect(request.path)


@form_page
@login_required
def account(request: HttpRequest) -> HttpResponse:
    """What the account keeps, and deleting it."""
    user = request.user
    assert isinstance(user, User)
    form = ReauthenticateForm(data=posted(request, "delete"), user=user)
    is_only_operator = deleting.is_only_operator(user)
    if not is_only_operator and form.is_valid():
        if deleting.ask_to_delete_account(user) is None:
            auth.logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    elif posted(request, "keep"):
        User.objects.filter(pk=user.pk).update(delete_at=None)
        messages.success(request, _("The deletion was cancelled."))
    else:
        games = deleting.games_of(user).order_by("-standing__size")
        context = {
            "form": form,
            "is_only_operator": is_only_operator,
            "use": account_use(user),
            "games": [(each, deleting.outlives(each, user)) for each in games],
            "days": deleting.WAITING_DAYS,
        }
        status = 400 if request.method == "POST" else 200
        return render(request, "running/people/account.html", context, status=status)
    return redirect(request.path)
