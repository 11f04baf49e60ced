from typing import Any

from allauth.account.views import SignupView, password_reset
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _

from gm_portal.accounts import invitations
from gm_portal.accounts.forms import ProfileForm
from gm_portal.accounts.models import User
from gm_portal.site.form_pages import form_page
from gm_portal.site.language import remember_language


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = ProfileForm(request.POST or None, instance=request.user)
    if not form.is_valid():
        return render(request, "account/profile.html", {"form": form})
    user = form.save()
    with translation.override(user.language or translation.get_language()):
        messages.success(request, _("Your preferences are saved."))
    response = redirect("profile")
    remember_language(response, user.language)
    return response


def reset_password(request: HttpRequest) -> HttpResponse:
    """Offer a reset by e-mail only where the portal can send one."""
    if not settings.EMAIL_ENABLED:
        return render(request, "account/password_reset_unavailable.html")
    response: HttpResponse = password_reset(request)
    return response


@form_page
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Sign up by a link. Only a sent form uses it up, so a messenger's preview does not."""
    found = invitations.valid(token).first()
    if found is None:
        return _spent(request)
    if not request.user.is_authenticated:
        view = _InvitedSignup.as_view(extra_context={"invitation": found})
        response: HttpResponse = view(request, token=token)
        return response
    if not (found.is_for_operator and request.method == "POST"):
        return render(request, "account/invited.html", {"invitation": found})
    if not invitations.use(token):
        return _spent(request)
    request.user.make_operator()
    return redirect(settings.OPERATOR_REDIRECT_URL)


class _InvitedSignup(SignupView):  # type: ignore[misc]  # allauth has no types
    def is_open(self) -> bool:
        return True

    def form_valid(self, form: Any) -> HttpResponse:
        if not invitations.use(self.kwargs["token"]):
            return _spent(self.request)
        response: HttpResponse = super().form_valid(form)
        if not self.extra_context["invitation"].is_for_operator:
            return response
        self.user.make_operator()
        return redirect(settings.OPERATOR_REDIRECT_URL)


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "account/signup_closed.html", {"is_spent": True}, status=404)
