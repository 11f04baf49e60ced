"""A battle between turns."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Struct

from rules.figures import Figure
from rules.hexfleet.hexes import FACINGS, Board, Cell, Facing, Pose, Side, parse_hex
from rules.scenario import Seat

MAX_SHIPS = 400
MAX_MOVE = 20
MAX_FIGURE = 1000

Fate = Literal["in_play", "withdrawn", "destroyed"]
Shields = tuple[int, int, int, int]
"""Points on the bow, port, starboard and stern."""


class Weapon(Struct, frozen=True):
    cost: Annotated[int, Figure(high=MAX_FIGURE)]
    range: Annotated[int, Figure(high=MAX_FIGURE)]
    damage: Annotated[int, Figure(high=MAX_FIGURE)]


class Profile(Struct, frozen=True, kw_only=True):
    """The figures of H2. A ship's own profile also carries its system damage (H20)."""

    energy: Annotated[int, Figure(high=MAX_FIGURE, after="hull")]
    hull: Annotated[int, Figure(low=1, high=MAX_FIGURE)]
    max_move: Annotated[int, Figure(high=MAX_MOVE)]
    shield_max: Annotated[int, Figure(high=MAX_FIGURE)]
    phaser: Annotated[Weapon, Figure(after="banks")]
    torpedo: Annotated[Weapon, Figure(after="tubes")]
    banks: Annotated[tuple[Side, ...], Figure(options="hexfleet.side")]
    tubes: Annotated[int, Figure(high=6)]


class Ship(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    seat: str
    ship_class: str
    profile: Annotated[Profile, Figure(flat=True, after="hull")]
    hex: str
    facing: Annotated[Facing, Figure(options="hexfleet.facing")]
    hull: Annotated[int, Figure(high=MAX_FIGURE, after="fate")]
    starting_hull: int
    shields: Shields = (0, 0, 0, 0)
    fate: Annotated[Fate, Figure(options="hexfleet.fate", in_files=False)] = "in_play"

    @property
    def in_play(self) -> bool:
        return self.fate == "in_play"

    @property
    def cell(self) -> Cell:
        return parse_hex(self.hex) or (0, 0)

    @property
    def pose(self) -> Pose:
        column, row = self.cell
        return column, row, FACINGS.index(self.facing)


class HouseRules(Struct, frozen=True, kw_only=True):
    turn_limit: Annotated[int, Figure(rule="H21", low=1, high=500)] = 20
    shield_points: Annotated[int, Figure(rule="H7", low=1, high=10)] = 2
    torpedo_to_hit: Annotated[int, Figure(rule="H18", low=1, high=10)] = 5


class Advantage(Struct, frozen=True):
    """A seat's d10, followed by the dice that broke its ties."""

    seat: str
    faces: tuple[int, ...]


class State(Struct, frozen=True, kw_only=True):
    board: Board
    rules: HouseRules
    seats: tuple[Seat, ...]
    ships: tuple[Ship, ...]
    turn: int = 1
    """The turn that is played next."""
    advantage: tuple[Advantage, ...] = ()
    """Lowest first, which is the order of declaring."""
    ships_made: int = 0
    """Counts removed ships too, so that no id is used twice."""
    concealed: bool = False


class Situation:
    """The ships as they stand at one moment of a turn. ``put`` records a change to one."""

    def __init__(self, board: Board, rules: HouseRules, ships: Iterable[Ship]) -> None:
        self.board = board
        self.rules = rules
        self.ships = {ship.id: ship for ship in ships}
        self._holders = {ship.cell: ship.id for ship in self.ships.values() if ship.in_play}

    def put(self, ship: Ship) -> None:
        former, self.ships[ship.id] = self.ships[ship.id], ship
        if (former.hex, former.fate) == (ship.hex, ship.fate):
            return
        if self._holders.get(former.cell) == ship.id:
            del self._holders[former.cell]
        if ship.in_play:
            self._holders[ship.cell] = ship.id

    def blocker(self, ship: Ship, place: Cell | Pose) -> Ship | None:
        """The other ship that stands on a hex, if there is one."""
        holder = self._holders.get(place[:2], ship.id)
        return None if holder == ship.id else self.ships[holder]
