"""The admin site, with only the routes that the operator needs."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from gm_portal.accounts.models import Invitation, User
from gm_portal.hosting.operator.accounts import AccountAdmin, InvitationAdmin
from gm_portal.hosting.operator.games import GameAdmin
from gm_portal.hosting.operator.overview import overview
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.quotas.models import Standing

# The first would lead from any turn's number to its game's address.
_LEFT_OUT = ("view_on_site", "autocomplete", "password_change", "password_change_done")


class OperatorSite(admin.AdminSite):
    site_header = site_title = index_title = _("Operator's pages")
    index_template = "hosting/index.html"
    enable_nav_sidebar = False
    final_catch_all_view = False

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and request.user.is_superuser

    def get_urls(self) -> list[Any]:
        return [url for url in super().get_urls() if getattr(url, "name", "") not in _LEFT_OUT]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Send a visitor to the portal's own sign-in, which counts wrong passwords."""
        view = secure_admin_login(lambda request: redirect("home"))
        response: HttpResponse = view(request)
        return response

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().index(request, overview())

    def app_index(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return redirect("admin:index")

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def explaining(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            try:
                return view(request, *args, **kwargs)
            except Conflict as conflict:
                messages.error(request, str(conflict))
                return redirect(request.path)

        return super().admin_view(explaining, cacheable)


site = OperatorSite()
site.register(User, AccountAdmin)
site.register(Invitation, InvitationAdmin)
site.register(Standing, GameAdmin)
