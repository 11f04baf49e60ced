"""Places the sectors that have no x and y. The same map always gets the same places."""

import math
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from random import Random

from rules.galaxy.state import Sector

SPACING = 100
"""Between neighbours in an automatic layout."""

_Point = tuple[float, float]
_Cell = tuple[int, int]
_WIDEST = 5
_TRIES = 8
_MOST_TO_POLISH = 60
_MOST_TO_PAIR = 120
_LANDMARKS = 24


@lru_cache(maxsize=32)
def positions(sectors: tuple[Sector, ...]) -> dict[str, tuple[int, int]]:
    """Every sector's x and y: its own where it has them. Do not change the result."""
    given = {s.name: (s.x, s.y) for s in sectors if s.x is not None and s.y is not None}
    if len(given) == len(sectors):
        return given
    if given:
        return _beside_the_given(sectors, given)
    index = {sector.name: number for number, sector in enumerate(sectors)}
    linked = [sorted({index[link.to] for link in sector.links}) for sector in sectors]
    cells = _on_a_grid(linked)
    return {sector.name: cell for sector, cell in zip(sectors, cells, strict=True)}


def least_gap(places: Iterable[_Cell]) -> float | None:
    """The distance between the nearest two places, if there are two that differ."""
    least = math.inf
    ordered = sorted(set(places))
    for index, (x, y) in enumerate(ordered):
        for before in range(index - 1, -1, -1):
            other_x, other_y = ordered[before]
            if x - other_x >= least:
                break
            if abs(y - other_y) < least:
                least = min(least, math.dist((x, y), (other_x, other_y)))
    return least if len(ordered) > 1 else None


def _beside_the_given(
    sectors: tuple[Sector, ...], given: dict[str, tuple[int, int]]
) -> dict[str, tuple[int, int]]:
    """Each of the rest takes the free spot that is nearest to its placed neighbours."""
    placed = dict(given)
    gaps = sorted(math.dist(*pair) for pair in combinations(set(given.values()), 2))
    step = max(1, round(gaps[len(given) // 2 - 1])) if gaps else SPACING
    waiting = [sector for sector in sectors if sector.name not in placed]
    while waiting:
        sector = max(waiting, key=lambda each: sum(link.to in placed for link in each.links))
        waiting.remove(sector)
        near = [placed[link.to] for link in sector.links if link.to in placed] or [*placed.values()]
        around = [*near[:4], max(placed.values())]
        spots = [
            (x + across * step, y + down * step)
            for x, y in around
            for across in (1, 0, -1)
            for down in (0, 1, -1)
        ]
        free = [s for s in spots if all(math.dist(s, p) >= step * 0.9 for p in placed.values())]
        placed[sector.name] = min(free, key=lambda spot: sum(math.dist(spot, p) for p in near))
    return placed


def _on_a_grid(linked: list[list[int]]) -> list[_Cell]:
    """Relax the map, deal it into staggered rows several ways round, and keep the neatest."""
    points = _relaxed(linked)
    count = len(linked)
    columns = min(math.ceil(math.sqrt(count)), _WIDEST if count <= 80 else count)
    cells: list[_Cell] = []
    row = 0
    while len(cells) < count + count // 8:
        is_short = row % 2 == 1
        cells += [
            (column * SPACING + is_short * SPACING // 2, row * SPACING * 9 // 10)
            for column in range(max(1, columns - is_short))
        ]
        row += 1
    links = [(one, other) for one, others in enumerate(linked) for other in others if one < other]
    tries = []
    for turn in range(_TRIES if count <= _MOST_TO_POLISH else 1):
        across, down = math.cos(turn * math.pi / _TRIES), math.sin(turn * math.pi / _TRIES)
        turned = [
            (round(x * across - y * down, 6), round(x * down + y * across, 6)) for x, y in points
        ]
        dealt = _dealt(turned, cells)
        tries.append(_shortened(dealt, cells, linked) if count <= _MOST_TO_POLISH else dealt)
    return min(tries, key=lambda layout: _untidiness(layout, links))


def _relaxed(linked: list[list[int]]) -> list[_Point]:
    """Nudge pairs of sectors until distances on the page follow the number of links between."""
    rng = Random(1)
    xs, ys = ([rng.random() for _ in linked] for _ in "xy")
    pairs, farthest = _pairs(linked, rng)
    rng.shuffle(pairs)
    pace = float(farthest**2)
    while pace > 0.05:
        for a, b, wanted in pairs:
            across, down = xs[a] - xs[b], ys[a] - ys[b]
            distance = math.sqrt(across * across + down * down) or 1
            pull = min(1, pace / wanted**2) * (distance - wanted) / distance / 2
            xs[a], xs[b] = xs[a] - pull * across, xs[b] + pull * across
            ys[a], ys[b] = ys[a] - pull * down, ys[b] + pull * down
        pace *= 0.7
    return list(zip(xs, ys, strict=True))


def _pairs(linked: list[list[int]], rng: Random) -> tuple[list[tuple[int, int, int]], int]:
    """Pairs of sectors with the links between them, and a distance beyond any of those.

    A large map has too many, so its sectors are paired only with landmarks and neighbours.
    """
    sectors = range(len(linked))
    starts = sectors if len(linked) <= _MOST_TO_PAIR else rng.sample(sectors, _LANDMARKS)
    hops = {start: _hops(linked, start) for start in starts}
    farthest = max(max(each.values()) for each in hops.values()) + 1
    pairs = [
        (a, b, hops[a].get(b, farthest)) for a in hops for b in sectors if a < b or b not in hops
    ]
    rest = [a for a in sectors if a not in hops]
    return pairs + [(a, b, 1) for a in rest for b in linked[a] if a < b and b not in hops], farthest


def _hops(linked: list[list[int]], start: int) -> dict[int, int]:
    hops = {start: 0}
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
        for other in linked[here]:
            if other not in hops:
                hops[other] = hops[here] + 1
                frontier.append(other)
    return hops


def _dealt(points: list[_Point], cells: list[_Cell]) -> list[_Cell]:
    """The highest sectors fill the first row from left to right, and so on down."""
    layout = list(cells[: len(points)])
    downward = sorted(range(len(points)), key=lambda sector: points[sector][1])
    for level in dict.fromkeys(y for _, y in cells):
        row = [cell for cell in cells if cell[1] == level]
        for sector, cell in zip(
            sorted(downward[: len(row)], key=points.__getitem__), row, strict=False
        ):
            layout[sector] = cell
        del downward[: len(row)]
    return layout


def _shortened(layout: list[_Cell], cells: list[_Cell], linked: list[list[int]]) -> list[_Cell]:
    """Swap sectors, or move one to a free cell, for as long as that shortens the links."""

    def strain(*sectors: int) -> int:
        return sum(_squared(layout[one], layout[other]) for one in sectors for other in linked[one])

    is_improving = True
    while is_improving:
        is_improving = False
        for sector in range(len(layout)):
            for cell in cells:
                if not 0 < _squared(cell, layout[sector]) <= 4 * SPACING**2:
                    continue
                moved = [sector, layout.index(cell)] if cell in layout else [sector]
                before, places = strain(*moved), [layout[each] for each in moved]
                layout[moved[-1]], layout[sector] = places[0], cell
                if strain(*moved) < before:
                    is_improving = True
                else:
                    layout[moved[-1]], layout[sector] = places[-1], places[0]
    return layout


def _squared(one: _Cell, other: _Cell) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _untidiness(layout: list[_Cell], links: list[tuple[int, int]]) -> int:
    lines = [(layout[one], layout[other]) for one, other in links]
    crossings = sum(_cross(*a, *b) for a, b in combinations(lines[:200], 2))
    return sum(_squared(*line) for line in lines) + 2 * SPACING**2 * crossings


def _cross(a: _Cell, b: _Cell, c: _Cell, d: _Cell) -> bool:
    def side(start: _Cell, end: _Cell, point: _Cell) -> int:
        return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (
            point[0] - start[0]
        )

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
