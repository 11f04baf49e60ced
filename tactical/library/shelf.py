"""What the library needs to know about one game, beyond the figures that its profile declares."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from gm_portal.accounts.models import User
from gm_portal.site.game_pages import Pages, games_with
from rules.entries import Entry
from rules.figures.files import read_figures
from rules.phrases import Value
from tactical.models import Roster

Figures = dict[str, Any]
"""As a game file writes them. A null is a figure that the GM has yet to fill in."""
Line = tuple[str, str]
"""On a card: what a thing is, and its figures."""


class Shipped(NamedTuple):
    """A class or a unit that comes with the game."""

    key: str
    """What game files call it."""
    names: Mapping[str, str]
    """By language."""
    profile: Struct
    aliases: tuple[str, ...] = ()
    faction: Value = ""


class Shelf:
    profile_type: ClassVar[type[Struct]]
    phrases: ClassVar[str]
    """The start of its figures' labels."""
    holds_units: ClassVar[bool] = False
    """Whether the pages speak of units, not of classes."""
    has_aliases: ClassVar[bool] = True
    worded: ClassVar[tuple[str, ...]] = ()
    """The figures that ``kind``, ``lines`` and ``row_line`` tell. A card lists the others."""
    imported_from: ClassVar[str] = ""
    buttons_template: ClassVar[str] = ""
    rosters_template: ClassVar[str] = ""

    def read(self, entry: Entry) -> Struct:
        return read_figures(self.profile_type, entry)

    def shipped(self) -> Iterable[Shipped]:
        return ()

    def blank(self) -> Figures:
        """What a new profile starts from."""
        return {}

    def unused(self, row: Figures) -> Sequence[str]:
        """The keys of a row that its other figures make pointless."""
        return ()

    def rosters(self, user: User) -> Sequence[Roster]:
        return ()

    def kind(self, figures: Figures) -> str:
        return ""

    def lines(self, figures: Figures) -> Iterable[Line]:
        return ()

    def row_line(self, row: Figures) -> Line | None:
        return None


@dataclass(frozen=True, kw_only=True)
class LibraryPages(Pages):
    shelf: Shelf
    tab: int = 100
    """The games' tabs go from the lowest, which opens first."""


def shelves() -> dict[str, Shelf]:
    """Of each game that has one, in the order of their tabs."""
    games = games_with(LibraryPages)
    return {key: games[key].shelf for key in sorted(games, key=lambda key: games[key].tab)}
