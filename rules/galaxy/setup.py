"""From a scenario to the first state. docs/game-keys.md describes the file."""

from itertools import combinations
from typing import Any

import msgspec

from rules.dice import Dice
from rules.entries import Entry
from rules.events import EVERYONE, Event, event
from rules.fields import read_fields
from rules.galaxy.battle_games import battle_games
from rules.galaxy.muster import battle_faults
from rules.galaxy.setup_forces import Places, plain_mapping, read_faction, read_forces
from rules.galaxy.setup_map import Known, cut_off_sectors, read_map
from rules.galaxy.state import (
    TREATY_KINDS,
    BattleOptions,
    Force,
    Planet,
    Sector,
    State,
    Treaty,
    TreatyKind,
)
from rules.galaxy.switches import SWITCHES, as_house_rules
from rules.problems import Problem, Refused
from rules.ruleset import Result
from rules.scenario import Scenario, Seat, read_seats

MAX_TREATIES = 1225
MAX_UNITS_IN_ALL = 20_000


def setup(scenario: Scenario, dice: Dice) -> Result[State]:
    root = scenario.entry()
    entry = root["setup"]
    rules = as_house_rules(read_fields(SWITCHES, root["rules"]))
    seats = read_seats(entry)
    sectors, planets, places = read_places(entry, [seat.name for seat, _ in seats])
    factions = tuple(read_faction(*seat) for seat in seats)
    forces = [
        force
        for faction, (_, seat_entry) in zip(factions, seats, strict=True)
        for force in read_forces(faction, seat_entry, places)
    ]
    if sum(len(force.units) for force, _ in forces) > MAX_UNITS_IN_ALL:
        entry["seats"].refuse("entry.too_many_units", limit=MAX_UNITS_IN_ALL)
        raise Refused(root.problems)
    state = State(
        rules=rules,
        sectors=sectors,
        planets=planets,
        factions=factions,
        forces=tuple(force for force, _ in forces),
        treaties=read_treaties(entry["treaties"], [seat for seat, _ in seats], places.factions),
        battle_options=tuple(
            BattleOptions(ruleset, msgspec.json.encode(written).decode())
            for ruleset, written in read_battles(entry["battles"]).items()
        ),
    )
    _check_carriers(state, forces)
    _check_footholds(state, seats, root["rules"])
    # A type that failed to read has stand-in figures, which a battle's rules would only echo.
    root.problems += (each for each in battle_faults(state) if not _is_echo(each, root))
    root.finish()
    return Result(state, _opening(state))


def _is_echo(problem: Problem, root: Entry) -> bool:
    return any(problem.place == each.place for each in root.problems)


def read_places(
    setup: Entry, seats: list[str]
) -> tuple[tuple[Sector, ...], tuple[Planet, ...], Places]:
    """The map, and the names by which the rest of a set-up may point at it and at the factions."""
    factions = Known(seats, "galaxy.no_such.faction")
    sectors, planets = read_map(setup, factions)
    places = Places(
        Known((sector.name for sector in sectors), "galaxy.no_such.sector"),
        Known((planet.name for planet in planets), "galaxy.no_such.planet"),
        factions,
    )
    return sectors, planets, places


def read_treaties(entry: Entry, seats: list[Seat], known: Known) -> tuple[Treaty, ...]:
    """Seats of one ``team`` start as allies."""
    order = [seat.name for seat in seats]
    kinds: dict[tuple[str, str], TreatyKind] = {
        (one.name, other.name): "alliance"
        for one, other in combinations(seats, 2)
        if one.team == other.team
    }
    for item in entry.items(limit=MAX_TREATIES):
        kind = item["kind"].choice(TREATY_KINDS)
        named = [known.read(each) for each in item["between"].items(least=2, limit=len(order))]
        if item.is_sound and len(set(named)) < len(named):
            item["between"].refuse("galaxy.fault.treaty_with_itself")
        for pair in combinations([name for name in order if name in named], 2):
            if kinds.setdefault(pair, kind) != kind:
                item.refuse("galaxy.setup.two_treaties", factions=pair)
    return tuple(Treaty(pair, kind) for pair, kind in kinds.items())


def read_battles(entry: Entry) -> dict[str, dict[str, dict[str, Any]]]:
    """The ``rules`` and ``classes`` of each kind of battle that is given any."""
    battles = {}
    for ruleset, rules in battle_games().items():
        keys = ("rules", "classes") if rules.classes else ("rules",)
        written = {key: plain_mapping(entry[ruleset][key]) for key in keys}
        if any(written.values()):
            battles[ruleset] = written
    return battles


def _check_carriers(state: State, forces: list[tuple[Force, Entry]]) -> None:
    fleets = {force.id for force in state.forces}
    allies = [set(treaty.seats) for treaty in state.treaties if treaty.kind == "alliance"]
    for army, entry in forces:
        fleet = army.carrier
        if fleet is None or not entry["fleet"].is_sound:
            continue
        if fleet not in fleets:
            entry["fleet"].refuse("galaxy.no_such.fleet", faction=fleet.seat, number=fleet.number)
        elif fleet.seat != army.id.seat and {fleet.seat, army.id.seat} not in allies:
            entry["fleet_seat"].refuse("galaxy.fault.not_an_ally", faction=fleet.seat)


def _check_footholds(state: State, seats: list[tuple[Seat, Entry]], rules: Entry) -> None:
    """Nobody may start the campaign already out of it, or already its winner (C21)."""
    owners = [planet.owner for planet in state.planets]
    armed = {force.id.seat for force in state.forces}
    for seat, entry in seats:
        held = owners.count(seat.name)
        if not held and seat.name not in armed:
            entry.refuse("galaxy.setup.no_foothold", faction=seat.name)
        if 0 < state.rules.victory_planets <= held:
            rules["victory_planets"].refuse("galaxy.setup.already_won", faction=seat.name)


def _opening(state: State) -> tuple[Event, ...]:
    opening = event(
        "galaxy.opening",
        EVERYONE,
        level="summary",
        factions=tuple(faction.name for faction in state.factions),
        sectors=len(state.sectors),
        planets=len(state.planets),
    )
    cut_off = cut_off_sectors(state.sectors)
    if not cut_off:
        return (opening,)
    return opening, event("galaxy.cut_off", EVERYONE, level="warning", rule="C1", sectors=cut_off)
