"""A unit as it is drawn: a card with its name, a counter with its initials, or its emblem."""

import re
from collections.abc import Iterator, Sequence

from rules.army.drawing.board import Size, Spot
from rules.army.state import Unit
from rules.phrases import Value
from rules.scene import Box, Ink, Point, Shape, Style, Text, emblem

CARD = Size(96, 46, 5)
COUNTER = Size(38, 28, 5)
DOT = Size(12, 12, 1000)

_WORD = re.compile(r"[^\W\d_]+|\d+")


def initials(units: Sequence[Unit]) -> dict[str, str]:
    """A short mark for each unit, such as LR or G2, which no other unit of its side has."""
    marks = {}
    taken = set()
    for unit in units:
        words = _WORD.findall(unit.name) or ["?"]
        letters = [word for word in words if not word.isdigit()]
        number = words[-1][-3:] if words[-1].isdigit() else ""
        first = letters[0] if letters else ""
        stem = "".join(word[0] for word in letters[:2]).upper()
        options = [stem[:1] + number] if number else [stem] if len(stem) > 1 else []
        options += (first[:size].capitalize() + number for size in (2, 3))
        free = (mark for mark in options if (unit.side, mark) not in taken)
        marks[unit.id] = next(free, f"#{unit.id.partition('-')[2]}")
        taken.add((unit.side, marks[unit.id]))
    return marks


def counter(
    unit: Unit, spot: Spot, colour: int, mark: str, durability: int, note: Value = ""
) -> Iterator[Shape]:
    """The shapes of a unit about ``spot.at``, as full as the spot has room for."""
    x, y = spot.at
    if spot.height < COUNTER.height:
        yield emblem(colour, spot.at, min(spot.width, spot.height) * 0.42)
        return
    left, top = x - spot.width / 2, y - spot.height / 2
    size = (spot.width, spot.height)
    yield Box((left, top), size, Style(fill="paper", stroke=colour, width=1.6), rounding=5)
    share = durability / unit.profile.durability
    yield from _bar((left + 4, top + spot.height - 6), spot.width - 8, share, colour)
    if spot.height < CARD.height:
        yield Text((x, y - 2), mark, size=14, bold=True, room=spot.width - 4)
        yield emblem(colour, (left + 1, top + 1), 4)
        return
    yield Text((x, top + 13), unit.name, size=16, room=spot.width - 6)
    yield emblem(colour, (left + 10, top + 30), 4.5)
    yield Text((left + 18, top + 31), durability, size=14, align="start", bold=True)
    if note:
        room = spot.width - 26 - 10 * len(str(durability))
        ink: Ink = "hit" if isinstance(note, str) else "muted"
        at = (left + spot.width - 5, top + 31)
        yield Text(at, note, size=14, ink=ink, align="end", room=room)


def ghost(spot: Spot, colour: int, mark: str) -> Iterator[Shape]:
    """The place that a unit has left."""
    corner = (spot.at[0] - spot.width / 2, spot.at[1] - spot.height / 2)
    style = Style(stroke=colour, dash="dotted", width=1.3)
    yield Box(corner, (spot.width, spot.height), style, rounding=5)
    if spot.height >= COUNTER.height:
        yield Text(spot.at, mark, size=13, ink="muted", room=spot.width - 4)


def _bar(corner: Point, width: float, share: float, colour: int) -> Iterator[Shape]:
    yield Box(corner, (width, 3), Style(fill="grid"), rounding=1.5)
    if share:
        yield Box(corner, (width * share, 3), Style(fill=colour), rounding=1.5)
