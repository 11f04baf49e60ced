"""The game's settings page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from gm_portal.running.people_forms import SettingsForm
from gm_portal.site.form_pages import posted
from gm_portal.turns.access import Access
from gm_portal.turns.people import options
from gm_portal.turns.people.pages import for_gms, game_page, show


@game_page(for_gms)
def settings(request: HttpRequest, access: Access) -> HttpResponse:
    game = access.game
    form = SettingsForm(posted(request, ""), game=game, initial=options.options_of(game))
    if form.is_valid():
        options.configure(access, **form.cleaned_data)
        messages.success(request, _("The settings are saved."))
    elif posted(request, "renew"):
        options.renew_sharing_link(access)
        messages.success(request, _("The sharing link is new. The old one no longer works."))
    else:
        return show(
            request,
            access,
            "running/people/settings.html",
            form=form,
            link=options.sharing_link(game),
        )
    return redirect(request.path)
