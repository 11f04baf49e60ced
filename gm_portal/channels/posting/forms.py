"""Adding a target from a pasted address, and changing its options."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.validators import RegexValidator, URLValidator
from django.utils.translation import gettext_lazy as _

from gm_portal.channels.failures import Reason
from gm_portal.channels.networks import is_plainly_refused
from gm_portal.channels.posting.forums import FORUMS
from gm_portal.channels.posting.forums.base import Place
from gm_portal.channels.posting.models import Target
from gm_portal.channels.sealing import seal
from gm_portal.channels.widgets import VERBATIM
from gm_portal.reports.forums import MIN_LIMIT, TARGETS
from gm_portal.results.copying import MAX_LIMIT
from gm_portal.turns.holding import hold
from gm_portal.turns.models import Game

MAX_TARGETS = 5

_NOT_AN_ADDRESS = _(
    "Paste the address of a Discord webhook, a Discourse topic or a XenForo thread."
)
_TWICE = _("Reports already go there in this language.")


class OptionsForm(forms.Form):
    language = forms.ChoiceField(label=_("Language of reports"), choices=settings.LANGUAGES)
    posts_battles = forms.BooleanField(label=_("Post battles too"), required=False)
    limit = forms.IntegerField(
        label=_("Longest post"),
        help_text=_("Leave it empty unless the forum refuses long posts."),
        required=False,
        min_value=MIN_LIMIT,
        max_value=MAX_LIMIT,
    )

    def save(self, target: Target) -> bool:
        """Store a target with these options, or add an error."""
        options = {name: self.cleaned_data[name] for name in OptionsForm.base_fields}
        most = TARGETS["discord"].limit
        if target.forum == "discord" and (options["limit"] or 0) > most:
            self.add_error("limit", _("Discord's limit is %(most)s.") % {"most": most})
        with hold(target.game) as game:
            others = Target.objects.filter(game=game).exclude(pk=target.pk)
            if others.count() >= MAX_TARGETS:
                too_many = _("A game can post to at most %(most)s places. Remove one first.")
                self.add_error(None, too_many % {"most": MAX_TARGETS})
            same = others.filter(base_url=target.base_url, thread=target.thread)
            if same.filter(language=options["language"]).exists():
                self.add_error(None, _TWICE)
            if self.errors:
                return False
            if target.pk is None:
                target.save()
            # A co-GM may have removed it meanwhile, and then there is nothing to change.
            Target.objects.filter(pk=target.pk).update(**options)
        return True


class TargetForm(OptionsForm):
    address = forms.CharField(
        label=_("Address"),
        help_text=_NOT_AN_ADDRESS,
        max_length=450,
        widget=forms.TextInput({**VERBATIM, "inputmode": "url"}),
    )
    key = forms.CharField(
        label=_("API key"),
        help_text=_("The forum's admin makes it. Discord needs none."),
        required=False,
        max_length=200,
        validators=[RegexValidator(r"^[!-~]+\Z", _("A key has no spaces. Copy it again."))],
        widget=forms.PasswordInput({**VERBATIM, "autocomplete": "new-password"}),
    )
    user = forms.CharField(
        label=_("Post as"),
        help_text=_("Only for a key of all users: a Discourse username or a XenForo user ID."),
        required=False,
        max_length=60,
        widget=forms.TextInput(VERBATIM),
    )

    def clean_address(self) -> tuple[str, Place]:
        text = self.cleaned_data["address"]
        text = text if "://" in text else f"https://{text}"
        URLValidator(["http", "https"], message=_NOT_AN_ADDRESS)(text)
        address = urlsplit(text)
        if is_plainly_refused(address.hostname or ""):
            raise forms.ValidationError(Reason.PRIVATE.label)
        if "@" in address.netloc:
            raise forms.ValidationError(_("Take the name and password out of the address."))
        if address.scheme == "http" and not settings.PRIVATE_NETWORKS:
            raise forms.ValidationError(_("Use https: over http, others could read the key."))
        address = address._replace(netloc=address.netloc.lower())
        for name, forum in FORUMS.items():
            if place := forum.place_in(address):
                return name, place
        raise forms.ValidationError(_NOT_AN_ADDRESS)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "address" in data:
            forum, place = data["address"]
            if not place.key and data.get("key") == "":
                self.add_error("key", _("This forum needs an API key."))
            user = data["user"] = data.get("user", "").removeprefix("@")
            if forum == "xenforo" and user and not (user.isascii() and user.isdecimal()):
                self.add_error("user", _("XenForo needs the user's number, not the name."))
        return data

    def add_to(self, game: Game) -> bool:
        forum, place = self.cleaned_data["address"]
        target = Target(
            game=game,
            language=self.cleaned_data["language"],
            forum=forum,
            base_url=place.base_url,
            thread=place.thread,
            user="" if place.key else self.cleaned_data["user"],
            sealed_key=seal(place.key or self.cleaned_data["key"]),
        )
        return self.save(target)

    def forget_secret(self) -> None:
        """Before the form is shown again, clear an address that may hold a key."""
        if not self.errors:
            return
        _forum, place = self.cleaned_data.get("address", ("", None))
        if place is None or place.key:
            self.data = {**{name: self.data.get(name) for name in self.fields}, "address": ""}


def options_of(target: Target) -> dict[str, Any]:
    return {name: getattr(target, name) for name in OptionsForm.base_fields}
