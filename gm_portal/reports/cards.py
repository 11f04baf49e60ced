"""Small pictures that stand for a game elsewhere: a link card, and a thread's live status."""

from collections.abc import Sequence
from io import BytesIO

from msgspec import Struct

from gm_portal.reports.lettering import cut, one_line, wrapped
from gm_portal.reports.palette import Theme
from gm_portal.reports.pen import draw_shape, number
from gm_portal.reports.png import rasterise
from gm_portal.reports.svg import draw_scene, svg_document
from rules.phrases import Value, message, say
from rules.scene import WIDTH, Box, Circle, Line, Scene, Shape, Style, Text, emblem

CARD_SIZE = (1200, 630)

_CARD_MARGIN = 24
_CARD_WORDS_LEFT = 48
_CARD_MAP_LEFT = 440
_STATUS_MARGIN = 22
_STATUS_COLUMNS = 3
_STATUS_ROW = 26


class Poster(Struct, frozen=True):
    """A seat that is asked to post in the open turn."""

    name: str
    colour: int
    has_posted: bool


def write_card_png(
    scene: Scene,
    language: str,
    *,
    title: str,
    subtitle: Value = "",
    theme: Theme = "light",
    size: tuple[int, int] = CARD_SIZE,
) -> bytes:
    """The Open Graph picture: the game's title and the turn's beside the map."""
    width, height = CARD_SIZE
    room = (_CARD_MAP_LEFT if scene.height else width) - _CARD_WORDS_LEFT - _CARD_MARGIN
    shapes: list[Shape] = [
        Box((0, 0), CARD_SIZE, Style(fill="panel")),
        Box((_CARD_WORDS_LEFT, 64), (64, 6), Style(fill="accent"), 3),
        Text((_CARD_WORDS_LEFT, height - 56), "GM Portal", 22, "muted", "start", bold=True),
    ]
    y = 116
    for line in wrapped(one_line(title), 38, room, 5, bold=True):
        shapes.append(Text((_CARD_WORDS_LEFT, y), line, 38, align="start", bold=True))
        y += 48
    for line in wrapped(one_line(say(subtitle, language)), 26, room, 4):
        shapes.append(Text((_CARD_WORDS_LEFT, y + 10), line, 26, "muted", "start"))
        y += 36
    content = "".join(draw_shape(shape, language, theme) for shape in shapes)
    content += _card_map(scene, language, theme) if scene.height else ""
    png = rasterise(svg_document(content, width, height, title))
    return png if size == CARD_SIZE else _shrunk(png, size)


def _shrunk(png: bytes, size: tuple[int, int]) -> bytes:
    from PIL import Image

    smaller = BytesIO()
    Image.open(BytesIO(png)).resize(size, Image.Resampling.LANCZOS).save(smaller, "PNG")
    return smaller.getvalue()


def _card_map(scene: Scene, language: str, theme: Theme) -> str:
    content, height = draw_scene(scene, language, theme)
    room = CARD_SIZE[0] - _CARD_MAP_LEFT - _CARD_MARGIN
    scale = min(room / WIDTH, (CARD_SIZE[1] - 2 * _CARD_MARGIN) / height)
    left = _CARD_MAP_LEFT + (room - WIDTH * scale) / 2
    top = (CARD_SIZE[1] - height * scale) / 2
    border = draw_shape(
        Box((0, 0), (WIDTH, height), Style(stroke="grid", width=2)), language, theme
    )
    return (
        f'<g transform="translate({number(left)} {number(top)}) scale({scale:.4f})">'
        f'<svg width="{WIDTH}" height="{height}">{content}</svg>{border}</g>'
    )


def write_status_png(
    language: str,
    *,
    title: str,
    turn: Value,
    deadline: str = "",
    posters: Sequence[Poster] = (),
    theme: Theme = "light",
) -> bytes:
    """The picture for a thread's first post. ``deadline`` is a time, already in words."""
    room = WIDTH - 2 * _STATUS_MARGIN
    facts = [say(turn, language)]
    if posters:
        posted = sum(poster.has_posted for poster in posters)
        facts.append(say(message("report.status.posted", count=posted, all=len(posters)), language))
    shapes: list[Shape] = [
        Text((_STATUS_MARGIN, 28), title, 20, align="start", bold=True, room=room),
        Text((_STATUS_MARGIN, 56), " · ".join(facts), 15, "muted", "start", room=room),
    ]
    y = 56
    if deadline:
        y += 24
        due = message("report.next.deadline", deadline=deadline)
        shapes.append(Text((_STATUS_MARGIN, y), due, 15, "accent", "start", bold=True, room=room))
    for index, poster in enumerate(posters):
        row, column = divmod(index, _STATUS_COLUMNS)
        x = _STATUS_MARGIN + column * room / _STATUS_COLUMNS
        shapes += _poster(poster, x, y + 32 + row * _STATUS_ROW, room / _STATUS_COLUMNS)
    rows = -(-len(posters) // _STATUS_COLUMNS)
    height = y + 24 + (rows * _STATUS_ROW + 6 if rows else 0)
    backing = (
        Box((0.5, 0.5), (WIDTH - 1, height - 1), Style(fill="paper", stroke="grid")),
        Box((0, 0), (5, height), Style(fill="accent")),
    )
    content = "".join(draw_shape(shape, language, theme) for shape in (*backing, *shapes))
    return rasterise(svg_document(content, WIDTH, height, title))


def _poster(poster: Poster, x: float, y: float, room: float) -> list[Shape]:
    name = cut(one_line(poster.name), 14, room - 52)
    shapes = [emblem(poster.colour, (x + 30, y), 6), Text((x + 42, y), name, 14, align="start")]
    if not poster.has_posted:
        return [*shapes, Circle((x + 8, y), 7.5, Style(stroke="muted", dash="dotted", width=1.4))]
    tick = Line(((x + 4, y), (x + 7, y + 3), (x + 12, y - 3)), Style(stroke="paper", width=2))
    return [*shapes, Circle((x + 8, y), 8, Style(fill="good")), tick]
