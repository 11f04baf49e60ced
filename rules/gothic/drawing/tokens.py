"""Ships as arrows, salvoes at their true width, and waves of attack craft."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from rules.events import Event
from rules.gothic.drawing.frame import Frame
from rules.gothic.geometry import Point, bearing
from rules.gothic.profiles import Craft, ShipType
from rules.gothic.state import Salvo, Ship, Wave
from rules.gothic.terms import makeup, name_of, weapon_name
from rules.gothic.view import View
from rules.phrases import Message, message
from rules.scene import Circle, Ink, Line, Polygon, Shape, Stop, Style, Token, emblem

SHIP_LENGTH = 5
_SHORTEST_ARROW = 26
"""Scene units. On a wide frame an arrow is drawn larger than life, about its true centre."""

# The starboard half of each outline, in half lengths, from the bow aft.
_HALF_HULLS: dict[ShipType, tuple[Point, ...]] = {
    "battleship": ((0, -1), (0.6, -0.1), (0.45, 0), (0.8, 1), (0, 0.75)),
    "cruiser": ((0, -1), (0.68, 1), (0, 0.62)),
    "escort": ((0, -1), (0.46, 1), (0, 0.5)),
    "station": ((0, -1), (0.35, -0.62), (0.8, -0.35), (0.8, 0.35), (0.35, 0.8), (0, 0.8)),
}
_HALF_CRAFT: dict[Craft, tuple[Point, ...]] = {
    "fighters": ((0, -1), (0.9, 0.9), (0, 0.3)),
    "bombers": ((0, -0.8), (1, 0.7), (0, 0.7)),
    "assault_boats": ((0, -1), (0.6, -0.4), (0.6, 0.9), (0, 0.9)),
}
_LAUNCHES = ("gothic.launch.done", "gothic.launch.halved")
_ORDNANCE_NAMES = ("gothic.piece.salvo", "gothic.piece.wave")
_FORMATION = ((0, -9), (-11, 0), (11, 0), (0, 9), (-21, 9), (21, 9))


def arrow_radius(frame: Frame) -> float:
    return max(_SHORTEST_ARROW, SHIP_LENGTH * frame.scale) / 2


def hull(ship: Ship, radius: float) -> tuple[Point, ...]:
    """A ship's outline about (0, 0), pointing up."""
    return _mirrored(_HALF_HULLS[ship.profile.type], radius, (0, 0))


def ship_losses(before: View, after: View, events: Sequence[Event]) -> dict[int, int]:
    """By id, the step at which a ship went out of play. The GM's doing comes after the events."""
    were = {ship.id: ship.status for ship in before.ships if ship.status in ("active", "hulk")}
    lost = {s.id: len(events) for s in after.ships if were.get(s.id, s.status) != s.status}
    for step, event in reversed(list(enumerate(events))):
        if isinstance(id_ := event.values.get("lost_id"), int):
            lost[id_] = step
    return lost


def ship_tokens(
    view: View,
    events: Sequence[Event],
    lost: Mapping[int, int],
    frame: Frame,
    sides: Mapping[str, int],
) -> Iterator[Token]:
    """Ships in play, hulks, and the ships that the turn took out of play."""
    radius = arrow_radius(frame)
    trails = _ship_trails(events, frame)
    shown = [
        ship
        for ship in view.ships
        if frame.shows(ship.at) and (ship.is_active or ship.status == "hulk" or ship.id in lost)
    ]
    # Wrecks lie under ships in play, and large hulls under small ones.
    shown.sort(key=lambda ship: (ship.is_active, -ship.profile.hits))
    places = [frame.place(ship.at) for ship in shown]
    for ship, at, is_over_another in zip(shown, places, _overlaps(places, 2 * radius), strict=True):
        is_old_hulk = ship.status == "hulk" and ship.id not in lost
        side = sides[ship.seat]
        yield Token(
            ref=f"ship:{ship.id}",
            at=at,
            heading=ship.heading,
            radius=radius,
            shapes=_ship_shapes(ship, side, radius, is_old_hulk, is_over_another),
            label=ship.name,
            note=_note(ship),
            ink="muted" if is_old_hulk else side,
            trail=tuple(trails.get(ship.id, ())),
            lost_at=None if ship.is_active else lost.get(ship.id),
        )


def _overlaps(places: Sequence[Point], gap: float) -> Iterator[bool]:
    """For each place, whether an earlier one is nearer than ``gap``."""
    bands: defaultdict[float, list[Point]] = defaultdict(list)
    for at in places:
        band = at[1] // gap
        nearby = chain(bands[band], bands[band - 1], bands[band + 1])
        yield any(math.dist(at, other) < gap for other in nearby)
        bands[band].append(at)


def _ship_shapes(
    ship: Ship, side: int, radius: float, is_hulk: bool, is_sheer: bool
) -> tuple[Shape, ...]:
    """A hull hides the lines that run under it, unless it would hide another ship too."""
    outline = hull(ship, radius)
    if is_hulk:
        return (Polygon(outline, Style(stroke="muted", fill="grid", dash="dotted")),)
    style = Style(stroke=side, fill=side, width=1.8, fill_opacity=0.3)
    backing = () if is_sheer else (Polygon(outline, Style(fill="paper")),)
    shapes = (*backing, Polygon(outline, style), emblem(side, (0, 0), radius * 0.27))
    if "fire" in ship.criticals and ship.is_active:
        flame = Style(fill="warning", stroke="hit")
        return (*shapes, Circle((0, radius * 0.85), radius * 0.18, flame))
    return shapes


def _note(ship: Ship) -> Message:
    if not ship.is_active:
        return message(f"gothic.draw.{ship.status}")
    code = "gothic.draw.crippled" if ship.is_half_dead else "gothic.draw.hits"
    return message(code, kind=ship.profile.name, hits=ship.hits, full=ship.profile.hits)


def _ship_trails(events: Sequence[Event], frame: Frame) -> dict[int, list[Stop]]:
    trails: dict[int, list[Stop]] = {}
    for step, event in enumerate(events):
        if event.code == "gothic.move.flies":
            values: dict[str, Any] = event.values
            places = [frame.place(point) for point in values["points"]]
            trail = trails.setdefault(
                values["ship_id"], [Stop(-1, places[0], values["start_heading"])]
            )
            trail += (Stop(step, *each) for each in zip(places, values["headings"], strict=True))
    return trails


def ordnance_tokens(
    view: View, events: Sequence[Event], frame: Frame, sides: Mapping[str, int]
) -> Iterator[Token]:
    flights: dict[int, tuple[int | None, Point, Point]] = {}
    # A replay shows a piece from its launch, or from the start if it was in flight already.
    launches: dict[int, int] = {}
    for index, event in enumerate(events):
        values: dict[str, Any] = event.values
        if event.code in ("gothic.salvo.flies", "gothic.wave.flies"):
            flights[values["ordnance_id"]] = (index, values["start"], values["end"])
        elif event.code in _LAUNCHES:
            launches[values["piece"].values["number"]] = index
    for piece in view.ordnance:
        if not frame.shows(piece.at):
            continue
        step, start, end = flights.get(piece.id, (None, piece.at, piece.at))
        side = sides[piece.seat]
        if isinstance(piece, Salvo):
            heading, radius = piece.heading, max(8, piece.strength * frame.scale / 2)
            shapes = _salvo_shapes(piece, side, frame.scale)
        else:
            heading, radius = bearing(start, end), 18
            shapes = _wave_shapes(piece, side)
        at = frame.place(piece.at)
        trail = [Stop(launches.get(piece.id, -1), frame.place(start), heading)]
        if step is not None:
            trail.append(Stop(step, frame.place(end), heading))
        elif trail[0].step < 0:
            trail.clear()
        yield Token(
            ref=f"ordnance:{piece.id}",
            at=at,
            heading=heading,
            radius=radius,
            shapes=tuple(shapes),
            label=name_of(piece),
            note=_contents(piece),
            ink=side,
            trail=tuple(trail),
        )


def ordnance_ends(events: Sequence[Event]) -> dict[str, int]:
    """By ref, the last event that names each salvo or wave, after which a spent one is gone."""
    return {
        f"ordnance:{value.values['number']}": step
        for step, event in enumerate(events)
        for value in event.values.values()
        if isinstance(value, Message) and value.code in _ORDNANCE_NAMES
    }


def _contents(piece: Salvo | Wave) -> tuple[Message, ...]:
    kinds = ((weapon_name(kind), count) for kind, count in makeup(piece))
    return tuple(message("gothic.draw.count", kind=kind, count=count) for kind, count in kinds)


def _salvo_shapes(salvo: Salvo, ink: Ink, scale: float) -> Iterator[Shape]:
    """A front 1 mm wide for each torpedo (G23), with a dart for each."""
    half = salvo.strength * scale / 2
    yield Line(((-half, 0), (half, 0)), Style(stroke=ink, width=1.5))
    darts = min(salvo.strength, max(1, int(2 * half / 3)))
    pitch = 2 * half / darts
    for index in range(darts):
        x = -half + (index + 0.5) * pitch
        wide = min(2.2, pitch * 0.38)
        points = ((x, -7), (x + wide, -2), (x + wide, 6), (x - wide, 6), (x - wide, -2))
        yield Polygon(points, Style(fill=ink))


def _wave_shapes(wave: Wave, ink: Ink) -> Iterator[Shape]:
    """A small craft for each squadron. A guard flies clear of the ship that it is with."""
    kinds = [kind for kind, count in wave.squadrons for _ in range(min(count, len(_FORMATION)))]
    aside = 0 if wave.guarding is None else 32
    for kind, (x, y) in zip(kinds, _FORMATION, strict=False):
        outline = _mirrored(_HALF_CRAFT[kind], 7.5, (x + aside, y + 4))
        yield Polygon(outline, Style(fill=ink, stroke="paper", width=0.6))


def _mirrored(half: tuple[Point, ...], size: float, centre: Point) -> tuple[Point, ...]:
    whole = (*half, *((-x, y) for x, y in reversed(half[1:-1])))
    return tuple((round(centre[0] + x * size, 2), round(centre[1] + y * size, 2)) for x, y in whole)
