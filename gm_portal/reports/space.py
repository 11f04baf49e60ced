"""What is already on a picture, filed by square so that a query looks only at its neighbours."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import pairwise, product
from operator import or_
from typing import NamedTuple

from gm_portal.reports.pen import bend_control
from rules.scene import WIDTH, Line, Point

_SQUARE = 40
_LINE_SQUARE = 8
_DOT = 2
_MARGIN = 3

_Sides = tuple[float, float, float, float]

# Degrees clockwise from up, best first: below, above, beside, then the corners.
_BEARINGS = (180, 0, 90, 270, 135, 225, 45, 315, 160, 200, 20, 340, 110, 250, 70, 290)


def _on_a_square(bearing: int) -> Point:
    across, down = math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))
    longer = max(abs(across), abs(down))
    return across / longer, down / longer


_WAYS = tuple(map(_on_a_square, _BEARINGS))
# The sixteen places round a point lie in five columns and five rows.
_SHIFTS = sorted({round(across, 12) for across, _ in _WAYS})
_RING = tuple(
    (rank, across, down, _SHIFTS.index(round(across, 12)), _SHIFTS.index(round(down, 12)))
    for rank, (across, down) in enumerate(_WAYS)
)


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, middle: Point, width: float, height: float) -> "Rect":
        x, y = middle
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def nearest_to(self, point: Point) -> Point:
        x, y = point
        return _within(x, self.left, self.right), _within(y, self.top, self.bottom)


class Space:
    """Rectangles that nothing may cover, and lines that are better left in sight.

    Both are also drawn on bitmaps, with a whole number for each row and a bit for each column. On
    a crowded picture nearly every place is taken, and a bitmap shows that without a search.
    """

    def __init__(self, height: float) -> None:
        self._height = height
        self._taken: dict[tuple[int, int], list[Rect]] = defaultdict(list)
        self._dots = [0] * (int(height // _DOT) + 1)
        self._lines = [0] * (int(height // _LINE_SQUARE) + 1)

    def copy(self) -> "Space":
        twin = Space(self._height)
        twin._taken.update((square, list(rects)) for square, rects in self._taken.items())
        twin._dots, twin._lines = list(self._dots), list(self._lines)
        return twin

    def take(self, rect: Rect) -> None:
        for square in product(*self._touched(rect, _SQUARE)):
            self._taken[square].append(rect)
        columns, rows = self._touched(rect, _DOT)
        bits = _bits(columns)
        for row in rows:
            self._dots[row] |= bits

    def is_free(self, rect: _Sides) -> bool:
        left, top, right, bottom = rect
        for square in product(*self._touched(rect, _SQUARE)):
            for its_left, its_top, its_right, its_bottom in self._taken.get(square, ()):
                if left < its_right and its_left < right and top < its_bottom and its_top < bottom:
                    return False
        return True

    def places_round(
        self, at: Point, reaches: Iterable[float], width: float, height: float
    ) -> Iterator[list[tuple[int, Point]]]:
        """For each reach, the ranks and middles of the places that may be free.

        Each place just clears a square of that half-side about the point, or is moved inside the
        picture's edge. Those left out are certainly taken; ``is_free`` decides on the rest.
        """
        x, y = at
        left, right = _MARGIN + width / 2, WIDTH - _MARGIN - width / 2
        top, bottom = _MARGIN + height / 2, self._height - _MARGIN - height / 2
        # Only the dots that lie wholly inside a place are looked at.
        fits = left <= right and top <= bottom
        dots_across = _bits(range(int(width / _DOT) - 2 if fits else 0))
        dots_down = max(int(height / _DOT) - 2, 0)
        to_left, to_top = width / 2 - 1.5 * _DOT, height / 2 - 1.5 * _DOT
        for reach in reaches:
            across, down = reach + width / 2, reach + height / 2
            columns, rows = [], []
            for shift in _SHIFTS:
                column = int((_within(x + shift * across, left, right) - to_left) / _DOT)
                columns.append(dots_across and dots_across << column)
                row = int((_within(y + shift * down, top, bottom) - to_top) / _DOT)
                rows.append(reduce(or_, self._dots[row : row + dots_down], 0))
            yield [
                (
                    rank,
                    (
                        _within(x + way_x * across, left, right),
                        _within(y + way_y * down, top, bottom),
                    ),
                )
                for rank, way_x, way_y, column, row in _RING
                if not columns[column] & rows[row]
            ]

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether the middle stretch of a line crosses nothing that is taken."""
        for share in (0.35, 0.5, 0.65, 0.8):
            x, y = _between(start, end, share)
            if not self.is_free((x - 1, y - 1, x + 1, y + 1)):
                return False
        return True

    def trace(self, line: Line) -> None:
        points = line.points
        if control := bend_control(line):
            start, end = points
            middle = _between(_between(start, end, 0.5), control, 0.5)
            points = (start, middle, end)
        for start, end in pairwise(points):
            steps = min(int(math.dist(start, end) / _LINE_SQUARE) + 1, 200)
            for step in range(steps + 1):
                x, y = _between(start, end, step / steps)
                row = int(y // _LINE_SQUARE)
                if 0 <= row < len(self._lines) and 0 <= x < WIDTH + _LINE_SQUARE:
                    self._lines[row] |= 1 << int(x // _LINE_SQUARE)

    def line_length_under(self, rect: Rect) -> float:
        columns, rows = self._touched(rect, _LINE_SQUARE)
        bits = _bits(columns)
        return _LINE_SQUARE * sum((self._lines[row] & bits).bit_count() for row in rows)

    def _touched(self, rect: _Sides, side: int) -> tuple[range, range]:
        """The columns and rows of the picture's squares that a rectangle reaches."""
        left, top, right, bottom = rect
        left, right = max(left, 0), min(right, WIDTH)
        top, bottom = max(top, 0), min(bottom, self._height)
        return (
            range(int(left // side), int(right // side) + 1),
            range(int(top // side), int(bottom // side) + 1),
        )


def _bits(columns: range) -> int:
    return ((1 << len(columns)) - 1) << columns.start


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
