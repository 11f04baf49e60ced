"""What one viewer knows. All is open, except a campaign's fleets before the first declaration."""

from collections.abc import Mapping

from msgspec import Struct

from rules.events import Viewer
from rules.hexfleet.hexes import Board
from rules.hexfleet.orders import Orders
from rules.hexfleet.profiles import standard_ship
from rules.hexfleet.setup import deployed
from rules.hexfleet.state import Advantage, HouseRules, Ship, Situation, State
from rules.scenario import Seat


class View(Struct, frozen=True, kw_only=True):
    seat: str | None
    board: Board
    rules: HouseRules
    seats: tuple[Seat, ...]
    ships: tuple[Ship, ...]
    turn: int
    advantage: tuple[Advantage, ...]
    declared: dict[str, Orders]
    is_concealed: bool
    """Whether the ships are hidden from this viewer."""
    holds_secrets: bool
    """Whether they are hidden from the public."""

    def fleet(self, seat: str | None) -> list[Ship]:
        """A seat's ships in play."""
        return [ship for ship in self.ships if ship.seat == seat and ship.in_play]

    def enemies(self) -> list[Ship]:
        """The ships in play that the viewer's seat may attack."""
        teams = {seat.name: seat.team for seat in self.seats}
        own = teams.get(self.seat or "")
        return [ship for ship in self.ships if teams[ship.seat] != own and ship.in_play]

    def situation(self) -> Situation:
        return Situation(self.board, self.rules, self.ships)


def view(state: State, viewer: Viewer, declared: Mapping[str, Orders]) -> View:
    holds_secrets = state.concealed and not declared
    # Rivals see each other at once: no route or attack can be declared blind.
    is_seated = any(seat.name == viewer.seat for seat in state.seats)
    is_concealed = holds_secrets and not (viewer.is_gm or is_seated)
    return View(
        seat=viewer.seat,
        # A board grows with the fleets on it, so its size would tell theirs.
        board=Board() if is_concealed else state.board,
        rules=state.rules,
        seats=state.seats,
        ships=() if is_concealed else state.ships,
        turn=state.turn,
        advantage=state.advantage,
        declared=dict(declared),
        is_concealed=is_concealed,
        holds_secrets=holds_secrets,
    )


def imagine(seen: View) -> State:
    ships = _stand_ins(seen) if seen.is_concealed else seen.ships
    return deployed(
        State(
            board=seen.board,
            rules=seen.rules,
            seats=seen.seats,
            ships=ships,
            turn=seen.turn,
            advantage=seen.advantage,
            ships_made=max((int(ship.id[1:]) for ship in ships), default=0),
            concealed=seen.holds_secrets and not seen.is_concealed,
        )
    )


def _stand_ins(seen: View) -> tuple[Ship, ...]:
    return tuple(standard_ship(f"s{n}", s.name, s.name) for n, s in enumerate(seen.seats, 1))
