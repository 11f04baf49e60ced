"""The numbered rules: where each comes from, and their tables."""

from typing import Literal

from rules.hexfleet.profiles import built_in_classes, class_name
from rules.hexfleet.state import Profile
from rules.phrases import Message, message
from rules.ruleset import Rule
from rules.tables import Row, Table

_LAST_RULE = 21
_ORIGINS: dict[int, Literal["source", "mixed"]] = {
    3: "mixed",
    4: "source",
    6: "source",
    11: "source",
    14: "mixed",
}
_CLASS_COLUMNS = ("class", "energy", "hull", "max_move", "shield_max", "phasers", "torpedoes")


def rulebook() -> tuple[Rule, ...]:
    classes = Table(
        message("hexfleet.status.classes"),
        tuple(Message(f"hexfleet.field.{column}") for column in _CLASS_COLUMNS),
        tuple(_class_row(name, profile) for name, profile in built_in_classes().items()),
    )
    return tuple(
        Rule(f"H{number}", _ORIGINS.get(number, "ours"), (classes,) if number == 2 else ())
        for number in range(1, _LAST_RULE + 1)
    )


def _class_row(name: str, profile: Profile) -> Row:
    weapons = (
        message("hexfleet.status.weapon", count=count, cost=w.cost, range=w.range, damage=w.damage)
        for count, w in ((len(profile.banks), profile.phaser), (profile.tubes, profile.torpedo))
    )
    figures = (profile.energy, profile.hull, profile.max_move, profile.shield_max)
    return Row((class_name(name), *figures, *weapons))
