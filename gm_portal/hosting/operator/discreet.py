"""What every list of the operator's shares."""

from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.utils import flatten_fieldsets
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

_Row = TypeVar("_Row", bound=Model)


class DiscreetAdmin(admin.ModelAdmin[_Row]):
    """Closes the ways in which Django's admin shows more than the columns that it was given."""

    heading: StrOrPromise
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    lookups: tuple[str, ...] = ()
    delete_confirmation_template = delete_selected_confirmation_template = "hosting/delete.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.heading})

    def get_action_choices(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Django's "Delete selected ..." puts the noun in the wrong case in Russian and Polish."""
        choices = super().get_action_choices(request, *args, **kwargs)
        return [(key, _("Delete") if key == "delete_selected" else label) for key, label in choices]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        admin_form = context["adminform"]
        shown = set(flatten_fieldsets(admin_form.fieldsets))
        context["show_save"] = bool(shown - set(admin_form.readonly_fields))
        context["show_save_and_continue"] = context["show_save_and_add_another"] = False
        return super().render_change_form(request, context, *args, **kwargs)

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """A filter on any other column would let a secret be guessed letter by letter."""
        return lookup in self.lookups and "\0" not in value

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Name only what was chosen, and none of the rows under it."""
        names = [str(each) for each in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, set(), []

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for each in queryset:
            self.delete_model(request, each)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:index")

    def report(self, request: HttpRequest, count: int) -> None:
        messages.success(request, _("Changed: %(count)s.") % {"count": count})

    def _keep_no_log(self, *args: Any, **kwargs: Any) -> Any:
        """It would keep deleted people's names, and points at rows that a backup leaves out."""

    log_addition = log_change = log_deletions = _keep_no_log
