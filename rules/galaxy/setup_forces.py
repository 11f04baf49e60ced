"""Reads a faction's unit types, fleets and armies from a game file."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from rules.entries import Entry
from rules.figures.files import read_figures
from rules.galaxy.battle_games import battle_games, type_keys
from rules.galaxy.setup_map import Known
from rules.galaxy.state import (
    FORCE_OF,
    LINK_KINDS,
    MAX_FORCE_NUMBER,
    MAX_LIMIT,
    Faction,
    Force,
    ForceId,
    ForceKind,
    LinkKind,
    Production,
    Unit,
    UnitType,
)
from rules.installed import is_built_in
from rules.scenario import Seat

MAX_TYPES = 60
MAX_TYPE_NAME = 50
"""Leaves room for the number that a unit gets in battle."""
MAX_FORCES = 200
"""Of one kind in one faction, at the start."""

_PRODUCTION: tuple[Production, ...] = ("buildings", "in_ranks")


class Places(NamedTuple):
    sectors: Known
    planets: Known
    factions: Known


def read_faction(seat: Seat, entry: Entry) -> Faction:
    return Faction(
        name=seat.name,
        aliases=seat.aliases,
        colour=seat.colour,
        production=entry["production"].choice(_PRODUCTION, "buildings"),
        travel=_read_travel(entry["travel"]),
    ).with_types(_read_type(*named) for named in entry["types"].named(limit=MAX_TYPES))


def read_forces(faction: Faction, entry: Entry, places: Places) -> list[tuple[Force, Entry]]:
    forces = []
    living: Counter[str] = Counter()
    for force_id, fleet in _numbered(faction.name, "fleet", entry["fleets"]):
        units = _read_units(faction, "fleet", fleet["units"], living)
        sector = places.sectors.read(fleet["sector"])
        forces.append((Force(id=force_id, units=units, sector=sector), fleet))
    for force_id, army in _numbered(faction.name, "army", entry["armies"]):
        units = _read_units(faction, "army", army["units"], living)
        forces.append((_read_army(force_id, units, army, places), army))
    for each in faction.types:
        if living[each.name] > each.limit and entry["types"].is_sound:
            entry.refuse(
                "galaxy.setup.over_limit", type=each.name, count=living[each.name], limit=each.limit
            )
    return forces


def plain_mapping(entry: Entry) -> dict[str, Any]:
    """A mapping that a battle's own rules will read, in the form that JSON gives back."""
    if isinstance(entry.value, Mapping):
        return msgspec.json.decode(msgspec.json.encode(entry.value), type=dict[str, Any])
    if entry.given:
        entry.refuse("entry.not_mapping", value=str(entry.value)[:MAX_TYPE_NAME])
    return {}


def _read_travel(entry: Entry) -> tuple[LinkKind, ...]:
    written = {item.choice((*LINK_KINDS, "lanes")) for item in entry.items(limit=10)}
    return tuple(kind for kind in LINK_KINDS[1:] if kind in written)


def _read_type(name: str, entry: Entry) -> UnitType:
    if len(name) > MAX_TYPE_NAME:
        entry.refuse("entry.too_long", length=len(name), limit=MAX_TYPE_NAME)
    return read_figures(
        UnitType,
        entry,
        name=name,
        aliases=tuple(item.text(limit=MAX_TYPE_NAME) for item in entry["aliases"].items(limit=20)),
        figures=_read_battle_figures(entry),
        travel=_read_travel(entry["travel"]) if entry["travel"].given else None,
    )


def _read_battle_figures(entry: Entry) -> dict[str, Any]:
    """States are hashed, so a blank is kept only for a game that every portal has."""
    figures: dict[str, Any] = {}
    for game in battle_games():
        for key, blank in type_keys(game).items():
            value = entry[key].text("") if blank == "" else plain_mapping(entry[key])
            if value or is_built_in(game):
                figures[key] = value
    return figures


def _numbered(seat: str, kind: ForceKind, entry: Entry) -> list[tuple[ForceId, Entry]]:
    forces: dict[ForceId, Entry] = {}
    for key, force in entry.named(limit=MAX_FORCES):
        number = Entry(key, force.place, force).integer(low=1, high=MAX_FORCE_NUMBER)
        if ForceId(seat, kind, number) in forces and force.is_sound:
            force.refuse("entry.name_taken", name=key)
        forces[ForceId(seat, kind, number)] = force
    return sorted(forces.items(), key=lambda pair: pair[0].number)


def _read_army(force_id: ForceId, units: tuple[Unit, ...], entry: Entry, places: Places) -> Force:
    planet, fleet, owner = entry["planet"], entry["fleet"], entry["fleet_seat"]
    if planet.given == fleet.given:
        entry.refuse("galaxy.setup.planet_or_fleet")
        return Force(id=force_id, units=units)
    if planet.given:
        return Force(id=force_id, units=units, planet=places.planets.read(planet))
    seat = places.factions.read(owner) if owner.given else None
    number = fleet.integer(low=1, high=MAX_FORCE_NUMBER)
    return Force(id=force_id, units=units, carrier=ForceId(seat or force_id.seat, "fleet", number))


def _read_units(
    faction: Faction, kind: ForceKind, entry: Entry, living: Counter[str]
) -> tuple[Unit, ...]:
    """Each type has a count of whole units, or a list of each unit's present durability."""
    types = {each.name: each for each in faction.types}
    known = Known(types, "galaxy.no_such.type")
    units: list[Unit] = []
    for written, amount in entry.named(least=1, limit=MAX_TYPES):
        name = known.find(written, amount)
        if name is None:
            continue
        if FORCE_OF[types[name].kind] != kind:
            amount.refuse(f"galaxy.fault.not_for_{kind}", type=name)
        full = types[name].durability
        if isinstance(amount.value, list | tuple):
            listed = amount.items(least=1, limit=MAX_LIMIT)
            read = [Unit(name, item.integer(low=1, high=full)) for item in listed]
        else:
            read = [Unit(name, full)] * amount.integer(low=1, high=MAX_LIMIT)
        living[name] += len(read)
        if living[name] <= types[name].limit:
            units += read
    return tuple(units)
