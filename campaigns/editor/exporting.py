"""A galaxy as a game file. docs/game-keys.md describes the keys."""

import json
from typing import Any

from campaigns.editor.parts import Parts
from campaigns.models import Army, Campaign, Faction, Fleet, UnitType
from gm_portal.turns.models import Game
from rules.files import plain_data
from rules.galaxy.setup_map import LINK_KEYS
from rules.scenario import Scenario

_Data = dict[str, Any]


def exported(campaign: Campaign) -> str:
    """YAML. Once the campaign has started, it is the galaxy as it stood then."""
    if campaign.game:
        return opening_file(campaign.game)
    return plain_data.dump(file_data(Parts(campaign)))


def opening_file(game: Game) -> str:
    """A hosted galaxy's set-up as YAML, with nothing that would tell its dice."""
    scenario = json.loads(game.scenario_json)
    head = _given(title=game.title, language=game.language, rules=scenario.get("rules"))
    return plain_data.dump({"ruleset": "galaxy", **head, "setup": scenario["setup"]})


def file_data(parts: Parts) -> _Data:
    campaign = parts.campaign
    scenario = scenario_of(parts)
    return _given(
        ruleset="galaxy",
        title=campaign.title,
        language=campaign.language,
        seed=campaign.seed,
        dice=json.loads(campaign.dice_json),
        rules=scenario.rules,
        setup=scenario.setup,
    )


def scenario_of(parts: Parts) -> Scenario:
    treaties = [
        {"kind": each.kind, "between": [each.first.name, each.second.name]}
        for each in parts.treaties
    ]
    setup = {
        "sectors": _sectors(parts),
        "seats": {each.name: _seat(parts, each) for each in parts.factions},
        **_given(treaties=treaties, battles=json.loads(parts.campaign.battles_json)),
    }
    return Scenario(setup=setup, rules=json.loads(parts.campaign.rules_json))


def _given(**values: Any) -> _Data:
    return {key: value for key, value in values.items() if value not in (None, "", [], {})}


def _sectors(parts: Parts) -> _Data:
    sectors = {
        each.name: _given(aliases=each.aliases, x=each.x, y=each.y) for each in parts.sectors
    }
    for kind, key in LINK_KEYS.items():
        for link in parts.links:
            if link.kind == kind:
                sectors[link.first.name].setdefault(key, []).append(link.second.name)
    for planet in parts.planets:
        sectors[planet.sector.name].setdefault("planets", {})[planet.name] = _given(
            aliases=planet.aliases,
            owner=planet.owner.name if planet.owner else None,
            buildings=planet.buildings,
        )
    return sectors


def _seat(parts: Parts, faction: Faction) -> _Data:
    return _given(
        aliases=faction.aliases,
        colour=faction.colour,
        production=faction.production,
        travel=faction.travel,
        types={each.name: _type(each) for each in parts.types if each.faction_id == faction.pk},
        fleets={
            str(each.number): _fleet(parts, each)
            for each in parts.fleets
            if each.faction_id == faction.pk
        },
        armies={
            str(each.number): _army(parts, each)
            for each in parts.armies
            if each.faction_id == faction.pk
        },
    )


def _type(unit_type: UnitType) -> _Data:
    figures = _given(
        kind=unit_type.kind,
        durability=unit_type.durability,
        limit=unit_type.limit,
        building=unit_type.building,
    )
    figures |= unit_type.figures | _given(aliases=unit_type.aliases)
    # An empty list means "lanes only", which is not the same as no list.
    return figures if unit_type.travel is None else figures | {"travel": unit_type.travel}


def _fleet(parts: Parts, fleet: Fleet) -> _Data:
    return _given(sector=fleet.sector.name if fleet.sector else None, units=_units(parts, fleet))


def _army(parts: Parts, army: Army) -> _Data:
    place: _Data = {"planet": army.planet.name} if army.planet else {}
    if army.carrier:
        place["fleet"] = army.carrier.number
        if army.carrier.faction_id != army.faction_id:
            place["fleet_seat"] = army.carrier.faction.name
    return _given(**place, units=_units(parts, army))


def _units(parts: Parts, force: Fleet | Army) -> _Data:
    return {
        unit_type.name: len(figures) if set(figures) == {unit_type.durability} else figures
        for unit_type, figures in parts.units_of(force).items()
    }
