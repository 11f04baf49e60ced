"""Each game's profile as fields. A field's key is its place in the figures, with dashes."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, get_args

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.army import profiles as army
from rules.army.tactics import ORDERS
from rules.fields import Field
from rules.gothic import profiles as gothic
from rules.gothic.geometry import QUADRANTS
from rules.hexfleet.hexes import SIDES
from rules.phrases import message
from tactical.library.profiles import Figures, tidied
from tactical.typed import choice_field, number_field, text_field

Row = Mapping[str, Any]
_UNCHOSEN = "—"


class Section(NamedTuple):
    title: str
    fields: Sequence[Field]
    hint: str = ""


class Editor:
    """A blank field is a null, which is a fault, unless its key starts with an ``optional``."""

    optional: ClassVar[tuple[str, ...]] = ()
    has_aliases = True
    max_rows = 0
    unique_in_rows = ""
    """The key of a row's field that no two rows may share."""

    def sections(self) -> list[Section]:
        raise NotImplementedError

    def blank(self) -> Figures:
        """What a new profile starts from."""
        raise NotImplementedError

    def row_section(self) -> Section | None:
        return None

    def row_title(self, number: int) -> str:
        raise NotImplementedError

    def row_button(self) -> str:
        raise NotImplementedError

    def rows_of(self, figures: Figures) -> list[Row]:
        return []

    def add_row(self, figures: Figures, row: Row) -> dict[str, str]:
        """Write a row into the figures, and give the key of its field for each place."""
        raise NotImplementedError


class GothicEditor(Editor):
    optional = ("shooter_shift", "target_shift")
    max_rows = gothic.MAX_WEAPONS
    _UNUSED: ClassVar = {"nova_cannon": ("strength", "range", "craft"), "bays": ("range", "arcs")}

    def sections(self) -> list[Section]:
        def label(key: str) -> str:
            return f"gothic.table.classes.{key}"

        types = get_args(gothic.ShipType)
        figures = [
            choice_field(
                "type", message(label("type")), "gothic.table.type", types, blank=_UNCHOSEN
            ),
            number_field("points", message(label("points"))),
            number_field("hits", message(label("hits"))),
            number_field("speed", _("Speed, mm")),
            number_field("turn", _("Turn, degrees")),
            number_field("shields", message(label("shields"))),
            number_field("turrets", message(label("turrets"))),
        ]
        armour = [
            number_field("armour-front", pgettext("armour", "Front")),
            number_field("armour-side", pgettext("armour", "Side")),
            number_field("armour-rear", pgettext("armour", "Rear")),
        ]
        shifts = [
            number_field("shooter_shift", _("When it fires"), low=-4),
            number_field("target_shift", _("When it is fired at"), low=-4),
        ]
        return [
            Section(pgettext("profile", "Figures"), figures),
            Section(_("Armour"), armour, _("The lowest d6 that hits, from 1 to 6.")),
            Section(
                _("Gunnery shifts"),
                shifts,
                _(
                    "Optional. Columns to the right for batteries; "
                    "a negative number is to the left."
                ),
            ),
        ]

    def blank(self) -> Figures:
        return {"weapons": [{"kind": "battery"}]}

    def row_section(self) -> Section:
        kinds, mounts = get_args(gothic.WeaponKind), get_args(gothic.Mount)
        fields = [
            choice_field(
                "kind", pgettext("weapon", "Kind"), "gothic.weapon", kinds, blank=_UNCHOSEN
            ),
            choice_field("mount", _("Mount"), "gothic.table.mount", mounts, blank=_UNCHOSEN),
            number_field("strength", pgettext("weapon", "Strength")),
            number_field("range", _("Range, mm")),
            text_field("name", _("Name, if any")),
            choice_field("arcs", _("Fire arcs"), "gothic.table.arc", QUADRANTS),
            choice_field("craft", _("Craft in the bays"), "gothic.weapon", gothic.CRAFT),
        ]
        hint = _(
            "For torpedoes, the range is their speed. Bays need no range or arcs, "
            "and a nova cannon no strength or range."
        )
        return Section(_("Weapons"), fields, hint)

    def row_title(self, number: int) -> str:
        return _("Weapon %(number)s") % {"number": number}

    def row_button(self) -> str:
        return _("Add a weapon")

    def rows_of(self, figures: Figures) -> list[Row]:
        return list(figures["weapons"])

    def add_row(self, figures: Figures, row: Row) -> dict[str, str]:
        unused = self._UNUSED.get(row["kind"], ("craft",))
        weapon = {key: value or None for key, value in row.items() if key not in unused}
        weapons = figures.setdefault("weapons", [])
        weapons.append(weapon | {"name": row["name"]})
        return {f"weapons.{len(weapons) - 1}.{key}": key for key in weapon}


class HexFleetEditor(Editor):
    has_aliases = False

    def sections(self) -> list[Section]:
        def figure(key: str) -> Field:
            return number_field(key, message(f"hexfleet.field.{key.replace('-', '_')}"))

        def weapon(key: str) -> list[Field]:
            return [
                number_field(f"{key}-cost", _("Energy for a shot")),
                number_field(f"{key}-range", _("Range, hexes")),
                number_field(f"{key}-damage", _("Damage")),
            ]

        figures = [figure(key) for key in ("hull", "energy", "max_move", "shield_max")]
        banks = choice_field("banks", message("hexfleet.field.banks"), "hexfleet.side", SIDES)
        return [
            Section(pgettext("profile", "Figures"), figures),
            Section(_("Phasers"), [*weapon("phaser"), banks]),
            Section(_("Torpedoes"), [*weapon("torpedo"), figure("tubes")]),
        ]

    def blank(self) -> Figures:
        return tidied("hexfleet", {})


class ArmyEditor(Editor):
    optional = ("bonuses-",)
    max_rows = army.MAX_AGAINST
    unique_in_rows = "type"

    def sections(self) -> list[Section]:
        figures = [
            number_field("durability", message("army.edit.durability")),
            text_field("damage", message("army.edit.damage")),
            number_field("bonuses-melee", message("army.edit.melee"), low=-army.MAX_BONUS),
        ]
        orders = [
            number_field(f"bonuses-{key}", message(f"army.order.{key}"), low=-army.MAX_BONUS)
            for key in ORDERS
        ]
        return [
            Section(pgettext("profile", "Figures"), figures, _("Write dice as d10, d10+2 or 2d6.")),
            Section(
                _("Bonuses for an order"),
                orders,
                _("Added to the damage when the unit has that order. Leave the others blank."),
            ),
        ]

    def blank(self) -> Figures:
        return {"damage": str(army.Damage()), "bonuses": {}}

    def row_section(self) -> Section:
        fields = [
            text_field("type", _("Enemy type")),
            number_field("bonus", _("Bonus"), low=-army.MAX_BONUS),
        ]
        hint = _("Added to the damage against a unit with this name or alias.")
        return Section(_("Bonuses against a type"), fields, hint)

    def row_title(self, number: int) -> str:
        return _("Bonus %(number)s") % {"number": number}

    def row_button(self) -> str:
        return _("Add a bonus")

    def rows_of(self, figures: Figures) -> list[Row]:
        against = figures["bonuses"].get("against", {})
        return [{"type": name, "bonus": bonus} for name, bonus in sorted(against.items())]

    def add_row(self, figures: Figures, row: Row) -> dict[str, str]:
        against = figures.setdefault("bonuses", {}).setdefault("against", {})
        against[row["type"]] = row["bonus"] or None
        return {f"bonuses.against.{row['type']}": "bonus"}


EDITORS: dict[str, Editor] = {
    "gothic": GothicEditor(),
    "hexfleet": HexFleetEditor(),
    "army": ArmyEditor(),
}
