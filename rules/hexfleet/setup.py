"""Reading a scenario into the first state (docs/game-keys.md)."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from rules.dice import Dice
from rules.entries import Entry
from rules.figures.files import read_figures
from rules.hexfleet.advantage import roll_advantage
from rules.hexfleet.deployment import deploy, facing_towards
from rules.hexfleet.hexes import FACINGS, Board, hex_name, parse_hex
from rules.hexfleet.profiles import STANDARD_CLASS, read_classes
from rules.hexfleet.state import MAX_SHIPS, HouseRules, Profile, Ship, State
from rules.problems import Refused, fault
from rules.ruleset import Result
from rules.scenario import Scenario, Seat, read_seats


def setup(scenario: Scenario, dice: Dice) -> Result[State]:
    root = scenario.entry()
    rules = read_figures(HouseRules, root["rules"])
    board = read_figures(Board, root["setup"]["board"])
    classes = read_classes(root["setup"]["classes"])
    seated = read_seats(root["setup"])
    seats = tuple(seat for seat, _ in seated)
    listed = [
        (seat, item)
        for seat, entry in seated
        for item in entry["ships"].items(least=1, limit=MAX_SHIPS)
    ]
    if len(listed) > MAX_SHIPS:
        root["setup"]["seats"].refuse("hexfleet.setup.too_many_ships", limit=MAX_SHIPS)
    if len(seats) > 1 and len({seat.team for seat in seats}) == 1:
        root["setup"]["seats"].refuse("hexfleet.setup.one_team")
    ships: list[Ship] = []
    for seat, entry in listed:
        ship = _read_ship(entry, f"s{len(ships) + 1}", seat, board, classes)
        refuse_clashes(entry, ship, ships[:MAX_SHIPS])
        ships.append(ship)
    root.finish()
    state = State(
        board=board,
        rules=rules,
        seats=seats,
        ships=tuple(ships),
        ships_made=len(ships),
        concealed=scenario.concealed,
    )
    return roll_advantage(deployed(state), dice)


def deployed(state: State) -> State:
    """The state with a place for every ship that has none."""
    teams = {seat.name: seat.team for seat in state.seats}
    waiting = Counter(teams[ship.seat] for ship in state.ships if not ship.hex)
    if not waiting:
        return state
    board, poses = deploy(state.board, waiting, {ship.cell for ship in state.ships if ship.hex})
    ships = []
    for ship in state.ships:
        if ship.hex:
            ships.append(ship)
        elif poses[teams[ship.seat]]:
            pose = poses[teams[ship.seat]].pop(0)
            ships.append(replace(ship, hex=hex_name(pose), facing=FACINGS[pose[2]]))
        else:
            raise Refused([fault("hexfleet.setup.no_room", place="setup.board")])
    return replace(state, board=board, ships=tuple(ships))


def read_hex(entry: Entry, board: Board) -> str:
    """A hex of the board, or an empty text after a fault."""
    text = entry.text()
    # As a number, 3.10 has lost its last digit, and 605 may be 6:05 or YAML's reading of 10:05.
    cell = parse_hex(text) if isinstance(entry.value, str) else None
    if cell and board.holds(cell):
        return hex_name(cell)
    if cell:
        entry.refuse("hexfleet.check.off_board", hex=hex_name(cell), last=board.last_hex)
    elif text:
        entry.refuse("hexfleet.setup.not_a_hex", value=text)
    return ""


def refuse_clashes(entry: Entry, ship: Ship, others: list[Ship]) -> None:
    name = ship.name.casefold()
    for other in others:
        if name and other.name.casefold() == name:
            entry["name"].refuse("entry.name_taken", name=ship.name)
        if ship.hex and other.hex == ship.hex and other.in_play and ship.in_play:
            entry["hex"].refuse("hexfleet.setup.hex_taken", hex=ship.hex, ship=other.name)


def _read_ship(
    entry: Entry, id_: str, seat: Seat, board: Board, classes: Mapping[str, Profile]
) -> Ship:
    ship_class = entry["class"].choice(classes, STANDARD_CLASS)
    profile = read_figures(Profile, entry, classes[ship_class])
    hull = max(1, int(profile.hull * entry["condition"].number(1, high=1) + 0.5))
    place = read_hex(entry["hex"], board) if entry["hex"].given else ""
    centre = (board.columns // 2, board.rows // 2)
    inwards = FACINGS[facing_towards(parse_hex(place) or centre, centre)]
    return read_figures(
        Ship,
        entry,
        {"facing": inwards},
        id=id_,
        name=entry["name"].text(),
        aliases=entry["aliases"].texts(),
        seat=seat.name,
        ship_class=ship_class,
        profile=profile,
        hex=place,
        hull=hull,
        starting_hull=hull,
    )
