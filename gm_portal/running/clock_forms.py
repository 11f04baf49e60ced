"""The clock's settings as a GM types them. The API checks its requests with the same forms."""

import re
from datetime import timedelta
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gm_portal.accounts.zones import zone_choices
from gm_portal.turns.clock.models import Clock
from gm_portal.turns.clock.schedule import in_effect
from gm_portal.turns.models import Game

MOST_HOURS = 24 * 90
MOST_TIMES = 24
_HOUR = timedelta(hours=1)
_CLOCK_TIME = re.compile(r"([01]?\d|2[0-3])(?:[:.]([0-5]\d))?", re.ASCII)


def in_hours(length: timedelta) -> float:
    return round(length / _HOUR, 4)


class HoursField(forms.Field):
    """A length of time in hours, with a decimal point or comma, kept to the second."""

    widget = forms.TextInput(attrs={"inputmode": "decimal"})

    def __init__(self, *, may_be_zero: bool = False, **options: Any) -> None:
        self.may_be_zero = may_be_zero
        super().__init__(**options)

    def prepare_value(self, value: Any) -> Any:
        return f"{in_hours(value):g}" if isinstance(value, timedelta) else value

    def to_python(self, value: Any) -> timedelta | None:
        if value in self.empty_values:
            return None
        hours = forms.FloatField(min_value=0, max_value=MOST_HOURS).clean(
            str(value).replace(",", ".")
        )
        length = timedelta(seconds=round(hours * 3600))
        if not length and not self.may_be_zero:
            raise ValidationError(gettext("Give more than zero hours."))
        return length


class TimesField(forms.Field):
    """Clock times such as "9, 20:30" or "20.30"."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        times = set()
        for word in re.findall(r"[^\s,;]+", self.prepare_value(value) or ""):
            if not (found := _CLOCK_TIME.fullmatch(word)):
                message = gettext("“%(word)s” is not a time. Write times like 09:00, 20:30.")
                raise ValidationError(message, params={"word": word[:20]})
            times.add(f"{int(found[1]):02}:{found[2] or '00'}")
        if len(times) > MOST_TIMES:
            raise ValidationError(gettext("Give at most %(n)s times."), params={"n": MOST_TIMES})
        return sorted(times)


class ClockForm(forms.Form):
    mode = forms.ChoiceField(label=_("Deadlines"), choices=Clock.Mode, widget=forms.RadioSelect)
    period = HoursField(label=_("Hours for a turn"))
    tactical_day = HoursField(label=_("Hours for a tactical day"))
    battle_period = HoursField(label=_("Hours for each post in a battle"))
    slot = HoursField(
        label=_("Hours for each player who posts in the open"),
        help_text=_("Counted from the declaration before theirs."),
        required=False,
    )
    times = TimesField(label=_("Clock times"), help_text=_("Such as 09:00, 20:30."), required=False)
    weekdays = forms.TypedMultipleChoiceField(
        label=_("On these days"),
        choices=WEEKDAYS_ABBR.items(),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    zone = forms.ChoiceField(label=_("The game's time zone"), choices=zone_choices)
    least_notice = HoursField(
        label=_("Least hours to write in"),
        help_text=_("A clock time that comes sooner than this is passed over."),
        may_be_zero=True,
    )
    grace = HoursField(
        label=_("Hours of grace"),
        help_text=_("Late orders still count for this long."),
        may_be_zero=True,
    )
    missed = forms.ChoiceField(
        label=_("When a deadline is missed"), choices=Clock.Missed, widget=forms.RadioSelect
    )

    def __init__(self, data: Any, game: Game, **options: Any) -> None:
        super().__init__(data, **options)
        if not game.ruleset.has_commander:
            choices = [each for each in Clock.Missed.choices if each[0] != Clock.Missed.COMMANDER]
            cast(forms.ChoiceField, self.fields["missed"]).choices = choices

    def clean(self) -> None:
        if self.cleaned_data.get("mode") != Clock.Mode.TIMES:
            return
        for name in ("times", "weekdays"):
            if self.cleaned_data.get(name) == []:
                self.add_error(name, gettext("Fixed deadlines need at least one."))


class ClockPageForm(ClockForm):
    """Only the settings that act in this game."""

    def __init__(self, data: Any, clock: Clock, game: Game) -> None:
        initial = {name: getattr(clock, name) for name in ClockForm.base_fields}
        super().__init__(data, game, initial=initial | {"slot": clock.slot or clock.period})
        self.fields["slot"].required = True
        offered = {name for mode in Clock.Mode for name in in_effect(game, mode)}
        if "slot" in offered:
            self.fields["period"].label = _("Hours for sealed orders")
            self.fields["times"].help_text = _(
                "Such as 09:00, 20:30. Each player who posts in the open has until the next one."
            )
        self.fields = {name: field for name, field in self.fields.items() if name in offered}


class ExtensionForm(forms.Form):
    hours = HoursField(label=_("More hours"), initial=timedelta(hours=24))
    seen = forms.DateTimeField(required=False, widget=forms.HiddenInput)


def settings_of(clock: Clock) -> dict[str, Any]:
    """The clock's values under the form's names, with lengths in hours."""
    values = {name: getattr(clock, name) for name in ClockForm.base_fields}
    return {
        name: in_hours(value) if isinstance(value, timedelta) else value
        for name, value in values.items()
    }
