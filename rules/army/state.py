"""A battle between two turns."""

from typing import Literal

from msgspec import Struct

from rules.army.orders import FIRST_ORDER, Line, Losses, Order
from rules.army.profiles import Profile
from rules.army.tactics import FormationKey


class Cell(Struct, frozen=True):
    column: int
    line: Line


class Unit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    """The seat's number and the unit's number in that seat, such as ``2-5``."""
    name: str
    aliases: tuple[str, ...] = ()
    type: str
    type_aliases: tuple[str, ...] = ()
    seat: str
    side: int
    """0 stands at the bottom of the field, and 1 at the top."""
    profile: Profile
    start: int
    """Its durability when the battle began."""
    durability: int
    cell: Cell | None = None
    """None before it is deployed."""
    order: Order = FIRST_ORDER
    """What it does if it gets no new order (A6). Secret until the first round is fought."""
    withdrawn: bool = False

    @property
    def is_fighting(self) -> bool:
        return self.durability > 0 and not self.withdrawn


class Army(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A seat. ``keep`` and ``retreat_at`` are its standing orders, which are secret."""

    seat: str
    aliases: tuple[str, ...] = ()
    colour: int
    side: int
    can_retreat: bool = True
    formation: FormationKey | None = None
    keep: bool = False
    retreat_at: Losses | None = None


class HouseRules(Struct, frozen=True, kw_only=True):
    formation_bonus: Literal["stacking", "single"]
    empty_column: Literal["no_attack", "nearest"]
    columns: int
    turn_limit: int


class State(Struct, frozen=True, kw_only=True):
    rules: HouseRules
    armies: tuple[Army, ...]
    units: tuple[Unit, ...]
    round: int
    """The round to be fought next. Deployment is round 0."""
    quiet_rounds: int = 0
    """Rounds in a row without damage (A15)."""
    concealed: bool = False
    removed: tuple[str, ...] = ()
    """The ids of the units that the GM has removed, so that none is used twice."""
