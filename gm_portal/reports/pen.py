"""A scene's shapes as SVG elements."""

import math
from functools import lru_cache
from html import escape
from typing import Literal

from gm_portal.reports.lettering import fitted, one_line
from gm_portal.reports.palette import Theme, colour
from rules.phrases import say
from rules.scene import SIDES, Box, Circle, Ink, Line, Point, Polygon, Shape, Style, Text

SvgTheme = Theme | Literal["page"]

_BASELINE_DROP = 0.36
"""From the middle of the capitals down to their baseline, in ems."""


def number(value: float) -> str:
    return f"{value:z.1f}".removesuffix(".0")


def words(text: str) -> str:
    """Anyone's text, safe inside an element or a quoted attribute."""
    return escape(one_line(text))


def script_hooks(step: int | None, ref: str) -> str:
    hooks = "" if step is None else f' data-step="{step}"'
    return f'{hooks} data-ref="{words(ref)}"' if ref else hooks


def draw_shape(shape: Shape, language: str, theme: SvgTheme) -> str:
    if isinstance(shape, Text):
        return draw_text(shape, language, theme)
    hooks = script_hooks(shape.step, shape.ref)
    match shape:
        case Polygon():
            return f'<polygon points="{_points(shape.points)}"{_paint(shape.style, theme)}{hooks}/>'
        case Circle(at=(x, y)):
            place = f'cx="{number(x)}" cy="{number(y)}" r="{number(max(shape.radius, 0))}"'
            return f"<circle {place}{_paint(shape.style, theme)}{hooks}/>"
        case Box(corner=(x, y), size=(width, height)):
            place = f'x="{number(x)}" y="{number(y)}" rx="{number(shape.rounding)}"'
            size = f'width="{number(max(width, 0))}" height="{number(max(height, 0))}"'
            return f"<rect {place} {size}{_paint(shape.style, theme)}{hooks}/>"
        case Line():
            return _line(shape, theme, hooks)
    raise TypeError(shape)


def lettered(text: Text, language: str) -> tuple[str, float]:
    """A text's words and size as they are drawn."""
    said = one_line(say(text.text, language))
    return (said, text.size) if text.room is None else fitted(said, text.size, text.room, text.bold)


def draw_text(text: Text, language: str, theme: SvgTheme, *, halo: bool = False) -> str:
    said, size = lettered(text, language)
    x, y = text.at
    looks = _inks(text.ink, "paper" if halo else None, theme)
    if halo:
        looks += ' stroke-width="3.5" paint-order="stroke"'
    if text.bold:
        looks += ' font-weight="bold"'
    return (
        f'<text x="{number(x)}" y="{number(y + size * _BASELINE_DROP)}" font-size="{number(size)}"'
        f' text-anchor="{text.align}"{looks}{script_hooks(text.step, text.ref)}>'
        f"{escape(said)}</text>"
    )


def bend_control(line: Line) -> Point | None:
    """The control point of a bowed line's curve."""
    if not line.bend or len(line.points) != 2:
        return None
    (x0, y0), (x1, y1) = line.points
    pull = 2 * line.bend / (math.hypot(x1 - x0, y1 - y0) or 1)
    return (x0 + x1) / 2 - (y1 - y0) * pull, (y0 + y1) / 2 + (x1 - x0) * pull


def _line(line: Line, theme: SvgTheme, hooks: str) -> str:
    if len(line.points) < 2:
        return ""
    control = bend_control(line)
    *before, tip = line.points
    behind = control or next((point for point in reversed(before) if point != tip), None)
    head = ""
    if line.arrow and behind:
        head, tip = _arrowhead(behind, tip, line.style, theme)
    course = f"Q{_points((control, tip))}" if control else f"L{_points((*before[1:], tip))}"
    path = f'<path d="M{_points((before[0],))}{course}"{_paint(line.style, theme)}'
    return f"<g{hooks}>{path}/>{head}</g>" if head else f"{path}{hooks}/>"


def _arrowhead(behind: Point, tip: Point, style: Style, theme: SvgTheme) -> tuple[str, Point]:
    """The head, and where the shaft stops. An SVG marker would need an id, which could clash."""
    distance = math.dist(behind, tip) or 1
    along_x, along_y = (tip[0] - behind[0]) / distance, (tip[1] - behind[1]) / distance
    length = 6 + 2 * style.width
    x, y = tip[0] - along_x * length, tip[1] - along_y * length
    wing_x, wing_y = -along_y * length * 0.45, along_x * length * 0.45
    corners = (tip, (x + wing_x, y + wing_y), (x - wing_x, y - wing_y))
    paint = _paint(Style(fill=style.stroke, opacity=style.opacity), theme)
    return f'<polygon points="{_points(corners)}"{paint}/>', (x, y) if distance > length else behind


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{number(x)},{number(y)}" for x, y in points)


@lru_cache(maxsize=1024)
def _paint(style: Style, theme: SvgTheme) -> str:
    """A map has hundreds of shapes in a few styles, and is drawn again as a player types."""
    paint = _inks(style.fill, style.stroke, theme)
    if style.stroke is not None and style.width != 1:
        paint += f' stroke-width="{style.width:.3g}"'
    if style.dash != "solid":
        dash = 3 + 2 * style.width if style.dash == "dashed" else 0.1
        paint += f' stroke-dasharray="{number(dash)} {number(2.5 + 1.8 * style.width)}"'
    if style.opacity != 1:
        paint += f' opacity="{style.opacity:.2g}"'
    if style.fill_opacity != 1:
        paint += f' fill-opacity="{style.fill_opacity:.2g}"'
    return paint


def _inks(fill: Ink | None, stroke: Ink | None, theme: SvgTheme) -> str:
    used = [(part, ink) for part, ink in (("fill", fill), ("stroke", stroke)) if ink is not None]
    if theme != "page":
        return "".join(f' {part}="{colour(ink, theme)}"' for part, ink in used)
    classes = (f"{part}-{ink % SIDES if isinstance(ink, int) else ink}" for part, ink in used)
    return f' class="{" ".join(classes)}"'
