"""The army's units in the library."""

from collections.abc import Iterator

from rules.army.profiles import Damage, Profile
from rules.army.samples import sample_units
from rules.phrases import message
from tactical.library.shelf import Figures, Shelf, Shipped


class ArmyShelf(Shelf):
    profile_type = Profile
    phrases = "army.edit"
    holds_units = True

    def shipped(self) -> Iterator[Shipped]:
        for key, each in sample_units().items():
            faction = message(f"army.faction.{each.faction}")
            yield Shipped(key, each.names, each.profile, each.aliases, faction)

    def blank(self) -> Figures:
        return {"damage": str(Damage())}
