"""The galaxy map's sectors and planets, in their owners' colours."""

from collections.abc import Iterator, Sequence

from rules.events import Event
from rules.galaxy.drawing.chart import CARD_WIDTH, TITLE_HEIGHT, Chart
from rules.galaxy.state import Planet
from rules.galaxy.view import View
from rules.phrases import Value
from rules.replay import changing
from rules.scene import (
    Box,
    Circle,
    Ink,
    Line,
    Point,
    Shape,
    Style,
    Text,
    emblem,
)

_LONGEST_PLANET_NAME = 13


def holdings(before: View, after: View, chart: Chart, events: Sequence[Event]) -> Iterator[Shape]:
    """The sectors' cards, then the planets, each changing colour when it changes hands."""
    colours = {faction.name: faction.colour for faction in after.factions}
    captures: dict[tuple[Value, Value], int] = {}
    for step, each in enumerate(events):
        if each.code.startswith("galaxy.planet."):
            captures.setdefault((each.values["planet"], each.values["faction"]), step)
    taken = {
        p.name: captures[p.name, p.owner]
        for p in after.planets
        if p.owner and (p.name, p.owner) in captures
    }
    moments: dict[str, int] = {}
    for old, new in zip(before.planets, after.planets, strict=True):
        if old != new:
            step = taken.get(new.name, len(events))
            moments[new.sector] = max(step, moments.get(new.sector, 0))
    rulers = _rulers(before), _rulers(after)
    for index, name in enumerate(chart.cards):
        inks = (colours.get(each.get(name) or "") for each in rulers)
        was, now = (_card(chart, index, name, ink) for ink in inks)
        yield from changing(was, now, moments[name]) if name in moments else now
    cramped = {each.sector for each in after.planets if len(each.name) > _LONGEST_PLANET_NAME}
    for index, (old, new) in enumerate(zip(before.planets, after.planets, strict=True)):
        was, now = (_planet(chart, index, each, colours, cramped) for each in (old, new))
        yield from now if old == new else changing(was, now, taken.get(new.name, len(events)))
        if new.owner and new.name in taken:
            ring = Style(stroke=colours[new.owner], width=2)
            yield Circle(chart.planet(new.name), 9.5 * chart.scale, ring, step=taken[new.name])


def _rulers(view: View) -> dict[str, str | None]:
    """A sector takes a faction's colour when all its planets are that faction's."""
    owners: dict[str, set[str | None]] = {}
    for planet in view.planets:
        owners.setdefault(planet.sector, set()).add(planet.owner)
    return {sector: held_by.pop() for sector, held_by in owners.items() if len(held_by) == 1}


def _card(chart: Chart, index: int, name: str, colour: int | None) -> Iterator[Shape]:
    scale, card = chart.scale, chart.cards[name]
    left, top, right, bottom = chart.box(name)
    corner, size = (left, top), (right - left, bottom - top)
    ink: Ink = "muted" if colour is None else colour
    width, opacity = (1, 0.02) if colour is None else (1.8, 0.13)
    yield Box(corner, size, Style(fill="panel"), 10 * scale)
    tint = Style(stroke=ink, width=width, fill=ink, fill_opacity=opacity)
    yield Box(corner, size, tint, 10 * scale, ref=f"sector:{index}")
    middle = chart.point(name, (CARD_WIDTH / 2, TITLE_HEIGHT / 2 + 2))
    yield Text(middle, name, size=16 * scale, bold=True, room=chart.width - 10)
    if card.orbit is not None:
        ends = (chart.point(name, (8, card.orbit)), chart.point(name, (CARD_WIDTH - 8, card.orbit)))
        yield Line(ends, Style(stroke=ink, opacity=0.4))


def _planet(
    chart: Chart, index: int, planet: Planet, colours: dict[str, int], cramped: set[str]
) -> Iterator[Shape]:
    scale = chart.scale
    x, y = chart.planet(planet.name)
    yield Circle((x, y), 7.5 * scale, Style(stroke="muted", fill="paper"), ref=f"planet:{index}")
    if planet.owner:
        yield emblem(colours[planet.owner], (x, y), 5.6 * scale)
    room = (CARD_WIDTH - (39 if planet.buildings else 30)) * scale
    name = _short_name(planet, cramped)
    yield Text((x + 12 * scale, y), name, size=13 * scale, align="start", room=room)
    yield from building_pips(len(planet.buildings), (x + (CARD_WIDTH - 24) * scale, y), scale)


def _short_name(planet: Planet, cramped: set[str]) -> str:
    """Where names are long they drop their sector's, which stands right above them."""
    return (
        planet.name.removeprefix(planet.sector + " ") if planet.sector in cramped else planet.name
    )


def building_pips(count: int, at: Point, scale: float) -> Iterator[Shape]:
    """A pip for each building, in a column or two."""
    shown = min(count, 6)
    for index in range(shown):
        column, row = divmod(index, 3)
        corner = (
            at[0] + (1 - 4.5 * column) * scale,
            at[1] + (5 * row - 2.5 * min(shown, 3)) * scale,
        )
        yield Box(corner, (3.8 * scale, 3.8 * scale), Style(fill="text", opacity=0.7))
