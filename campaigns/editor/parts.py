"""All the rows of a galaxy in the editor, read a table at a time."""

import json
from collections import defaultdict
from functools import cached_property

from campaigns.editor.classes import games_with_classes
from campaigns.editor.versions import Version, Versions
from campaigns.models import (
    Army,
    Campaign,
    Faction,
    Fleet,
    Link,
    Planet,
    Sector,
    Treaty,
    Unit,
    UnitType,
)
from rules.entries import Entry
from rules.fields import read_fields
from rules.galaxy.battle_games import THEATRES, rules_of
from rules.galaxy.state import HouseRules
from rules.galaxy.switches import SWITCHES, as_house_rules


class Parts:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def rules(self) -> HouseRules:
        return as_house_rules(read_fields(SWITCHES, Entry(json.loads(self.campaign.rules_json))))

    @cached_property
    def sectors(self) -> list[Sector]:
        return list(Sector.objects.filter(campaign=self.campaign))

    @cached_property
    def links(self) -> list[Link]:
        return list(Link.objects.filter(campaign=self.campaign).select_related("first", "second"))

    @cached_property
    def planets(self) -> list[Planet]:
        return list(Planet.objects.filter(campaign=self.campaign).select_related("sector", "owner"))

    @cached_property
    def factions(self) -> list[Faction]:
        return list(Faction.objects.filter(campaign=self.campaign))

    @cached_property
    def treaties(self) -> list[Treaty]:
        return list(Treaty.objects.filter(campaign=self.campaign).select_related("first", "second"))

    @cached_property
    def types(self) -> list[UnitType]:
        return list(UnitType.objects.filter(campaign=self.campaign).select_related("faction"))

    @cached_property
    def fleets(self) -> list[Fleet]:
        fleets = Fleet.objects.filter(campaign=self.campaign).select_related("faction", "sector")
        return list(fleets.order_by("faction_id", "number"))

    @cached_property
    def armies(self) -> list[Army]:
        armies = Army.objects.filter(campaign=self.campaign).order_by("faction_id", "number")
        return list(armies.select_related("faction", "planet", "carrier__faction"))

    @property
    def forces(self) -> list[Fleet | Army]:
        return [*self.fleets, *self.armies]

    def versions_of(self, unit_type: UnitType) -> dict[str, Version]:
        """The classes that a type names, by their games."""
        theatre, names = THEATRES[unit_type.kind], unit_type.figures
        found = {
            game: versions.of(names[game])
            for game, versions in self._versions.items()
            if game in names and theatre in rules_of(game).theatres
        }
        return {game: version for game, version in found.items() if version}

    @cached_property
    def _versions(self) -> dict[str, Versions]:
        return {game: Versions(self.campaign, game) for game in games_with_classes()}

    def units_of(self, force: Fleet | Army) -> dict[UnitType, list[int]]:
        """Each type in a force, with what durability each of its units has."""
        return self._units[force.kind_in_address, force.pk]

    @cached_property
    def _units(self) -> defaultdict[tuple[str, int | None], dict[UnitType, list[int]]]:
        types = {each.pk: each for each in self.types}
        units: defaultdict[tuple[str, int | None], dict[UnitType, list[int]]] = defaultdict(dict)
        for unit in Unit.objects.filter(campaign=self.campaign):
            force = ("fleets", unit.fleet_id) if unit.fleet_id else ("armies", unit.army_id)
            units[force].setdefault(types[unit.type_id], []).append(unit.durability)
        return units
