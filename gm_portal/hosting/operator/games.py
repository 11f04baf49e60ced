"""The operator's list of games. Only a public game's address is shown."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from gm_portal.accounts.models import User
from gm_portal.hosting.operator import suspending
from gm_portal.hosting.operator.discreet import DiscreetAdmin
from gm_portal.results.views.home import listed_games
from gm_portal.turns.holding import hold
from gm_portal.turns.models import Game
from gm_portal.turns.people.succession import appoint
from gm_portal.turns.quotas.models import Standing

_KINDS = {
    "public": (_("Public games"), Q(game__visibility=Game.Visibility.PUBLIC)),
    "suspended": (_("Suspended"), Q(suspended_at__isnull=False)),
    "no_gm": (_("Without a GM"), Q(has_no_gm=True)),
    "practice": (_("Practice games"), Q(game__is_practice=True)),
}


class _Kind(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(name, label) for name, (label, _rows) in _KINDS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = _KINDS.get(self.value() or "")
        return queryset.filter(chosen[1]) if chosen else queryset


class _GameForm(forms.ModelForm[Standing]):
    new_gm = forms.ModelChoiceField(
        User.objects.filter(is_active=True),
        to_field_name="username",
        required=False,
        widget=forms.TextInput,
        label=_("New GM"),
        help_text=_("A username. A GM sees every side's secrets, so the next report says so."),
    )


class GameAdmin(DiscreetAdmin[Standing]):
    heading = _("Games")
    form = _GameForm
    list_display = ("title", "account", "bytes", "state", "on_landing_page")
    list_filter = (_Kind,)
    lookups = ("account__username", "kind")
    search_fields = ("game__title", "account__username")
    ordering = ("-pk",)
    readonly_fields = ("title", "account", "bytes", "state", "on_landing_page", "address")
    actions = ("list_games", "unlist", "suspend", "restore")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Standing]:
        standings = Standing.objects.select_related("game", "account").defer("game__scenario_json")
        return standings.annotate(listed=Exists(listed_games().filter(pk=OuterRef("game"))))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Standing], search_term: str
    ) -> tuple[QuerySet[Standing], bool]:
        """A complaint names a game by its address, so a whole address finds it."""
        if (game_id := search_term.partition("/g/")[2].partition("/")[0]).isalnum():
            campaign = Game.objects.filter(pk=game_id).values("parent")
            return queryset.filter(Q(game=game_id) | Q(game__in=campaign)), False
        return super().get_search_results(request, queryset, search_term)

    def get_fields(self, request: HttpRequest, obj: Standing | None = None) -> Any:
        return (*self.readonly_fields, *(["new_gm"] if obj and obj.has_no_gm else []))

    def save_model(self, request: HttpRequest, obj: Standing, form: Any, change: bool) -> None:
        if account := form.cleaned_data.get("new_gm"):
            appoint(obj.game, account)

    def delete_model(self, request: HttpRequest, obj: Standing) -> None:
        with hold(obj.game) as game:
            game.delete()

    @admin.display(description=_("Title"), ordering="game__title")
    def title(self, standing: Standing) -> str:
        return standing.game.title

    @admin.display(description=_("Size"), ordering="size")
    def bytes(self, standing: Standing) -> str:
        return filesizeformat(standing.size)

    @admin.display(description=_("On the home page"), boolean=True)
    def on_landing_page(self, standing: Any) -> bool:
        return bool(standing.listed)

    @admin.display(description=_("Address"))
    def address(self, standing: Standing) -> str:
        if standing.game.visibility != Game.Visibility.PUBLIC:
            return str(_("Shown only for a public game"))
        return format_html('<a href="{0}">{0}</a>', standing.game.get_absolute_url())

    @admin.display(description=_("State"))
    def state(self, standing: Standing) -> str:
        marks = (
            (standing.suspended_at, _("Suspended")),
            (standing.held_back_at, _("Past its quota")),
            (standing.delete_at, _("To be deleted")),
            (standing.has_no_gm, _("Without a GM")),
            (standing.game.status != Game.Status.RUNNING, _("Finished")),
        )
        return ", ".join(str(label) for is_so, label in marks if is_so) or str(_("In play"))

    @admin.action(description=_("List on the home page"))
    def list_games(self, request: HttpRequest, standings: QuerySet[Standing]) -> None:
        public = standings.filter(game__visibility=Game.Visibility.PUBLIC)
        if public.count() < standings.count():
            messages.warning(request, _("Only a game that its GM has made public can be listed."))
        self.report(request, public.update(is_listed=True))

    @admin.action(description=_("Take off the home page"))
    def unlist(self, request: HttpRequest, standings: QuerySet[Standing]) -> None:
        self.report(request, standings.update(is_listed=False))

    @admin.action(description=_("Suspend"))
    def suspend(self, request: HttpRequest, standings: QuerySet[Standing]) -> None:
        for standing in standings:
            suspending.suspend(standing.game)
        self.report(request, len(standings))

    @admin.action(description=_("End the suspension"))
    def restore(self, request: HttpRequest, standings: QuerySet[Standing]) -> None:
        for standing in standings:
            suspending.restore(standing.game)
        self.report(request, len(standings))
