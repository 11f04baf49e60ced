"""A scene as SVG: with fixed colours for a file, or with classes for a page.

For a page's scripts, with every figure in scene units:

``svg.map[data-frame]``      the scene's frame, as JSON
``[data-ref]``               a shape, token or label, by the name that its game gave it
``[data-step]``              what belongs to the event with that index
``[data-until]``             a group that is hidden, and shown in a replay before that event
``.map-token``               placed by ``translate(x y)``; it has ``data-at="x y heading"``,
                             ``data-trail`` (JSON: ``[[step, x, y, heading], ...]``), and
                             ``data-lost`` with the class ``is-lost``
``.map-body``                the part of a token that is turned by ``rotate(heading)``
``.map-upright``             words on the body, turned back about their ``data-at="x y"``
``.map-label[data-for]``     the label of the token with that ref, set for its final place
"""

import json
from collections.abc import Iterable, Iterator
from html import escape

from msgspec.structs import replace

from gm_portal.reports.labels import PlacedLabel, lay_out
from gm_portal.reports.lettering import FAMILY, cut, one_line, text_width
from gm_portal.reports.pen import SvgTheme, draw_shape, draw_text, number, script_hooks, words
from rules.phrases import message, say
from rules.scene import (
    SIDES,
    WIDTH,
    Box,
    Circle,
    Key,
    Line,
    Scene,
    Shape,
    Style,
    Text,
    Token,
    emblem,
)

_LOST_OPACITY = 0.4
_KEY_SIZE = 12.5
_KEY_ROW = 21
_KEY_MARGIN = 14


def write_svg(scene: Scene, language: str, *, theme: SvgTheme = "light") -> str:
    """The whole picture, legend included; or nothing, for the scene of a game without a map.

    The ``page`` theme is for inlining beside static/css/map.css. It has no style and no id, so
    it suits a strict content security policy, and any number of maps can share a page.
    """
    if not scene.height:
        return ""
    content, height = draw_scene(scene, language, theme)
    frame = f' data-frame="{escape(json.dumps(scene.frame))}"' if scene.frame else ""
    return svg_document(content, WIDTH, height, say(scene.title, language), frame)


def svg_document(content: str, width: float, height: float, title: str, extra: str = "") -> str:
    size = f'width="{number(width)}" height="{number(height)}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="map" role="img" {size}'
        f' viewBox="0 0 {number(width)} {number(height)}" aria-label="{words(title)}"'
        f' font-family="{FAMILY}, Verdana, sans-serif" fill="none" stroke-linecap="round"'
        f' stroke-linejoin="round"{extra}><title>{words(title)}</title>{content}</svg>'
    )


def draw_scene(scene: Scene, language: str, theme: SvgTheme) -> tuple[str, int]:
    """A scene's elements, and their height with the legend."""
    layout = lay_out(scene, language)
    keys = scene.legend
    if layout.left_out:
        keys = (*keys, Key(message("report.map.left_out", count=layout.left_out), Style()))
    legend, height = _legend(keys, scene.height, language)
    paper = Box((0, 0), (WIDTH, height), Style(fill="paper"))
    layers: dict[str, Iterable[str]] = {
        "shapes": (
            _until(shape.until, draw_shape(shape, language, theme), theme)
            for shape in (paper, *layout.shapes)
        ),
        "gone": _gone(scene, language) if theme == "page" else (),
        "tokens": (_token(token, language, theme) for token in scene.tokens),
        "labels": (_label(label, language, theme) for label in layout.labels),
        "legend": (draw_shape(shape, language, theme) for shape in legend),
    }
    content = "".join(
        f'<g class="map-{name}">{"".join(parts)}</g>' for name, parts in layers.items()
    )
    return content, height


def _until(step: int | None, drawn: str, theme: SvgTheme) -> str:
    """What the turn does away with is kept only for a page's replay."""
    if step is None:
        return drawn
    return f'<g data-until="{step}" display="none">{drawn}</g>' if theme == "page" else ""


def _gone(scene: Scene, language: str) -> Iterator[str]:
    if not scene.gone:
        return
    tokens = tuple(token for _, token in scene.gone)
    placed = lay_out(replace(scene, tokens=tokens, labels=()), language).labels
    labels = {each.token.ref: _label(each, language, "page") for each in placed if each.token}
    for step, token in scene.gone:
        yield _until(step, _token(token, language, "page") + labels.get(token.ref, ""), "page")


def _token(token: Token, language: str, theme: SvgTheme) -> str:
    place = f"{number(token.at[0])} {number(token.at[1])}"
    hooks = f'{script_hooks(None, token.ref)} data-at="{place} {number(token.heading)}"'
    if token.trail:
        stops = (",".join(map(number, (s.step, *s.at, s.heading))) for s in token.trail)
        hooks += f' data-trail="[[{"],[".join(stops)}]]"'
    body = "".join(
        _until(shape.until, _token_part(shape, token.heading, language, theme), theme)
        for shape in token.shapes
    )
    classes, fading, cross = "map-token", "", ""
    if token.lost_at is not None:
        classes += " is-lost"
        hooks += f' data-lost="{token.lost_at}"'
        fading = "" if theme == "page" else f' opacity="{_LOST_OPACITY}"'
        cross = _cross(token.radius * 0.7, language, theme)
    name = words(f"{say(token.label, language)} {say(token.note, language)}")
    tooltip = f"<title>{name}</title>" if name else ""
    return (
        f'<g class="{classes}" transform="translate({place})"{hooks}>{tooltip}'
        f'<g class="map-body" transform="rotate({number(token.heading)})"{fading}>{body}</g>'
        f"{cross}</g>"
    )


def _token_part(shape: Shape, heading: float, language: str, theme: SvgTheme) -> str:
    drawn = draw_shape(shape, language, theme)
    if not isinstance(shape, Text):
        return drawn
    pivot = f"{number(shape.at[0])} {number(shape.at[1])}"
    turn = f"rotate({number(-heading)} {pivot})"
    return f'<g class="map-upright" data-at="{pivot}" transform="{turn}">{drawn}</g>'


def _cross(reach: float, language: str, theme: SvgTheme) -> str:
    style = Style(stroke="hit", width=2.5)
    strokes = (Line(((-reach, -end), (reach, end)), style) for end in (reach, -reach))
    return f'<g class="map-cross">{"".join(draw_shape(s, language, theme) for s in strokes)}</g>'


def _label(placed: PlacedLabel, language: str, theme: SvgTheme) -> str:
    hooks = script_hooks(placed.label.step, placed.label.ref)
    if placed.token:
        hooks += f' data-for="{words(placed.token.ref)}"'
    leader = draw_shape(placed.leader, language, theme) if placed.leader else ""
    lines = "".join(draw_text(line, language, theme, halo=True) for line in placed.lines)
    return f'<g class="map-label"{hooks}>{leader}{lines}</g>'


def _legend(keys: tuple[Key, ...], top: float, language: str) -> tuple[list[Shape], int]:
    """The keys in rows under the picture, and the height of both together."""
    if not keys:
        return [], round(top)
    shapes: list[Shape] = []
    x: float = _KEY_MARGIN
    y = top + 7 + _KEY_ROW / 2
    for key in keys:
        indent = 30 if key.sample == "line" else 18
        room = WIDTH - 2 * _KEY_MARGIN - indent
        said = cut(one_line(say(key.text, language)), _KEY_SIZE, room)
        width = indent + text_width(said, _KEY_SIZE)
        if x > _KEY_MARGIN and x + width > WIDTH - _KEY_MARGIN:
            x, y = _KEY_MARGIN, y + _KEY_ROW
        shapes += [_sample(key, x, y), Text((x + indent, y), said, _KEY_SIZE, align="start")]
        x += width + 18
    height = round(y + _KEY_ROW / 2 + 7)
    panel = Box((0, top), (WIDTH, height - top), Style(fill="panel"))
    return [panel, *shapes], height


def _sample(key: Key, x: float, y: float) -> Shape:
    if key.sample == "line":
        cap = min(key.style.width / 2, 8)
        return Line(((x + cap, y), (x + 24 - cap, y)), key.style)
    if isinstance(key.style.fill, int) and key.style.fill_opacity == 1:
        return emblem(key.style.fill % SIDES, (x + 6, y), 6)
    return Circle((x + 6, y), 5.5, key.style)
