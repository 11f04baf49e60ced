"""Where everything goes on the picture: a card for each sector, with its planets and tokens."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from rules.galaxy.drawing.layout import least_gap, positions
from rules.galaxy.state import ForceId
from rules.galaxy.view import ForceView, View
from rules.scene import WIDTH, Point

CARD_WIDTH = 132
TITLE_HEIGHT = 27
PLANET_HEIGHT = 20
TOKEN_PITCH = 24
TOP = 44

_MARGIN = 10
_GAP = 26
_ROW = 5
_ROOMY = 40
"""The most sectors that are drawn at full size."""
_SQUARE = 64

Edges = tuple[float, float, float, float]
"""Left, top, right and bottom."""
_NamedBox = tuple[str, float, float, float, float]


@dataclass
class Card:
    """``spots`` are offsets from the top left corner, before the chart's scale."""

    name: str
    height: float = TITLE_HEIGHT
    x: float = 0
    y: float = 0
    planets: dict[str, float] = field(default_factory=dict)
    spots: dict[ForceId, Point] = field(default_factory=dict)
    orbit: float | None = None
    """Where the strip of fleets starts."""


class Chart:
    def __init__(self, view: View) -> None:
        self.scale = (
            1.0
            if len(view.sectors) <= 20
            else max(0.4, min(0.86, math.sqrt(_ROOMY * 1.2 / len(view.sectors))))
        )
        self.width = CARD_WIDTH * self.scale
        self.cards = {sector.name: Card(sector.name) for sector in view.sectors}
        self.sector_of = {planet.name: planet.sector for planet in view.planets}
        self._fill(view)
        self._spread(positions(view.sectors))
        self.height = max(self.box(name)[3] for name in self.cards) + _MARGIN + 4

    def centre(self, sector: str) -> Point:
        return self.cards[sector].x, self.cards[sector].y

    def box(self, sector: str) -> Edges:
        card = self.cards[sector]
        across, down = self.width / 2, card.height * self.scale / 2
        return card.x - across, card.y - down, card.x + across, card.y + down

    def point(self, sector: str, offset: Point) -> Point:
        left, top, _, _ = self.box(sector)
        return left + offset[0] * self.scale, top + offset[1] * self.scale

    def planet(self, name: str) -> Point:
        sector = self.sector_of[name]
        return self.point(sector, (14, self.cards[sector].planets[name]))

    def token(self, force: ForceView) -> Point:
        return self.point(force.sector, self.cards[force.sector].spots[force.id])

    def hidden_length(self, points: Iterable[Point], ends: tuple[str, str]) -> int:
        """How many of a line's points lie off the page, or under cards other than its own ends."""
        hidden = 0
        for x, y in points:
            near = self._cards_by_square.get((x // _SQUARE, y // _SQUARE), ())
            hidden += not (4 < x < WIDTH - 4 and TOP - 16 < y < self.height - 3) or any(
                a < x < c and b < y < d and name not in ends for name, a, b, c, d in near
            )
        return hidden

    @cached_property
    def _cards_by_square(self) -> dict[Point, list[_NamedBox]]:
        """Each card's box with a margin, filed so that a point is tried only on its neighbours."""
        filed: dict[Point, list[_NamedBox]] = defaultdict(list)
        for name in self.cards:
            a, b, c, d = self.box(name)
            a, b, c, d = a - 5, b - 5, c + 5, d + 5
            columns = range(int(a // _SQUARE), int(c // _SQUARE) + 1)
            for square in product(columns, range(int(b // _SQUARE), int(d // _SQUARE) + 1)):
                filed[square].append((name, a, b, c, d))
        return filed

    def _fill(self, view: View) -> None:
        at: dict[object, list[ForceId]] = {}
        for force in view.forces:
            place = force.carrier or (force.id.kind, force.planet or force.sector)
            at.setdefault(place, []).append(force.id)
        for planet in view.planets:
            card = self.cards[planet.sector]
            card.planets[planet.name] = card.height + PLANET_HEIGHT / 2
            card.height += PLANET_HEIGHT
            _line_up(card, at.get(("army", planet.name), []), indent=1)
        for card in self.cards.values():
            fleets = at.get(("fleet", card.name), [])
            card.height += 4
            if fleets:
                card.orbit = card.height
                card.height += 3
                _line_up(
                    card, [f for fleet in fleets for f in (fleet, *at.get(fleet, []))], indent=0
                )
                card.height += 3

    def _spread(self, places: dict[str, tuple[int, int]]) -> None:
        """Fit the places to the page's width, then push cards down until none touch."""
        xs, ys = zip(*places.values(), strict=True)
        room = WIDTH - self.width - 2 * _MARGIN
        least_x, least_y = min(xs), min(ys)
        spread_x, spread_y = max(xs) - least_x, max(ys) - least_y
        widest = 2 * self.width / (least_gap(places.values()) or 1)
        across = min(room / (spread_x or 1), widest)
        down = min(across * 0.85, 170 * len(places) / (spread_y or 1))
        left = (WIDTH - spread_x * across) / 2
        columns: dict[int, list[Card]] = defaultdict(list)
        for name in sorted(places, key=lambda name: places[name][::-1]):
            card = self.cards[name]
            card.x = left + (places[name][0] - least_x) * across
            card.y = (places[name][1] - least_y) * down
            column = int(card.x // self.width)
            for near in range(column - 2, column + 3):
                self._push_below(card, columns[near])
            columns[column].append(card)
        lift = TOP - min(self.box(name)[1] for name in places)
        for card in self.cards.values():
            card.y += lift

    def _push_below(self, card: Card, column: list[Card]) -> None:
        """A column's cards stand one under another, so only the lowest in the way matters."""
        for other in reversed(column):
            clear = other.y + ((other.height + card.height) / 2 + _GAP) * self.scale
            if clear <= card.y:
                return
            if abs(other.x - card.x) < self.width + 4:
                card.y = clear
                return


def _line_up(card: Card, forces: list[ForceId], indent: int) -> None:
    per_row = _ROW - indent
    for index, force in enumerate(forces):
        row, column = divmod(index, per_row)
        x = 18 + (column + indent * 0.8) * TOKEN_PITCH
        card.spots[force] = (x, card.height + (row + 0.5) * TOKEN_PITCH)
    card.height += math.ceil(len(forces) / per_row) * TOKEN_PITCH
