"""A game before its first turn: its seats, its pieces and its house rules, as written."""

from typing import Any

from msgspec import Struct

from rules.entries import Entry
from rules.scene import SIDES

MAX_SEATS = 50


class Scenario(Struct, frozen=True, kw_only=True):
    """``setup`` and ``rules`` are plain data in the order written; ``Ruleset.setup`` reads them."""

    setup: dict[str, Any]
    rules: dict[str, Any] = {}
    concealed: bool = False
    """Set for a campaign's battle, whose forces are secret until the fighting starts.

    Until the first declaration or the first round with dice, no view, event or picture shows any
    piece to a viewer without a seat, nor to a rival where orders can be given without it.
    """

    def entry(self) -> Entry:
        """A reader whose places are those of the game file: ``entry()["setup"]["seats"]``."""
        # Empty house rules are left out, so that a game without switches need not read them.
        return Entry({"setup": self.setup} | ({"rules": self.rules} if self.rules else {}))

    def seats(self) -> tuple["Seat", ...]:
        return tuple(seat for seat, _ in read_seats(self.entry()["setup"]))


class Seat(Struct, frozen=True):
    """A place at the table. Seats of one ``team`` are allies; a lone seat is its own team."""

    name: str
    aliases: tuple[str, ...]
    team: str
    colour: int


def read_seats(setup: Entry, *, least: int = 2, limit: int = MAX_SEATS) -> list[tuple[Seat, Entry]]:
    """The seats in order, each with the entry from which its game reads the rest."""
    seats = []
    for index, (name, entry) in enumerate(setup["seats"].named(least=least, limit=limit)):
        # A seat's name is a part of its API route.
        if "/" in name or name in (".", ".."):
            entry.refuse("entry.bad_seat_name", name=name)
        colour = entry["colour"].integer(index % SIDES, high=SIDES - 1)
        seats.append(
            (Seat(name, entry["aliases"].texts(), entry["team"].text(name), colour), entry)
        )
    return seats
