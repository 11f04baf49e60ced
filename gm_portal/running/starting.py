"""The options that every new game has, whichever way its scenario was made."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, cast

from django import forms
from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from gm_portal.accounts.models import User
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.holding import hold
from gm_portal.turns.loading import load_game
from gm_portal.turns.models import Game, Turn
from gm_portal.turns.quotas import usage
from gm_portal.turns.waves import advance
from gm_portal.turns.workload import refuse_too_many
from rules.gamefile import MAX_TITLE, GameFile
from rules.phrases import is_translated, message, say
from rules.registry import get_ruleset


class OptionsForm(forms.Form):
    """Raises ``Refused`` if the file's seats cannot be read, or it holds too many turns."""

    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    language = forms.ChoiceField(
        label=_("Language of reports"),
        choices=settings.LANGUAGES,
        help_text=_("Players may post in any of the three languages."),
    )
    visibility = forms.ChoiceField(
        label=_("Who may look"), choices=Game.Visibility.choices, widget=forms.RadioSelect
    )
    gm_seat = forms.ChoiceField(
        label=_("The seat that you play"),
        required=False,
        help_text=_("If you play, you see your rivals' secrets only once a result is ready."),
    )
    commanded = forms.MultipleChoiceField(
        label=_("Seats that the default commander plays"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Mapping[str, Any] | None = None, *, file: GameFile, **kwargs: Any):
        initial = {
            "title": file.title or say(message(f"{file.ruleset}.name"), get_language()),
            "language": file.language,
            "visibility": Game.Visibility.UNLISTED,
        }
        super().__init__(data, initial=initial | kwargs.pop("initial", {}), **kwargs)
        self.file = file
        with file.giving_lines():
            refuse_too_many(file.turns)
            seats = [(seat.name, seat.name) for seat in file.scenario.seats()]
        nobody = ("", _("None: I only run the game"))
        cast(forms.ChoiceField, self.fields["gm_seat"]).choices = [nobody, *seats]
        if get_ruleset(file.ruleset).has_commander:
            cast(forms.ChoiceField, self.fields["commanded"]).choices = seats
        else:
            self.fields["commanded"].widget = forms.MultipleHiddenInput()
            self.fields["commanded"].error_messages["invalid_choice"] = str(
                Conflict("no_commander")
            )
        if not is_translated(file.ruleset):
            self.fields["language"].help_text = _("This game's own texts are in English.")

    def clean(self) -> dict[str, Any]:
        options = self.cleaned_data
        if options.get("gm_seat") in options.get("commanded", ()):
            self.add_error("commanded", _("You and the default commander cannot share a seat."))
        return options

    def start(self, gm: User) -> Game:
        """Create the game from a valid form, or nothing: raise ``Refused`` or ``OverQuota``."""
        options = self.cleaned_data
        file = replace(self.file, title=options["title"], language=options["language"])
        with usage.one_more_game(gm):
            game = load_game(
                file,
                is_bounded=True,
                gm=gm,
                visibility=options["visibility"],
                played_by_gm=[options["gm_seat"]],
                # The commander would post before the file's own posts for that seat.
                commanded=() if file.turns else options["commanded"],
            )
            if file.turns and options["commanded"]:
                _hand_to_commander(game, options["commanded"])
        return game


def landing_path(game: Game) -> str:
    """Where a new game's GM finds the links to send out."""
    return reverse("running:members", args=[game.pk])


def _hand_to_commander(game: Game, seats: Collection[str]) -> None:
    with hold(game) as game:
        game.seats.filter(name__in=seats).update(is_commanded=True)
        for each in (game, *game.battles.all()):
            turn = each.live_turn()
            if turn and turn.status == Turn.Status.OPEN:
                advance(turn)
