"""One picture of the field: its grid, and a spot in it for each unit."""

import math
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rules.army.field import ROWS
from rules.phrases import message
from rules.scene import WIDTH, Box, Point, Shape, Style, Text

MARGIN = 8
_GAP = 3
_CAPTION = 20
_NUMBERS = 18
_ROW_NAMES = ("rearguard", "vanguard", "middle", "vanguard", "rearguard")

Square = tuple[int, int]
"""A column, and a row counted from the top."""


class Size(NamedTuple):
    """A size of counter, and the most rows of them that one cell may take."""

    width: float
    height: float
    most_rows: int


class Spot(NamedTuple):
    at: Point
    width: float
    height: float


class Standing(NamedTuple):
    """Something that needs a spot, under a key of the caller's."""

    key: Hashable
    square: Square
    side: int


class Board:
    """Rows grow to hold their fullest cell, and a crowded cell gets smaller counters.

    Where both sides share a cell they face each other, ``parting`` apart. The ``earlier``
    crowd has the field to itself: it is where a replay starts.
    """

    def __init__(
        self,
        top: float,
        columns: int,
        standing: Sequence[Standing],
        sizes: Sequence[Size],
        *,
        least_height: float,
        parting: float = 0,
        earlier: Sequence[Standing] = (),
    ) -> None:
        self.top = top
        self.columns = columns
        self.cell_width = (WIDTH - 2 * MARGIN) / columns
        self._sizes = sizes
        self._parting = parting
        cells: dict[tuple[Square, bool], list[Standing]] = {}
        for is_earlier, crowd in ((False, standing), (True, earlier)):
            for each in crowd:
                cells.setdefault((each.square, is_earlier), []).append(each)
        packed = [(square, *self._packed(crowd)) for (square, _), crowd in cells.items()]
        self.heights = [least_height] * ROWS
        for (_, row), height, _ in packed:
            self.heights[row] = max(self.heights[row], height + 3 * _GAP)
        self.tops = [
            top + _NUMBERS + _CAPTION * (row + 1) + sum(self.heights[:row]) for row in range(ROWS)
        ]
        self.bottom = self.tops[-1] + self.heights[-1]
        self.spots: dict[Hashable, Spot] = {}
        for square, height, spots in packed:
            x, y = self.centre(square)
            for key, spot in spots.items():
                self.spots[key] = spot._replace(at=(x + spot.at[0], y - height / 2 + spot.at[1]))

    def centre(self, square: Square) -> Point:
        column, row = square
        return MARGIN + (column - 0.5) * self.cell_width, self.tops[row] + self.heights[row] / 2

    def grid(self, colours: tuple[int, int], *, tappable: bool) -> Iterator[Shape]:
        """The cells, tinted with the colours of the bottom and the top side."""
        step = math.ceil(20 / self.cell_width)
        for column in range(1, self.columns + 1, step):
            at = (self.centre((column, 0))[0], self.top + _NUMBERS / 2 + 2)
            yield Text(at, column, size=14, ink="muted", bold=True)
        for row, name in enumerate(_ROW_NAMES):
            at = (MARGIN + 3, self.tops[row] - _CAPTION / 2 + 1)
            yield Text(at, message(f"army.line.{name}"), size=14, ink="muted", align="start")
            style = Style(stroke="grid", dash="dashed")
            if name != "middle":
                style = Style(stroke="grid", fill=colours[row < ROWS // 2], fill_opacity=0.08)
            for column in range(1, self.columns + 1):
                corner = (MARGIN + (column - 1) * self.cell_width + 1, self.tops[row])
                size = (self.cell_width - 2, self.heights[row])
                ref = f"cell:{column}:{row}" if tappable else ""
                yield Box(corner, size, style, rounding=min(6, self.cell_width / 6), ref=ref)

    def _packing(self, count: int) -> tuple[Size, int]:
        """The largest counters that fit, and how many stand abreast."""
        room = self.cell_width - 2 * _GAP
        for size in self._sizes:
            across = int(room // (size.width + _GAP))
            if across and count <= across * size.most_rows:
                return size, across
        return size, max(1, across)

    def _packed(self, crowd: list[Standing]) -> tuple[float, dict[Hashable, Spot]]:
        """The height that a cell's crowd takes, and its spots from the middle of its top edge."""
        size, across = self._packing(len(crowd))
        room = self.cell_width - 2 * _GAP
        pitch = min(room / min(len(crowd), across), size.width * 1.5 + _GAP)
        # Only a card gains from being wider: it bears a name.
        width = pitch - _GAP if size.width > 2 * size.height else size.width
        spots: dict[Hashable, Spot] = {}
        height = 0.0
        for side in (1, 0):
            keys = [each.key for each in crowd if each.side == side]
            height += self._parting if keys and spots else 0
            for first in range(0, len(keys), across):
                rank = keys[first : first + across]
                for place, key in enumerate(rank):
                    at = ((place - (len(rank) - 1) / 2) * pitch, height + (size.height + _GAP) / 2)
                    spots[key] = Spot(at, width, size.height)
                height += size.height + _GAP
        return height, spots
