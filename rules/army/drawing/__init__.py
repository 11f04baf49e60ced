"""The picture: the round's manoeuvres and strikes above, and the field as it now stands below.

Cells have the refs ``cell:COLUMN:ROW``, with rows from 0 at the top (see ``field.row_of``), and
units ``unit:ID``. The frame gives the field's ``left``, ``cell_width`` and ``columns``, and
``top_ROW`` and ``height_ROW`` for each row.
"""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.army.deployment import lay_out
from rules.army.drawing.board import MARGIN, Board, Spot, Square, Standing
from rules.army.drawing.counters import CARD, COUNTER, DOT, counter, ghost, initials
from rules.army.drawing.course import Course
from rules.army.field import HOME_LINES, ROWS, cell_of, destination, row_of
from rules.army.orders import FIRST_ORDER, Order, Orders, given_orders
from rules.army.state import Cell, Unit
from rules.army.status import army_title
from rules.army.turn import DEFAULT_FORMATION, phase_name
from rules.army.view import View
from rules.events import Event
from rules.phrases import Message, Value, message
from rules.replay import changing, replayed, signed
from rules.scene import WIDTH, Key, Line, Point, Scene, Shape, Stop, Style, Text, Token
from rules.summaries import paired

_TITLE = 30
_MANY_ARROWS = 30


def draw(
    view: View, events: Sequence[Event], draft: Orders | None, before: View | None = None
) -> Scene:
    return _Picture(view, events, draft, before).scene()


class _Picture:
    def __init__(
        self, view: View, events: Sequence[Event], draft: Orders | None, before: View | None
    ) -> None:
        self._view = view
        self._course = Course(events)
        self._end = len(events)
        self._colours = {army.seat: army.colour for army in view.armies}
        bottom, top = (next(a.colour for a in view.armies if a.side == side) for side in (0, 1))
        self._tints = (bottom, top)
        fighting = [(unit.id, unit.type) for unit in view.own_units]
        self._drafted = given_orders(draft, fighting) if draft else {}
        units = _with_drafted_cells(view, draft)
        earlier = before.units if before and before.units else self._course.rewound(units)
        self._began = before.round if before else self._course.round or None
        self._start = {unit.id: unit for unit in earlier if unit.cell and unit.is_fighting}
        self._units = {u.id: u for u in units if u.cell and (u.is_fighting or u.id in self._start)}
        self._marks = initials([unit for unit, _, _ in paired(earlier, units)])

    def scene(self) -> Scene:
        view, course = self._view, self._course
        shapes: list[Shape] = []
        top = 0.0
        title = message("army.picture.over") if view.ending else phase_name(view.round)
        if course.round:
            fighters = {k: unit for k, unit in self._start.items() if k not in course.retreated}
            fighting = self._fighting_board(fighters.values())
            shapes += (_heading(0, message("army.picture.fighting", round=course.round)),)
            shapes += self._fighting(fighting, fighters)
            top = fighting.bottom + 14
            title = message("army.picture.after", round=course.round)
        board = Board(
            top + _TITLE,
            view.rules.columns,
            [self._standing(unit.id, unit, cell_of(unit)) for unit in self._units.values()],
            (CARD, COUNTER, DOT),
            least_height=26 if course.round else 56,
            earlier=[self._standing(("start", u.id), u, cell_of(u)) for u in self._start.values()],
        )
        first_title = title if self._began is None else phase_name(self._began)
        shapes += changing([_heading(top, first_title)], [_heading(top, title)], self._end)
        shapes += board.grid(self._tints, tappable=True)
        shapes += self._hidden_sides(board)
        shapes += self._drafted_moves(board)
        frame = {"left": MARGIN, "cell_width": board.cell_width, "columns": view.rules.columns}
        frame |= {f"top_{row}": board.tops[row] for row in range(ROWS)}
        frame |= {f"height_{row}": board.heights[row] for row in range(ROWS)}
        scene = Scene(
            title=message("army.picture.title", phase=title),
            height=math.ceil(board.bottom + MARGIN),
            shapes=tuple(shapes),
            tokens=tuple(self._last_token(unit, board) for unit in self._units.values()),
            legend=tuple(self._legend()),
            frame=frame,
        )
        start = (self._token(u, board.spots["start", u.id], board) for u in self._start.values())
        moments = {f"unit:{u.id}": self._moment(u, board) for u in self._units.values()}
        return replayed(scene, start if self._end else None, self._end, moments)

    def _standing(self, key: Hashable, unit: Unit, cell: Cell) -> Standing:
        """The GM may have narrowed the field since the unit stood there."""
        column, row = _square(unit, cell)
        return Standing(key, (min(column, self._view.rules.columns), row), unit.side)

    def _fought_in(self, id_: str) -> Cell:
        if move := self._course.moves.get(id_):
            return move.end or cell_of(self._units.get(id_, self._start[id_]))
        return cell_of(self._start[id_])

    def _fighting_board(self, fighters: Iterable[Unit]) -> Board:
        standing = []
        for unit in fighters:
            standing.append(self._standing(unit.id, unit, self._fought_in(unit.id)))
            if unit.id in self._course.moves:
                standing.append(self._standing(("start", unit.id), unit, cell_of(unit)))
        columns = self._view.rules.columns
        return Board(_TITLE, columns, standing, (COUNTER, DOT), least_height=44, parting=36)

    def _fighting(self, board: Board, fighters: Mapping[str, Unit]) -> Iterator[Shape]:
        """Each unit as it was before the round, with its way and its strike."""
        course, spots = self._course, board.spots
        yield from board.grid(self._tints, tappable=False)
        is_crowded = len(course.strikes) + len(course.moves) > _MANY_ARROWS
        width, opacity = (1.2, 0.6) if is_crowded else (2.2, 0.95)
        counters: list[Shape] = []
        for id_, unit in fighters.items():
            colour, mark = self._colours[unit.seat], self._marks[id_]
            if move := course.moves.get(id_):
                start = spots["start", id_]
                style = Style(
                    stroke=colour, dash="dashed", width=width * 0.7, opacity=opacity * 0.8
                )
                yield from (replace(each, step=move.step) for each in ghost(start, colour, mark))
                yield _arrow(start, spots[id_], style, move.step)
                looks = self._counter(unit, start), self._counter(unit, spots[id_])
                counters += changing(*looks, move.step)
            else:
                counters += self._counter(unit, spots[id_])
        for (striker, target), step in course.strikes.items():
            if striker in spots and target in spots:
                colour = self._colours[fighters[striker].seat]
                style = Style(stroke=colour, width=width, opacity=opacity)
                yield _arrow(spots[striker], spots[target], style, step)
        yield from counters

    def _counter(self, unit: Unit, spot: Spot, note: Value = "") -> tuple[Shape, ...]:
        colour = self._colours[unit.seat]
        return tuple(counter(unit, spot, colour, self._marks[unit.id], unit.durability, note))

    def _token(self, unit: Unit, spot: Spot, board: Board, note: Value = "") -> Token:
        return Token(
            ref=f"unit:{unit.id}",
            at=spot.at,
            radius=spot.height / 2,
            shapes=self._counter(unit, spot._replace(at=(0, 0)), note),
            ink=self._colours[unit.seat],
            trail=self._trail(unit.id, board),
        )

    def _last_token(self, unit: Unit, board: Board) -> Token:
        spot = board.spots[unit.id]
        token = self._token(unit, spot, board, self._note(unit))
        if self._moment(unit, board) < self._hurt_at(unit) and unit.id in self._start:
            unhurt = self._token(self._start[unit.id], spot, board).shapes
            token = replace(token, shapes=changing(unhurt, token.shapes, self._hurt_at(unit)))
        return token if unit.is_fighting else replace(token, lost_at=self._hurt_at(unit))

    def _trail(self, id_: str, board: Board) -> tuple[Stop, ...]:
        """A unit that stays in its cell closes ranks there once all have moved."""
        moves = self._course.moves
        if id_ not in self._start or not moves:
            return ()
        step = (moves.get(id_) or next(reversed(moves.values()))).step
        cell = self._fought_in(id_)
        if id_ in self._units and self._units[id_].cell == cell:
            at = board.spots[id_].at
            return () if at == board.spots["start", id_].at else (Stop(step, at),)
        square = self._standing(id_, self._start[id_], cell).square
        return (Stop(step, board.centre(square)),) if id_ in moves else ()

    def _hurt_at(self, unit: Unit) -> int:
        """The event that left the unit as it is, unless the GM has had the last word."""
        loss = self._course.losses.get(unit.id)
        return loss.step if loss and loss.after == unit.durability else self._end

    def _moment(self, unit: Unit, board: Board) -> int:
        """When a unit comes or first looks different. A fuller cell has smaller counters."""
        if unit.id not in self._start:
            return self._course.deployed.get(unit.name, self._end)
        trail = self._trail(unit.id, board)
        is_resized = board.spots["start", unit.id][1:] != board.spots[unit.id][1:]
        return trail[0].step if trail and is_resized else self._hurt_at(unit)

    def _note(self, unit: Unit) -> Value:
        if unit.id in self._drafted:
            return _short(self._drafted[unit.id])
        if unit.withdrawn:
            return message("army.status.withdrawn")
        if change := unit.durability - self._start.get(unit.id, unit).durability:
            # Plain text takes the colour of a hit.
            return signed(change) if change < 0 else message("play.text", text=signed(change))
        is_known = self._view.round > 1 or unit.order != FIRST_ORDER
        return _short(unit.order) if is_known and not self._course.round else ""

    def _drafted_moves(self, board: Board) -> Iterator[Shape]:
        taken = {_square(unit, cell_of(unit)) for unit in self._units.values()}
        for id_, order in self._drafted.items():
            if (unit := self._units.get(id_)) is None:
                continue
            end = destination(unit, order, self._view.rules.columns)
            if end != unit.cell:
                square = _square(unit, end)
                goal = Spot(board.centre(square), 16, 16)
                if square in taken:
                    # The counters there would cover the arrow's head.
                    goal = Spot(goal.at, board.cell_width - 8, board.heights[square[1]] - 4)
                style = Style(stroke="accent", dash="dashed", width=2.2)
                yield _arrow(board.spots[id_], goal, style, None)

    def _hidden_sides(self, board: Board) -> Iterator[Shape]:
        for side in (0, 1):
            if self._view.round < 2 and all(unit.side != side for unit in self._units.values()):
                y = board.centre((1, row_of(side, "vanguard")))[1]
                yield Text((WIDTH / 2, y), message("army.picture.sealed"), size=16, ink="muted")

    def _legend(self) -> Iterator[Key]:
        for army in self._view.armies:
            yield Key(army_title(army), Style(fill=army.colour))
        if self._course.strikes:
            yield Key(message("army.picture.strike"), Style(stroke="text", width=2), "line")
        if self._course.moves:
            style = Style(stroke="text", dash="dashed", width=1.5)
            yield Key(message("army.kind.manoeuvre"), style, "line")


def _with_drafted_cells(view: View, draft: Orders | None) -> list[Unit]:
    """The units, with an undeployed seat's own laid out as its draft would have them."""
    army, columns = view.army, view.rules.columns
    if army is None or army.formation:
        return list(view.units)
    draft = draft or Orders()
    legal = [
        cell
        for cell in draft.cells
        if cell.line in (None, *HOME_LINES) and 1 <= (cell.column or 1) <= columns
    ]
    cells = lay_out(draft.formation or DEFAULT_FORMATION, view.units_of(army.seat), columns, legal)
    return [replace(unit, cell=cells.get(unit.id, unit.cell)) for unit in view.units]


def _square(unit: Unit, cell: Cell) -> Square:
    return cell.column, row_of(unit.side, cell.line)


def _short(order: Order) -> Message:
    name = message(f"army.short.{order.key}")
    return message("army.picture.with_melee", order=name) if order.melee else name


def _heading(top: float, title: Message) -> Text:
    return Text((MARGIN + 2, top + _TITLE / 2 + 3), title, size=17, align="start", bold=True)


def _arrow(start: Spot, end: Spot, style: Style, step: int | None) -> Line:
    """From edge to edge, bowed so that two units' strikes at each other do not overlap."""
    (x1, y1), (x2, y2) = start.at, end.at
    distance = math.hypot(x2 - x1, y2 - y1)
    bend = min(16, distance / 7)
    bow = 2 * bend / (distance or 1)
    control = ((x1 + x2) / 2 - (y2 - y1) * bow, (y1 + y2) / 2 + (x2 - x1) * bow)
    points = (_edge(start, control), _edge(end, control))
    return Line(points, style, arrow=True, bend=bend / 2, step=step)


def _edge(spot: Spot, towards: Point) -> Point:
    dx, dy = towards[0] - spot.at[0], towards[1] - spot.at[1]
    reach = max(abs(dx) / (spot.width / 2 + 2), abs(dy) / (spot.height / 2 + 2), 1)
    return spot.at[0] + dx / reach, spot.at[1] + dy / reach
