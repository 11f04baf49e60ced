"""Ship classes, and the figures that a game file lays over them (H2)."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec

from rules.entries import Entry
from rules.figures.files import read_figures
from rules.files.plain_data import load
from rules.hexfleet.state import Profile, Ship
from rules.phrases import Message, Value

STANDARD_CLASS = "cruiser"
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
        classes[key] = read_figures(Profile, figures, base)
    return classes
