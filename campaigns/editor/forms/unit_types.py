"""The form for one unit type."""

import json
import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from campaigns.editor.bonuses import follow_renaming
from campaigns.editor.classes import FLEET_GAMES, carry_class, class_choices, renew_class
from campaigns.editor.forms.parts import LineField, NamedPartForm, NamesField, aliases_field
from campaigns.editor.parts import Parts
from campaigns.editor.versions import Version
from campaigns.models import Faction, UnitType
from gm_portal.turns.storing import as_json
from rules.army.profiles import (
    MAX_AGAINST,
    MAX_BONUS,
    Bonuses,
    read_damage,
)
from rules.army.terms import ORDER_NAMES
from rules.entries import MAX_NAME, Entry
from rules.figures.files import read_figures, written
from rules.galaxy.setup_forces import MAX_DURABILITY, MAX_LIMIT, MAX_TYPE_NAME, MAX_TYPES
from rules.phrases import say

_TRAVEL = {
    "": gettext_lazy("As its faction does"),
    "lane": gettext_lazy("By lanes only"),
    "warp": gettext_lazy("By lanes and the Warp"),
    "webway": gettext_lazy("By lanes and the Webway"),
    "warp webway": gettext_lazy("By every kind of link"),
}
_AGAINST = re.compile(r"(.+?)[ :=]+([-+]?\d{1,4})")
_BONUSES = (*ORDER_NAMES, "melee")


class UnitTypeForm(NamedPartForm[UnitType]):
    name = LineField(label=gettext_lazy("Name"), max_length=MAX_TYPE_NAME)
    aliases = aliases_field(MAX_TYPE_NAME)
    durability = forms.IntegerField(
        label=gettext_lazy("Durability"), min_value=1, max_value=MAX_DURABILITY
    )
    limit = forms.IntegerField(label=gettext_lazy("Limit"), min_value=0, max_value=MAX_LIMIT)
    gothic = forms.ChoiceField(label=gettext_lazy("Gothic class"), required=False)
    hexfleet = forms.ChoiceField(label=gettext_lazy("Hex-fleet class"), required=False)
    ways = forms.ChoiceField(label=gettext_lazy("Travels"), choices=_TRAVEL, required=False)
    against = NamesField(
        most=MAX_AGAINST,
        longest=MAX_NAME + 7,
        label=gettext_lazy("Against unit types"),
        help_text=gettext_lazy("For example: Tank +2, Boyz -1"),
    )

    most = MAX_TYPES
    rows = (
        ("name", "kind"),
        ("durability", "damage"),
        ("limit", "building"),
        ("gothic", "hexfleet"),
    )
    folded = (*_BONUSES, "against")
    folded_title = gettext_lazy("Bonuses to damage")

    class Meta:
        model = UnitType
        fields = (
            *("name", "kind", "durability", "damage", "limit", "building"),
            *("gothic", "hexfleet", "ways", "aliases"),
        )
        field_classes = {"building": LineField, "damage": LineField}
        widgets = {"damage": forms.TextInput(attrs={"placeholder": "d10"})}

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        unit_type = self.instance
        for key in FLEET_GAMES:
            present = getattr(unit_type, key)
            choices = {"": "—"} | {present: present or "—"} | class_choices(unit_type.campaign, key)
            self.fields[key] = forms.ChoiceField(
                label=self.fields[key].label, choices=choices, required=False
            )
        self._versions = Parts(unit_type.campaign).versions_of(unit_type)
        for key, version in self._versions.items():
            if version.differs:
                self.fields[f"renew_{key}"] = forms.BooleanField(
                    label=_("Take the library’s version, for every type of this class"),
                    required=False,
                )
        if unit_type.faction.production == Faction.Production.IN_RANKS:
            del self.fields["building"]
        labels = {str(key): say(name, get_language()) for key, name in ORDER_NAMES.items()}
        for key, label in (*labels.items(), ("melee", _("In melee"))):
            self.fields[key] = forms.IntegerField(
                label=label.capitalize(), required=False, min_value=-MAX_BONUS, max_value=MAX_BONUS
            )
        bonuses = written(read_figures(Bonuses, Entry(json.loads(unit_type.bonuses_json))))
        against = [f"{name} {bonus:+}" for name, bonus in bonuses.pop("against", {}).items()]
        ways = "" if unit_type.travel is None else " ".join(unit_type.travel) or "lane"
        self.initial = {**self.initial, **bonuses, "against": against, "ways": ways}

    def field_rows(self) -> list[list[forms.BoundField]]:
        rows = super().field_rows()
        return [row for row in rows if not row[0].name.startswith("renew_")]

    def versions(self) -> Iterator[tuple[Version, forms.BoundField | None]]:
        """Each class that the type names, with the box that renews it."""
        for key, version in self._versions.items():
            yield version, self[f"renew_{key}"] if version.differs else None

    def peers(self) -> QuerySet[UnitType]:
        return super().peers().filter(faction=self.instance.faction_id)

    def clean_damage(self) -> str:
        entry = Entry(self.cleaned_data["damage"])
        read_damage(entry)
        if entry.problems:
            raise ValidationError(say(entry.problems[0].message, get_language()))
        return str(entry.value)

    def clean_against(self) -> list[str]:
        items = [item.replace("−", "-") for item in self.cleaned_data["against"]]
        for item in items:
            found = _AGAINST.fullmatch(item)
            if not found or abs(int(found[2])) > MAX_BONUS:
                raise ValidationError(_("“%s” is not a unit type followed by a bonus.") % item)
        return items

    def save(self, commit: bool = True) -> UnitType:
        unit_type, given = self.instance, self.cleaned_data
        bonuses: dict[str, Any] = {key: given[key] for key in _BONUSES if given[key]}
        if pairs := [found for found in map(_AGAINST.fullmatch, given["against"]) if found]:
            bonuses["against"] = {found[1]: int(found[2]) for found in pairs}
        unit_type.bonuses_json = as_json(bonuses)
        ways = given["ways"].split()
        unit_type.travel = [way for way in ways if way != "lane"] if ways else None
        super().save()
        follow_renaming(unit_type, [self.initial["name"], *self.initial["aliases"]])
        # A whole unit stays whole, and none has more than its type.
        full = unit_type.durability
        whole = Q(durability=self.initial["durability"]) | Q(durability__gt=full)
        unit_type.units.filter(whole).update(durability=full)
        for key in FLEET_GAMES:
            if key in self.changed_data:
                carry_class(unit_type.campaign, key, given[key])
            elif given.get(f"renew_{key}"):
                renew_class(unit_type.campaign, key, given[key])
        return unit_type
