"""From a scenario to the first state."""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from rules.dice import Dice
from rules.entries import Entry
from rules.events import EVERYONE, Audience, Event, event
from rules.figures.files import read_figures
from rules.gothic.deployment import deploy
from rules.gothic.geometry import fixed
from rules.gothic.initiative import first_stage, roll_initiative, teams_of
from rules.gothic.profiles import Profile, built_in_classes, read_classes
from rules.gothic.state import MAX_SHEET, Celestial, HouseRules, Sheet, Ship, State
from rules.ruleset import Result
from rules.scenario import Scenario, Seat, read_seats

MAX_SHIPS: Final = 500
MAX_OBJECTS: Final = 100
CREW_LEADERSHIP: Final = {1: 6, 2: 7, 3: 7, 4: 8, 5: 8, 6: 9}


def setup(scenario: Scenario, dice: Dice) -> Result[State]:
    root = scenario.entry()
    entry = root["setup"]
    rules = read_figures(HouseRules, root["rules"])
    own_classes = read_classes(entry["classes"])
    sheet = read_figures(Sheet, entry["sheet"])
    seated = read_seats(entry)
    seats = tuple(seat for seat, _ in seated)
    if len(seats) > 1 and len(teams_of(seats)) == 1:
        entry["seats"].refuse("gothic.setup.one_side")
    ships, unplaced = _read_fleets(seated, all_classes(own_classes), sheet)
    objects = tuple(
        _read_object(each, len(ships) + number, sheet)
        for number, each in enumerate(entry["objects"].items(limit=MAX_OBJECTS), start=1)
    )
    root.finish()

    sheet = _deploy(ships, unplaced, seats, sheet)
    audience: Audience = tuple(seat.name for seat in seats) if scenario.concealed else EVERYONE
    events = _roll_crews(ships, audience, dice)
    initiative, throws = roll_initiative(seats, 1, dice)
    state = State(
        rules=rules,
        sheet=sheet,
        seats=seats,
        ships=tuple(ships),
        objects=objects,
        classes=own_classes,
        stage=first_stage(rules),
        initiative=initiative,
        next_piece=len(ships) + len(objects) + 1,
        is_concealed=scenario.concealed,
    )
    return Result(state, (*events, *throws))


def all_classes(own: Iterable[Profile]) -> dict[str, Profile]:
    """The built-in classes by name, with a scenario's own added or put in their place."""
    by_folded_name = {each.name.casefold(): each for each in (*built_in_classes(), *own)}
    return {each.name: each for each in by_folded_name.values()}


def _read_fleets(
    seated: list[tuple[Seat, Entry]], classes: dict[str, Profile], sheet: Sheet
) -> tuple[list[Ship], list[int]]:
    """The ships, and the indexes of those that have no position yet."""
    classes = {alias: each for each in classes.values() for alias in each.aliases} | classes
    ships: list[Ship] = []
    unplaced = []
    names = set()
    for seat, fleet in seated:
        for entry in fleet["ships"].items(least=1, limit=MAX_SHIPS):
            if not (entry["x"].given or entry["y"].given):
                unplaced.append(len(ships))
            ship = _read_ship(entry, len(ships) + 1, seat.name, classes, sheet)
            if ship.name and ship.name.casefold() in names:
                entry["name"].refuse("entry.name_taken", name=ship.name)
            names.add(ship.name.casefold())
            ships.append(ship)
        if len(ships) > MAX_SHIPS:
            fleet["ships"].refuse("entry.too_many", count=len(ships), limit=MAX_SHIPS)
    return ships, unplaced


def _read_ship(
    entry: Entry, ship_id: int, seat: str, classes: dict[str, Profile], sheet: Sheet
) -> Ship:
    profile = _read_profile(entry["class"], classes)
    share = entry["condition"].number(1, high=1)
    usual_hits = max(1, int(profile.hits * share + 0.5))
    most_hits = profile.hits if entry["class"].is_sound else MAX_SHEET
    hits = entry["hits"].integer(usual_hits, low=1, high=most_hits)
    no_place = None if entry["x"].given or entry["y"].given else 0
    ship = read_figures(
        Ship,
        entry,
        # A crew of 0 is rolled later.
        {"crew": 0},
        id=ship_id,
        name=entry["name"].text(),
        aliases=entry["aliases"].texts(),
        seat=seat,
        profile=profile,
        x=fixed(entry["x"].number(no_place, high=sheet.width)),
        y=fixed(entry["y"].number(no_place, high=sheet.height)),
        hits=hits,
        hits_at_start=hits,
    )
    return replace(ship, crippled=ship.is_half_dead)


def _read_profile(entry: Entry, classes: dict[str, Profile]) -> Profile:
    if isinstance(entry.value, str) and entry.value in classes:
        return classes[entry.value]
    # The real names go first, because a refusal lists only the first options.
    return classes[entry.choice(sorted(classes, key=lambda name: name != classes[name].name))]


def _read_object(entry: Entry, object_id: int, sheet: Sheet) -> Celestial:
    return read_figures(
        Celestial,
        entry,
        id=object_id,
        name=entry["name"].text(""),
        x=fixed(entry["x"].number(high=sheet.width)),
        y=fixed(entry["y"].number(high=sheet.height)),
    )


def _deploy(ships: list[Ship], unplaced: list[int], seats: tuple[Seat, ...], sheet: Sheet) -> Sheet:
    team_of = {seat.name: seat.team for seat in seats}
    sides = [
        [index for index in unplaced if team_of[ships[index].seat] == team]
        for team in teams_of(seats)
    ]
    sheet, places = deploy([len(side) for side in sides], sheet)
    for side, side_places in zip(sides, places, strict=True):
        for index, ((x, y), heading) in zip(side, side_places, strict=True):
            ships[index] = replace(ships[index], x=x, y=y, heading=heading)
    return sheet


def _roll_crews(ships: list[Ship], audience: Audience, dice: Dice) -> list[Event]:
    events = []
    for index, ship in enumerate(ships):
        if ship.crew:
            continue
        roll = dice.roll("crew", ship.id, sides=6)
        ships[index] = replace(ship, crew=CREW_LEADERSHIP[roll.total])
        events.append(
            event(
                "gothic.crew",
                audience,
                rule="G4",
                by=ship.seat,
                rolls=(roll,),
                ship=ship.name,
                face=roll.total,
                leadership=ships[index].crew,
            )
        )
    heading = event("gothic.phase.crews", audience, level="heading", rule="G4")
    return [heading, *events] if events else []
