"""When the battle ends, and who wins it (H21)."""

from rules.events import EVERYONE, Event, event
from rules.hexfleet.state import State
from rules.ruleset import Over, Survivor


def owners_in_play(state: State) -> set[str]:
    """The names of the seats that have a ship in play."""
    return {ship.seat for ship in state.ships if ship.in_play}


def is_over(state: State) -> bool:
    return len(_teams_in_play(state)) < 2 or state.turn > state.rules.turn_limit


def outcome(state: State) -> Over:
    teams = _teams_in_play(state)
    return Over(
        winners=tuple(seat.name for seat in state.seats if teams == {seat.team}),
        survivors=tuple(
            Survivor(
                id=ship.id,
                name=ship.name,
                seat=ship.seat,
                types=(ship.ship_class,),
                start=ship.starting_hull,
                left=ship.hull,
                full=ship.profile.hull,
                fate="in_play" if ship.in_play else "withdrawn",
            )
            for ship in state.ships
            if ship.fate != "destroyed"
        ),
    )


def verdict(state: State) -> Event:
    """The line that ends a battle that is over."""
    if winners := outcome(state).winners:
        return event("hexfleet.end.victory", EVERYONE, level="summary", rule="H21", seats=winners)
    code = "hexfleet.end.turn_limit" if _teams_in_play(state) else "hexfleet.end.nobody_left"
    return event(code, EVERYONE, level="summary", rule="H21", limit=state.rules.turn_limit)


def _teams_in_play(state: State) -> set[str]:
    owners = owners_in_play(state)
    return {seat.team for seat in state.seats if seat.name in owners}
