"""Ship classes, and the figures that a game file lays over them (H2)."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec

from rules.entries import Entry
from rules.files.plain_data import load
from rules.hexfleet.hexes import SIDES
from rules.hexfleet.state import MAX_MOVE, MAX_TUBES, Profile, Ship, Weapon
from rules.phrases import Message, Value

STANDARD_CLASS = "cruiser"
MAX_FIGURE = 1000
_MAX_CLASSES = 200


@cache
def built_in_classes() -> Mapping[str, Profile]:
    written = load((files("rules.hexfleet") / "profiles.yaml").read_bytes()).value
    return msgspec.convert(written, dict[str, Profile])


def class_name(key: str) -> Value:
    return Message(f"hexfleet.class.{key}") if key in built_in_classes() else key


def standard_ship(id_: str, name: str, seat: str, place: str = "") -> Ship:
    profile = built_in_classes()[STANDARD_CLASS]
    return Ship(
        id=id_,
        name=name,
        seat=seat,
        ship_class=STANDARD_CLASS,
        profile=profile,
        hex=place,
        facing="N",
        hull=profile.hull,
        starting_hull=profile.hull,
    )


def read_classes(entry: Entry) -> dict[str, Profile]:
    """The built-in classes with a game's own. A new class starts from the standard one."""
    classes = dict(built_in_classes())
    for name, figures in entry.named(limit=_MAX_CLASSES):
        key = name.casefold() if name.casefold() in classes else name
        base = classes.get(key, built_in_classes()[STANDARD_CLASS])
        classes[key] = read_profile(figures, base)
    return classes


def read_profile(entry: Entry, base: Profile) -> Profile:
    banks = base.banks
    if entry["banks"].given:
        written = [item.choice(SIDES) for item in entry["banks"].items(limit=len(SIDES))]
        banks = tuple(side for side in SIDES if side in written)
    return Profile(
        energy=entry["energy"].integer(base.energy, high=MAX_FIGURE),
        hull=entry["hull"].integer(base.hull, low=1, high=MAX_FIGURE),
        max_move=entry["max_move"].integer(base.max_move, high=MAX_MOVE),
        shield_max=entry["shield_max"].integer(base.shield_max, high=MAX_FIGURE),
        phaser=_read_weapon(entry["phaser"], base.phaser),
        torpedo=_read_weapon(entry["torpedo"], base.torpedo),
        banks=banks,
        tubes=entry["tubes"].integer(base.tubes, high=MAX_TUBES),
    )


def _read_weapon(entry: Entry, base: Weapon) -> Weapon:
    return Weapon(
        cost=entry["cost"].integer(base.cost, high=MAX_FIGURE),
        range=entry["range"].integer(base.range, high=MAX_FIGURE),
        damage=entry["damage"].integer(base.damage, high=MAX_FIGURE),
    )
