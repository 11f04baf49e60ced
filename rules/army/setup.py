"""From a scenario to the first state."""

from msgspec.structs import replace

from rules.army.deployment import lay_out
from rules.army.field import HOME_LINES, LINES
from rules.army.orders import Line, Placement
from rules.army.profiles import MAX_DURABILITY, Profile
from rules.army.samples import sample_units
from rules.army.state import Army, HouseRules, State, Unit
from rules.army.turn import deployment_events
from rules.dice import Dice
from rules.entries import MAX_NAME, Entry
from rules.figures.files import read_figures
from rules.problems import Refused
from rules.ruleset import Result
from rules.scenario import Scenario, read_seats

MAX_UNITS = 1000
"""For one seat."""
MAX_UNITS_IN_ALL = 2000


def setup(scenario: Scenario, dice: Dice) -> Result[State]:
    root = scenario.entry()
    rules = read_figures(HouseRules, root["rules"])
    seats = read_seats(root["setup"])
    teams = list(dict.fromkeys(seat.team for seat, _ in seats))
    if len(teams) != 2 and len(seats) >= 2:
        root["setup"]["seats"].refuse("army.setup.two_sides", count=len(teams))
    armies = []
    units: list[Unit] = []
    taken: set[str] = set()
    # With no deployment to come, a file may give any position that a battle could reach.
    is_deployed = all(entry["formation"].given for _, entry in seats)
    lines = LINES if is_deployed else HOME_LINES
    for number, (seat, entry) in enumerate(seats, start=1):
        army = read_figures(
            Army,
            entry,
            seat=seat.name,
            aliases=seat.aliases,
            colour=seat.colour,
            side=teams.index(seat.team),
        )
        armies.append(army)
        units += _read_units(entry["units"], army, number, rules.columns, lines, taken)
        if len(units) > MAX_UNITS_IN_ALL:
            entry["units"].refuse("entry.too_many_units", limit=MAX_UNITS_IN_ALL)
            raise Refused(root.problems)
    root.finish()
    state = State(
        rules=rules,
        armies=tuple(armies),
        units=tuple(units),
        round=int(is_deployed),
        concealed=scenario.concealed,
    )
    return Result(state, tuple(deployment_events(state)) if state.round else ())


def _read_units(
    listed: Entry, army: Army, seat: int, columns: int, lines: tuple[Line, ...], taken: set[str]
) -> list[Unit]:
    units: list[Unit] = []
    placements = []
    for entry in listed.items(least=1, limit=MAX_UNITS):
        model = _read_unit(entry, army)
        placement = _read_placement(entry, columns, lines)
        copies = _copies(model, entry["count"].integer(1, low=1, high=MAX_UNITS))
        if len(units) + len(copies) > MAX_UNITS:
            entry.refuse("army.setup.too_many_units", limit=MAX_UNITS)
            continue
        for unit in copies:
            if unit.name and unit.name.casefold() in taken:
                entry["name"].refuse("entry.name_taken", name=unit.name)
            taken.add(unit.name.casefold())
            units.append(replace(unit, id=f"{seat}-{len(units) + 1}"))
            if placement:
                placements.append(replace(placement, unit=units[-1].id))
    cells = lay_out(army.formation or "line", units, columns, placements)
    placed = cells if army.formation else {placement.unit for placement in placements}
    return [replace(unit, cell=cells[unit.id]) if unit.id in placed else unit for unit in units]


def _read_unit(entry: Entry, army: Army) -> Unit:
    sample = None
    if entry["sample"].given:
        sample = sample_units()[entry["sample"].choice(sample_units())]
    name = entry["name"].text(sample.names["en"] if sample else None)
    profile = read_figures(Profile, entry, sample.profile if sample else None)
    left = profile.durability
    whole = max(left, sample.profile.durability if sample else 0)
    full = entry["full_durability"].integer(whole, low=left, high=MAX_DURABILITY)
    return read_figures(
        Unit,
        entry,
        id="",
        name=name,
        aliases=entry["aliases"].texts(),
        type=entry["type"].text(name),
        type_aliases=entry["type_aliases"].texts() + (sample.spellings if sample else ()),
        seat=army.seat,
        side=army.side,
        profile=replace(profile, durability=full),
        start=left,
        durability=left,
    )


def _copies(model: Unit, count: int) -> list[Unit]:
    """Numbered units of one type, each answering to its type's aliases with its number."""
    if count == 1:
        return [model]
    spellings = tuple(dict.fromkeys(model.aliases + model.type_aliases))
    stem = model.name[: MAX_NAME - len(f" {count}")].rstrip()
    return [
        replace(
            model,
            name=f"{stem} {number}",
            aliases=tuple(f"{alias} {number}" for alias in spellings if alias != model.name),
            type_aliases=spellings,
        )
        for number in range(1, count + 1)
    ]


def _read_placement(entry: Entry, columns: int, lines: tuple[Line, ...]) -> Placement | None:
    column = entry["column"].integer(low=1, high=columns) if entry["column"].given else None
    line = entry["line"].choice(LINES, "vanguard")
    if line not in lines:
        entry["line"].refuse("army.setup.not_home")
    return Placement("", column, line) if column or entry["line"].given else None
