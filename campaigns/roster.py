"""A faction's private roster. All of it comes from a view, so it holds nothing hidden."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.editor.type_figures import in_brief
from gm_portal.reports.document import Document
from gm_portal.reports.sheets import plain_document
from gm_portal.results.addresses import shared_url
from gm_portal.results.reporting import seats_of
from gm_portal.turns.access import Access
from gm_portal.turns.models import Game, Seat
from rules.events import Viewer
from rules.galaxy import reach, status
from rules.galaxy.battle_games import games_of
from rules.galaxy.state import Planet, UnitType
from rules.galaxy.terms import own
from rules.galaxy.treaties import treaty_name
from rules.galaxy.view import ForceView, View
from rules.phrases import Value, message, say
from rules.tables import Row, Table


@dataclass(frozen=True)
class ForceSheet:
    """``units`` pairs each type with what durability each unit of it has left."""

    force: ForceView
    name: Value
    place: Value
    units: list[tuple[UnitType, list[int]]]


@dataclass(frozen=True)
class TypeSheet:
    """``sites`` are where one can be built today. Only the faction's own view tells them."""

    type: UnitType
    figures: list[str]
    in_service: int
    built_at: Value
    sites: list[Value]


class Roster:
    def __init__(self, game: Game, seat: Seat, view: View) -> None:
        self.game = game
        self.seat = seat
        self.view = view
        self._faction = next(each for each in view.factions if each.name == seat.name)
        self._force_table, self._type_table = status.roster(view, self._faction)

    @property
    def day(self) -> Value:
        return message(f"galaxy.ask.{self.view.phase}", turn=self.view.turn)

    @property
    def can_build(self) -> bool:
        return self.view.seat == self.seat.name and self.view.phase == "strategic"

    @cached_property
    def forces(self) -> list[ForceSheet]:
        forces = [each for each in self.view.forces if each.id.seat == self.seat.name]
        return [
            ForceSheet(force, row.cells[0], row.cells[1], self._units(force))
            for force, row in zip(forces, self._force_table.rows, strict=True)
        ]

    @cached_property
    def types(self) -> list[TypeSheet]:
        builds = reach.builds(self.view) if self.can_build else []
        living = [unit.type for sheet in self.forces for unit in sheet.force.units or ()]
        return [
            TypeSheet(
                unit_type,
                in_brief(games_of(self.view.rules, unit_type.kind), unit_type.figures),
                living.count(unit_type.name),
                row.cells[-1],
                [
                    build.planet
                    or own("fleet" if build.fleet else "army", build.fleet or build.army or 0)
                    for build in builds
                    if build.type == unit_type.name
                ],
            )
            for unit_type, row in zip(self._faction.types or (), self._type_table.rows, strict=True)
        ]

    @property
    def planets(self) -> list[Planet]:
        return [each for each in self.view.planets if each.owner == self.seat.name]

    def diplomacy(self) -> list[tuple[str, Value, str]]:
        """Its treaties and the offers that the reader knows of: with whom, which, and a note."""
        name = self.seat.name
        lines: list[tuple[str, Value, str]] = [
            (other, treaty_name(each.kind), _("ends after this turn") if each.is_ending else "")
            for each in self.view.treaties
            for other in each.seats
            if name in each.seats and other != name
        ]
        for offer in self.view.offers:
            if offer.by == name:
                lines.append((offer.to, treaty_name(offer.kind), _("offered, not yet accepted")))
            elif offer.to == name:
                lines.append((offer.by, treaty_name(offer.kind), _("awaits an answer")))
        return lines

    def document(self, language: str) -> Document:
        """The roster for the faction's own discussion."""
        with translation.override(language):
            planets = Table(
                _("Planets"),
                (_("Planet"), _("Sector"), _("Buildings")),
                tuple(Row((each.name, each.sector, each.buildings or "")) for each in self.planets),
            )
            treaties = Table(
                _("Treaties"),
                (_("Faction"), _("Treaty")),
                tuple(
                    Row((other, say(kind, language) + (note and f" ({note})")))
                    for other, kind, note in self.diplomacy()
                ),
            )
            return plain_document(
                _("Roster: %s") % self.seat.name,
                language,
                lines=(self.game.title, self.day, _("Secret: for this faction and its allies.")),
                tables=(self._force_table, self._type_table, planets, treaties),
                seats=seats_of(self.game),
                page_url=shared_url(self.game, self.game.get_absolute_url()),
            )

    def _units(self, force: ForceView) -> list[tuple[UnitType, list[int]]]:
        every = (
            (each, [unit.durability for unit in force.units or () if unit.type == each.name])
            for each in self._faction.types or ()
        )
        return [(unit_type, figures) for unit_type, figures in every if figures]


def require_galaxy(game: Game) -> None:
    if game.ruleset_key != "galaxy":
        raise Http404


def roster_for(access: Access, seat: Seat) -> Roster | None:
    """The roster as this reader may know it, or None.

    An ally gets it from the ally's own view, which has none of the faction's offers to others.
    """
    game = access.game
    is_own = access.may_view_as(Viewer(seat.name))
    for name in [seat.name] if is_own else reversed(access.seats):
        view = _view_of(game, name)
        if seat.name in _known_in(view):
            return Roster(game, seat, view)
    return None


def readable_seats(access: Access) -> list[Seat]:
    """The factions whose rosters the reader may open."""
    seats = list(access.game.seats.all())
    if access.sees_all:
        return seats
    known = {name for own in access.seats for name in _known_in(_view_of(access.game, own))}
    return [seat for seat in seats if seat.name in known]


def _view_of(game: Game, seat: str) -> View:
    view: View = game.ruleset.view(game.position(), Viewer(seat), {})
    return view


def _known_in(view: View) -> set[str]:
    return {faction.name for faction in view.factions if faction.types is not None}
