from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from gm_portal.accounts.zones import zone_choices
from gm_portal.channels.notices.destinations import kinds_for, preference_of
from gm_portal.channels.notices.models import Preference
from gm_portal.channels.widgets import VERBATIM
from gm_portal.turns.models import Member

_USUAL = ("", _("As in my account or the game"))


class AddressForm(forms.Form):
    # Never filled in again: a messenger's address holds its key.
    address = forms.CharField(
        label=_("E-mail or messenger address"),
        max_length=1000,
        widget=forms.TextInput(VERBATIM),
    )

    def forget_secret(self) -> None:
        """Keep the errors, and of the text only an e-mail address."""
        typed = self.data.get("address", "")
        if self.errors and ("/" in typed or "@" not in typed):
            self.data = {"address": ""}


class ChoicesForm(forms.Form):
    kinds = forms.MultipleChoiceField(
        label=_("Tell me when"), required=False, widget=forms.CheckboxSelectMultiple
    )
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[_USUAL, *settings.LANGUAGES]
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), required=False, choices=lambda: [_USUAL, *zone_choices()]
    )

    def __init__(self, member: Member, data: Any = None) -> None:
        super().__init__(data, initial=choices_of(member))
        self._member = member
        kinds = self.fields["kinds"]
        assert isinstance(kinds, forms.MultipleChoiceField)
        kinds.choices = [(kind.value, kind.label) for kind in kinds_for(member)]

    def save(self) -> None:
        chosen = self.cleaned_data
        choices = {
            "muted": [kind for kind in kinds_for(self._member) if kind not in chosen["kinds"]],
            "language": chosen["language"],
            "time_zone": chosen["time_zone"],
        }
        Preference.objects.update_or_create(member=self._member, defaults=choices)


def choices_of(member: Member) -> dict[str, Any]:
    preference = preference_of(member)
    return {
        "kinds": [kind.value for kind in kinds_for(member) if kind not in preference.muted],
        "language": preference.language,
        "time_zone": preference.time_zone,
    }
