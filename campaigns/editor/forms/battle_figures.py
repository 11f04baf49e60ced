"""The fields in which a unit type is given a battle game's figures. A blank is the default."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import capfirst
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.editor.forms.parts import NamesField
from campaigns.editor.type_figures import Slot
from gm_portal.site.figure_fields import form_field
from rules.entries import MAX_NAME, Entry, tidy
from rules.figures.files import read_figure
from rules.galaxy.battle_games import default_game, game_name
from rules.phrases import say

_NAMED = re.compile(r"(.+?)[ :=]+([-+]?\d{1,7})")
_TYPED = ("integer", "number", "text")


def slot_field(slot: Slot) -> forms.Field:
    language = get_language()
    label = capfirst(say(slot.field.label, language))
    if slot.game != default_game():
        label = f"{say(game_name(slot.game), language)}: {label}"
    if slot.figure.shape == "named":
        hint = _("For example: Tank +2, Boyz -1")
        return NamesField(most=slot.figure.most, longest=MAX_NAME + 9, label=label, help_text=hint)
    if slot.figure.shape not in _TYPED:
        return form_field(slot.field, label=label)
    field = form_field(slot.field, label=label, required=False, initial=None)
    field.widget.attrs["placeholder"] = slot.field.value or ""
    return field


def shown(slot: Slot, figures: Mapping[str, Any]) -> Any:
    """What its field starts with."""
    if slot.figure.shape in _TYPED:
        return slot.value(figures)
    value = read_figure(slot.figure, slot.holder(figures))
    if slot.figure.shape == "named":
        return [f"{name} {number:+}" for name, number in value]
    return value


def taken(slot: Slot, given: Any) -> Any:
    """A field's value as a game file writes it, or None for the default.

    Raises ``ValidationError`` for what the game's own reader refuses.
    """
    if slot.figure.shape == "named":
        given = dict(map(_named, given)) or None
    elif isinstance(given, str):
        given = tidy(given) or None
    if given is None:
        return None
    entry = Entry({slot.figure.key: given})
    read = read_figure(slot.figure, entry)
    if entry.problems:
        raise ValidationError(say(entry.problems[0].message, get_language()))
    return None if read == slot.figure.default else given


def _named(item: str) -> tuple[str, int]:
    found = _NAMED.fullmatch(item.replace("−", "-"))
    if not found:
        raise ValidationError(_("“%s” is not a unit type followed by a bonus.") % item)
    return found[1], int(found[2])
