"""A picture as plain shapes. gm_portal.reports turns it into SVG, PNG and animation.

A scene is ``WIDTH`` units wide, which is the width in pixels to which forums shrink a picture, so
sizes here are the sizes that readers get. x runs right and y down; angles are degrees clockwise
from up. Shapes are painted in order, then tokens, then labels.

``step`` ties a shape to the event that it shows, by that event's index among those given to
``draw``. A replay reveals it at that event, and hides one with ``until`` from that event on. The
still picture is the replay's end.
"""

from typing import Final, Literal

from msgspec import Struct

from rules.phrases import Message, Value

WIDTH: Final = 690
SIDES: Final = 8

Point = tuple[float, float]

Ink = (
    int
    | Literal[
        "paper", "panel", "grid", "muted", "text", "accent", "hit", "warning", "good", "magic"
    ]
)
"""A side's number, from 0 to ``SIDES - 1``, or a role that each theme gives a colour."""


class Style(Struct, frozen=True, kw_only=True):
    stroke: Ink | None = None
    fill: Ink | None = None
    width: float = 1
    dash: Literal["solid", "dashed", "dotted"] = "solid"
    opacity: float = 1
    fill_opacity: float = 1


class _Mark(Struct, frozen=True, kw_only=True, tag=True):
    step: int | None = None
    until: int | None = None
    ref: str = ""
    """What a page's script knows it by, such as ``hex:03:04``: the SVG's ``data-ref``."""


class Polygon(_Mark, frozen=True):
    points: tuple[Point, ...]
    style: Style


class Line(_Mark, frozen=True):
    points: tuple[Point, ...]
    style: Style
    arrow: bool = False
    bend: float = 0
    """How far the middle of a two-point line bows to its right."""


class Circle(_Mark, frozen=True):
    at: Point
    radius: float
    style: Style


class Box(_Mark, frozen=True):
    corner: Point
    size: Point
    style: Style
    rounding: float = 0


class Text(_Mark, frozen=True):
    """Words that stay where they are put; ``at`` is level with the middle of the letters."""

    at: Point
    text: Value
    size: float = 13
    ink: Ink = "text"
    align: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    room: float | None = None
    """The width that it may take. Longer words are made smaller, then cut."""


Shape = Polygon | Line | Circle | Box | Text


class Label(_Mark, frozen=True):
    """Words near a point. The writer finds each a place clear of tokens and other labels."""

    at: Point
    text: Value
    size: float = 15
    ink: Ink = "text"
    clearance: float = 4
    note: Value = ""
    """A smaller second line."""


class Stop(Struct, frozen=True):
    """Where a token stands from event ``step`` on; -1 is the start of the turn."""

    step: int
    at: Point
    heading: float = 0


class Token(Struct, frozen=True, kw_only=True):
    """A piece that can move. Its shapes are drawn about (0, 0) pointing up, then turned."""

    ref: str
    at: Point
    heading: float = 0
    radius: float
    shapes: tuple[Shape, ...]
    label: Value = ""
    note: Value = ""
    ink: Ink = "text"
    trail: tuple[Stop, ...] = ()
    """Its way to ``at`` during the turn. Several stops may share a step."""
    lost_at: int | None = None
    """The event that takes it out of play. From then on it is faded and crossed out."""


class Key(Struct, frozen=True):
    """A line of the legend that the writer sets under the picture."""

    text: Value
    style: Style
    sample: Literal["line", "dot"] = "dot"


class Scene(Struct, frozen=True, kw_only=True):
    title: Message
    """What the picture shows, for those who cannot see it."""
    height: float
    """0 in a game that has no map."""
    shapes: tuple[Shape, ...] = ()
    tokens: tuple[Token, ...] = ()
    gone: tuple[tuple[int, Token], ...] = ()
    """Tokens that only a replay shows, each with the event that takes it off the picture."""
    labels: tuple[Label, ...] = ()
    legend: tuple[Key, ...] = ()
    frame: dict[str, float] = {}
    """How the game's measures map to the scene's, for a page's script: ``data-frame``."""


def emblem(side: int, at: Point, radius: float) -> Shape:
    """A side's own small shape, so that sides differ by more than colour."""
    style = Style(fill=side % SIDES, stroke="paper")
    outline = _EMBLEMS[side % SIDES]
    if not outline:
        return Circle(at, radius, style)
    return Polygon(tuple((at[0] + x * radius, at[1] + y * radius) for x, y in outline), style)


_EMBLEMS: tuple[tuple[Point, ...], ...] = (
    (),
    ((0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0)),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.2), (1.15, 0.85), (-1.15, 0.85)),
    ((0, -1.3), (0.4, -0.4), (1.3, 0), (0.4, 0.4), (0, 1.3), (-0.4, 0.4), (-1.3, 0), (-0.4, -0.4)),
    ((0, 1.2), (1.15, -0.85), (-1.15, -0.85)),
    ((-1, -1), (1, -1), (0.3, 0), (1, 1), (-1, 1), (-0.3, 0)),
    ((0, -1.1), (1.05, -0.35), (0.65, 0.9), (-0.65, 0.9), (-1.05, -0.35)),
)
