"""An engagement as a game of its own: the scenario for army, Gothic or hex-fleet rules (C16)."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec

from rules.galaxy.galaxy import Galaxy
from rules.galaxy.state import BattleRules, Engagement, ForceId, State, Unit, UnitType
from rules.ruleset import Battle
from rules.scenario import Scenario

MAX_COMBATANTS = 400
"""What every battle game can hold. Units past a faction's share wait in reserve."""

PIECES_KEY: dict[BattleRules, str] = {"army": "units", "gothic": "ships", "hexfleet": "ships"}

_DEFAULT_RULES: dict[BattleRules, dict[str, Any]] = {
    "army": {"turn_limit": 30},
    "gothic": {"pace": "quick", "turn_limit": 12},
    "hexfleet": {"turn_limit": 20},
}
_STANDARD_HEXFLEET_CLASS = "cruiser"
# Written out, so that a campaign loads no battle game. A test keeps it in step with their set-ups.
_PIECE_IDS: dict[BattleRules, str] = {
    "army": "{seat}-{in_seat}",
    "gothic": "{in_all}",
    "hexfleet": "s{in_all}",
}


class Combatant(msgspec.Struct, frozen=True):
    """A unit under the id that it has in one battle, and the name with which it enters it."""

    id: str
    name: str
    suffix: str
    force: ForceId
    unit: Unit
    type: UnitType


def combatants(galaxy: Galaxy, battle: Engagement) -> list[Combatant]:
    """Units are numbered afresh in each battle, so no name or id tells of those not there."""
    seats = sorted(battle.sides[0] + battle.sides[1], key=galaxy.rank.__getitem__)
    room = dict.fromkeys(seats, MAX_COMBATANTS // len(seats))
    fielded = []
    for force in battle.forces:
        units = galaxy.forces[force].units[: room[force.seat]]
        room[force.seat] -= len(units)
        fielded += [(force, unit, unit.type.casefold()) for unit in units]
    taken = {seat.casefold() for seat in galaxy.factions}
    seen = set()
    # A type's bare name is only for the one unit of its type.
    for _, _, folded in fielded:
        if folded in seen:
            taken.add(folded)
        seen.add(folded)
    numbers: dict[str, int] = {}
    in_seat: Counter[str] = Counter()
    named: list[Combatant] = []
    for force, unit, folded in fielded:
        suffix = ""
        while folded + suffix in taken:
            number = numbers[unit.type] = numbers.get(unit.type, 0) + 1
            suffix = f" {number}"
        taken.add(folded + suffix)
        unit_type = galaxy.types[force.seat, unit.type]
        in_seat[force.seat] += 1
        id_ = _PIECE_IDS[battle.ruleset].format(
            seat=seats.index(force.seat) + 1, in_seat=in_seat[force.seat], in_all=len(named) + 1
        )
        named.append(Combatant(id_, unit.type + suffix, suffix, force, unit, unit_type))
    return named


def class_of(ruleset: BattleRules, unit_type: UnitType) -> str:
    """What that game calls the type."""
    if ruleset == "hexfleet":
        return unit_type.hexfleet or _STANDARD_HEXFLEET_CLASS
    return unit_type.gothic if ruleset == "gothic" else unit_type.name


def battle_of(galaxy: Galaxy, battle: Engagement) -> Battle:
    teams = {seat: side[0] for side in battle.sides for seat in side}
    everyone = combatants(galaxy, battle)
    seats: dict[str, Any] = {}
    for name in sorted(teams, key=galaxy.rank.__getitem__):
        faction = galaxy.factions[name]
        own = [each for each in everyone if each.force.seat == name]
        seats[name] = {
            "aliases": list(faction.aliases),
            "team": teams[name],
            "colour": faction.colour,
            PIECES_KEY[battle.ruleset]: pieces(battle.ruleset, own),
        }
        if battle.ruleset == "army" and name in battle.cornered:
            seats[name]["can_retreat"] = False
    return Battle(
        id=battle.id,
        key=battle.key,
        place=battle.place,
        ruleset=battle.ruleset,
        seats=tuple(seats),
        scenario=scenario_for(galaxy.start, battle.ruleset, seats),
        unfinished=battle.unfinished,
    )


def scenario_for(state: State, ruleset: BattleRules, seats: dict[str, Any]) -> Scenario:
    """The seats with the campaign's house rules and classes for that kind of battle."""
    written = next((each.json for each in state.battle_options if each.ruleset == ruleset), "{}")
    options = msgspec.json.decode(written)
    classes = {"classes": options["classes"]} if options.get("classes") else {}
    rules = dict(options.get("rules", {}))
    spelt = {key.casefold().replace(" ", "_").replace("-", "_") for key in rules}
    rules |= {key: value for key, value in _DEFAULT_RULES[ruleset].items() if key not in spelt}
    return Scenario(setup={"seats": seats, **classes}, rules=rules, concealed=True)


def pieces(ruleset: BattleRules, units: Iterable[Combatant]) -> list[dict[str, Any]]:
    units = list(units)
    names = {each.name for each in units}
    return [_piece(ruleset, each, names) for each in units]


def _piece(ruleset: BattleRules, combatant: Combatant, names: set[str]) -> dict[str, Any]:
    unit_type, durability = combatant.type, combatant.unit.durability
    piece: dict[str, Any] = {"name": combatant.name, "aliases": _aliases(ruleset, combatant, names)}
    if ruleset != "army":
        piece["class"] = class_of(ruleset, unit_type)
        piece["condition"] = durability / unit_type.durability
        return piece
    piece["type"] = unit_type.name
    piece["type_aliases"] = list(unit_type.aliases)
    piece["durability"] = durability
    piece["full_durability"] = unit_type.durability
    if unit_type.damage:
        piece["damage"] = unit_type.damage
    if unit_type.bonuses:
        piece["bonuses"] = unit_type.bonuses
    return piece


def _aliases(ruleset: BattleRules, unit: Combatant, names: set[str]) -> list[str]:
    """The only unit of its type is also number 1, except on hexes, where "1" is a common move."""
    aliases = [alias + unit.suffix for alias in unit.type.aliases]
    if unit.name == unit.type.name and ruleset != "hexfleet":
        aliases.append(f"{unit.name} 1")
    return aliases if names.isdisjoint(aliases) else [each for each in aliases if each not in names]
