"""The sheet's measures (G1, G3): millimetres, x right, y up, degrees clockwise from up.

Positions are kept to a thousandth of a millimetre, and every distance and angle is rounded to a
hundredth before it is compared, so that float noise never decides a range or an arc.
"""

import math
from typing import Final, Literal, get_args

Point = tuple[float, float]
Quadrant = Literal["front", "left", "right", "rear"]

QUADRANTS: Final[tuple[Quadrant, ...]] = get_args(Quadrant)
QUADRANT_MIDDLE: Final[dict[Quadrant, float]] = {"front": 0, "left": -90, "right": 90, "rear": 180}


def fixed(measure: float) -> float:
    """A coordinate as it is stored. Adding zero makes it a float, and never a negative zero."""
    return round(measure, 3) + 0.0


def compass(angle: float) -> float:
    """An angle as a heading, from 0 up to 360."""
    return round(round(angle, 3) % 360.0, 3)


def distance(start: Point, end: Point) -> float:
    return round(math.dist(start, end), 2)


def bearing(start: Point, end: Point) -> float:
    return compass(math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])))


def off_bow(heading: float, direction: float) -> float:
    """The turn from ``heading`` to ``direction``: -180 to 180, positive to the right."""
    return round((direction - heading + 180) % 360 - 180, 2)


def ahead(start: Point, heading: float, length: float) -> Point:
    angle = math.radians(heading)
    return fixed(start[0] + length * math.sin(angle)), fixed(start[1] + length * math.cos(angle))


def along_and_across(start: Point, heading: float, point: Point) -> Point:
    """How far ``point`` lies ahead of ``start``, and how far to either side of that line."""
    angle = math.radians(heading)
    east, north = point[0] - start[0], point[1] - start[1]
    along = east * math.sin(angle) + north * math.cos(angle)
    return along, abs(east * math.cos(angle) - north * math.sin(angle))


def quadrants(angle: float) -> tuple[Quadrant, ...]:
    """The quadrant at an angle off the bow, or both on a border (G3)."""
    side: Quadrant = "right" if angle > 0 else "left"
    size = abs(angle)
    if size == 45:
        return ("front", side)
    if size == 135:
        return (side, "rear")
    return ("front",) if size < 45 else (side,) if size < 135 else ("rear",)


def quadrants_towards(start: Point, heading: float, point: Point) -> tuple[Quadrant, ...]:
    """Where ``point`` lies for a ship at ``start``. Its own centre is on every border."""
    if start == point:
        return QUADRANTS
    return quadrants(off_bow(heading, bearing(start, point)))
