"""The editor's last two tabs: the house rules, and the preview with its Start button."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.editor.exporting import file_data
from campaigns.editor.faults import faults_of
from campaigns.editor.forms.house_rules import HouseRulesForm
from campaigns.editor.parts import Parts
from campaigns.editor.starting import preview, start_campaign
from campaigns.editor.views.opening import drafting, editor_page
from campaigns.models import Campaign
from gm_portal.running.starting import OptionsForm, landing_path
from gm_portal.site.form_pages import posted
from rules.gamefile import game_file_from


@drafting
def house_rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = HouseRulesForm(campaign, posted(request))
    if not form.is_valid():
        return editor_page(request, Parts(campaign), "house_rules", tab="rules", form=form)
    form.save()
    messages.success(request, _("Saved: %s.") % _("House rules"))
    return redirect("campaigns:rules", campaign.pk)


@drafting
def start(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    parts = Parts(campaign)
    form = None
    if not any(fault.is_blocking for fault in faults_of(parts)):
        form = OptionsForm(posted(request), file=game_file_from(file_data(parts)))
        if form.is_valid():
            game = start_campaign(campaign, form)
            messages.success(request, _("The game has started. Send each player their link."))
            return redirect(landing_path(game))
    return editor_page(request, parts, "start", tab="start", form=form, scene=preview(parts))
