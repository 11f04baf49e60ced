"""When a seat's post will be shown to the others, and until when it may be changed."""

from dataclasses import dataclass
from typing import Literal

from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.models import Seat, Turn
from gm_portal.turns.submissions import require_open_to
from gm_portal.turns.waves import waiting_for


@dataclass(frozen=True)
class Slot:
    """What sending ready orders now would do.

    ``declares``: they are shown at once, and final. ``locks``: they are the last, and the turn is
    resolved. ``early``: they wait in private for the seat's open slot. ``together``: they are shown
    when the rest of the wave is ready. ``sealed``: nobody sees them before the result.
    """

    effect: Literal["declares", "locks", "early", "together", "sealed", "closed"]

    @property
    def is_open(self) -> bool:
        return self.effect != "closed"

    @property
    def is_final(self) -> bool:
        return self.effect in ("declares", "locks")


def slot_of(turn: Turn, seat: Seat) -> Slot:
    try:
        require_open_to(turn, seat)
    except Conflict:
        return Slot("closed")
    number, wave = next((n, wave) for n, wave in enumerate(turn.waves) if seat.name in wave.seats)
    is_last = number == turn.wave and set(waiting_for(turn)) <= {seat.name}
    if not wave.is_open:
        ends_turn = is_last and number + 1 == len(turn.waves) and not turn.battle_ids
        return Slot("locks" if ends_turn else "sealed")
    if number > turn.wave:
        return Slot("early")
    return Slot("declares" if is_last else "together")
