"""Finds each label a place clear of tokens, other labels and the edge of the picture.

One that is pushed away gets a leader line. On a crowded map the notes under the names go first,
then the names shrink, and last the legend says how many labels did not fit.
"""

import math

from msgspec import Struct

from gm_portal.reports.lettering import fitted, one_line, text_width
from gm_portal.reports.pen import lettered
from gm_portal.reports.space import Rect, Space
from rules.phrases import say
from rules.scene import Label, Line, Point, Scene, Shape, Style, Text, Token

_NAME_SIZE = 13
_NOTE_SIZE = 11.5
_ROOMY_SIZES = (17, 15)
"""Tokens' names are tried at these sizes first: a phone shows the picture at half its size."""
_ROOMY_NOTE_SIZE = 12.5
_MOST_ROOMY = 40
"""A picture with more tokens than this is crowded without trying."""
_MISTAKEN_COST = 25
"""For a place where a label stands as near to another token as to its own."""
_LEADER_COST = 10
_CROSSING_COST = 45
"""For a leader line that crosses a token or a label."""
_STRAY_FROM = 30
_STRAY_SHARE = 0.2
"""A size is too large if more labels than this stand over ``_STRAY_FROM`` from their tokens."""
_LONGEST = 190
_LINE_HEIGHT = 1.2
_PADDING = 2
_ECONOMIES = ((True, 1.0), (False, 1.0), (False, 0.8))
"""Whether labels keep their notes, and their scale, in each try at a picture."""
_LEADER_FROM = 9
"""A label pushed further than this from its owner is tied to it by a line."""

# A fixed number of tries for each label keeps the time in step with the number of labels.
_NEAR = (0, 7, 16, 28, 44, 64)
_FAR = (*_NEAR, 88, 116, 150, 190, 240)


class PlacedLabel(Struct, frozen=True):
    label: Label
    token: Token | None
    rect: Rect
    lines: tuple[Text, ...]
    leader: Line | None


class Layout(Struct, frozen=True):
    labels: tuple[PlacedLabel, ...]
    shapes: tuple[Shape, ...]
    """The scene's shapes, less the small print, such as a hex's number, under labels and tokens."""
    left_out: int
    """Labels for which a crowded picture has no room."""


def lay_out(scene: Scene, language: str) -> Layout:
    """Names are large where there is room. On a crowded picture they shrink, and notes give way."""
    if not scene.labels and not any(token.label or token.note for token in scene.tokens):
        return Layout((), _uncovered(scene, [], language), 0)
    occupied = _occupied(scene, language)
    for size in _ROOMY_SIZES if len(scene.tokens) <= _MOST_ROOMY else ():
        placed, left_out = _place_all(scene, occupied.copy(), language, True, 1.0, size)
        if not left_out and sum(map(_is_astray, placed)) <= _STRAY_SHARE * len(placed):
            return Layout(tuple(placed), _uncovered(scene, placed, language), 0)
    for has_notes, scale in _ECONOMIES:
        placed, left_out = _place_all(
            scene, occupied.copy(), language, has_notes, scale, _NAME_SIZE
        )
        if not left_out:
            break
    return Layout(tuple(placed), _uncovered(scene, placed, language), left_out)


def _is_astray(placed: PlacedLabel) -> bool:
    label = placed.label
    return math.dist(label.at, placed.rect.nearest_to(label.at)) > label.clearance + _STRAY_FROM


def _place_all(
    scene: Scene, space: Space, language: str, has_notes: bool, scale: float, name_size: float
) -> tuple[list[PlacedLabel], int]:
    """Tokens in play choose first, then lost ones, then the scene's own labels."""
    tokens = sorted(scene.tokens, key=lambda token: token.lost_at is not None)
    wanted: list[tuple[Label, Token | None]] = [(_label_of(t, name_size), t) for t in tokens]
    wanted += [(label, None) for label in scene.labels]
    neighbours = tokens if len(tokens) <= _MOST_ROOMY else []
    placed = []
    left_out = 0
    for label, token in wanted:
        lines = _lines(label, language, scale)
        if not lines:
            continue
        rivals = [each for each in neighbours if each is not token] if token else []
        found = _place(label, token, lines, space, _NEAR, rivals) if has_notes else None
        found = found or _place(label, token, lines[:1], space, _FAR, rivals)
        if found:
            placed.append(found)
            continue
        left_out += 1
        if (has_notes, scale) != _ECONOMIES[-1]:
            break
    return placed, left_out


def _label_of(token: Token, size: float) -> Label:
    return Label(token.at, token.label, size, token.ink, token.radius + 1, token.note)


def _occupied(scene: Scene, language: str) -> Space:
    space = Space(scene.height)
    for token in scene.tokens:
        space.take(Rect.around(token.at, 2 * token.radius, 2 * token.radius))
    for label in scene.labels:
        space.take(Rect.around(label.at, 1.4 * label.clearance, 1.4 * label.clearance))
    for shape in scene.shapes:
        if isinstance(shape, Text) and not _is_small_print(shape):
            space.take(_rect_of(shape, language))
        elif isinstance(shape, Line) and shape.style.stroke != "grid":
            space.trace(shape)
    return space


def _is_small_print(text: Text) -> bool:
    return text.ink in ("muted", "grid") and text.size < _NAME_SIZE and not text.bold


def _rect_of(text: Text, language: str) -> Rect:
    said, size = lettered(text, language)
    width = text_width(said, size, text.bold)
    shift = {"start": width / 2, "middle": 0, "end": -width / 2}[text.align]
    return Rect.around((text.at[0] + shift, text.at[1]), width, size * 0.8)


def _uncovered(scene: Scene, placed: list[PlacedLabel], language: str) -> tuple[Shape, ...]:
    if not any(isinstance(shape, Text) and _is_small_print(shape) for shape in scene.shapes):
        return scene.shapes
    covered = Space(scene.height)
    for label in placed:
        covered.take(label.rect)
    for token in scene.tokens:
        covered.take(Rect.around(token.at, 2 * token.radius, 1.7 * token.radius))
    return tuple(
        shape
        for shape in scene.shapes
        if not (isinstance(shape, Text) and _is_small_print(shape))
        or covered.is_free(_rect_of(shape, language))
    )


def _lines(label: Label, language: str, scale: float) -> list[Text]:
    lines = []
    is_roomy = label.size >= _ROOMY_SIZES[-1]
    note_size = _ROOMY_NOTE_SIZE if is_roomy else min(_NOTE_SIZE, label.size)
    longest = _LONGEST * scale * (1.2 if is_roomy else 1)
    for value, size, is_name in ((label.text, label.size, True), (label.note, note_size, False)):
        said, size = fitted(one_line(say(value, language)), size * scale, longest, is_name)
        if said:
            ink = label.ink if is_name else "text"
            lines.append(Text((0, 0), said, size, ink, bold=is_name))
    return lines


def _place(
    label: Label,
    token: Token | None,
    lines: list[Text],
    space: Space,
    gaps: tuple[int, ...],
    rivals: list[Token],
) -> PlacedLabel | None:
    width = max(text_width(str(line.text), line.size, line.bold) for line in lines) + 2 * _PADDING
    height = sum(line.size for line in lines) * _LINE_HEIGHT + 1
    rect = _best_rect(label, width, height, space, gaps, rivals)
    if rect is None:
        return None
    space.take(rect)
    tie = _tie(label, rect)
    leader = Line(tie, Style(stroke=label.ink, opacity=0.7)) if tie else None
    if leader:
        space.trace(leader)
    set_lines = []
    top = rect.top
    for line in lines:
        middle = ((rect.left + rect.right) / 2, top + line.size * _LINE_HEIGHT / 2)
        set_lines.append(Text(middle, line.text, line.size, line.ink, bold=line.bold))
        top += line.size * _LINE_HEIGHT
    return PlacedLabel(label, token, rect, tuple(set_lines), leader)


def _best_rect(
    label: Label,
    width: float,
    height: float,
    space: Space,
    gaps: tuple[int, ...],
    rivals: list[Token],
) -> Rect | None:
    """The free place that is nearest, hides the least of any line, and lies the best way."""
    best, lowest = None, math.inf
    rings = space.places_round(label.at, (label.clearance + gap for gap in gaps), width, height)
    for gap in gaps:
        if gap >= lowest:
            break
        for rank, middle in next(rings):
            cost = gap + rank * 0.5
            if cost >= lowest:
                break
            rect = Rect.around(middle, width, height)
            tie = _tie(label, rect)
            if (tie and cost + _LEADER_COST >= lowest) or not space.is_free(rect):
                continue
            cost += 0.3 * space.line_length_under(rect)
            if cost < lowest and any(_gap(rect, each) < gap + _LEADER_FROM for each in rivals):
                cost += _MISTAKEN_COST
            if cost < lowest and tie:
                cost += _LEADER_COST if space.is_clear(*tie) else _CROSSING_COST
            if cost < lowest:
                best, lowest = rect, cost
    return best


def _gap(rect: Rect, token: Token) -> float:
    return math.dist(token.at, rect.nearest_to(token.at)) - token.radius


def _tie(label: Label, rect: Rect) -> tuple[Point, Point] | None:
    """The ends of the leader line that a label needs in that place, if it needs one."""
    end = rect.nearest_to(label.at)
    distance = math.dist(label.at, end)
    if distance <= label.clearance + _LEADER_FROM:
        return None
    share = label.clearance / distance
    x, y = label.at
    start = (x + (end[0] - x) * share, y + (end[1] - y) * share)
    return start, end
