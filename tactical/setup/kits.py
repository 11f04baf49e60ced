"""The three tactical games on the set-up page."""

import math
from collections.abc import Sequence
from itertools import combinations, islice, product
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from msgspec.structs import replace

from rules.army import state as army
from rules.army.field import HOME_LINES, cell_of, row_of
from rules.army.tactics import FORMATIONS
from rules.events import GM
from rules.fields import Field
from rules.gothic import state as gothic
from rules.gothic.drawing.backdrop import backdrop, object_labels, scale_bar
from rules.gothic.drawing.frame import Frame
from rules.gothic.drawing.tokens import ship_tokens
from rules.gothic.view import view as gothic_view
from rules.hexfleet import state as hexfleet
from rules.hexfleet.drawing.grid import Grid
from rules.hexfleet.hexes import FACINGS, Board, hex_name
from rules.phrases import message
from rules.scene import WIDTH, Key, Point, Scene, Style
from tactical.library.profiles import Profile
from tactical.setup.kit import Kit, Standing, Values
from tactical.typed import choice_field, number_field, text_field

_SHEET_MARGIN = 28
_TALLEST_SHEET = 760
_TOO_CLOSE_MM = 2


def _written(**numbers: float) -> Values:
    return {key: f"{round(number, 1):g}" for key, number in numbers.items()}


def _sized(key: str, label: str, usual: float) -> Field:
    return Field(key=key, label=label, kind="number", value=f"{usual:g}")


class GothicKit(Kit[gothic.State]):
    key = "gothic"
    size_key = "sheet"
    turn_step = 15
    has_points = True
    recommended: ClassVar = {"nova_scatter": True}

    def size_fields(self) -> Sequence[Field]:
        a4 = gothic.Sheet()
        return _sized("width", _("Width, mm"), a4.width), _sized(
            "height", _("Height, mm"), a4.height
        )

    def place_fields(self) -> Sequence[Field]:
        heading = number_field("heading", pgettext("ship", "Heading"))
        return number_field("x", "X"), number_field("y", "Y"), heading

    def crew_fields(self) -> Sequence[Field]:
        return (number_field("leadership", message("gothic.column.leadership")),)

    def object_fields(self) -> Sequence[Field]:
        radius = number_field("radius", _("Radius"))
        return text_field("name", _("Name")), *self.place_fields()[:2], radius

    def new_object(self, size: Values) -> Values:
        a4 = gothic.Sheet()
        width, height = float(size.get("width", a4.width)), float(size.get("height", a4.height))
        return {"name": _("Planet")} | _written(x=width // 2, y=height * 4 // 5, radius=10)

    def deployment_hint(self) -> str:
        return _(
            "Millimetres from the bottom left corner; headings are degrees clockwise from up. "
            "A ship with no X and Y is deployed automatically. A blank leadership is rolled."
        )

    def scene(self, state: gothic.State) -> Scene:
        """The whole sheet, where a game's picture would frame only the ships."""
        view, frame = gothic_view(state, GM, {}), self._frame(state.sheet)
        sides = {seat.name: seat.colour for seat in view.seats}
        return Scene(
            title=message("gothic.draw.title"),
            height=frame.height,
            shapes=(*backdrop(view, frame), *scale_bar(frame)),
            tokens=tuple(
                replace(each, note="") for each in ship_tokens(view, (), {}, frame, sides)
            ),
            labels=tuple(object_labels(view, frame)),
            legend=tuple(Key(name, Style(fill=colour)) for name, colour in sides.items()),
            frame={"left": frame.left, "top": frame.top, "scale": frame.scale},
        )

    def size(self, state: gothic.State) -> Values:
        return _written(width=state.sheet.width, height=state.sheet.height)

    def standings(self, state: gothic.State) -> list[Standing]:
        ships = (
            Standing(f"ship:{each.id}", _written(x=each.x, y=each.y, heading=each.heading))
            for each in state.ships
        )
        bodies = (
            Standing(f"object:{each.id}", _written(x=each.x, y=each.y)) for each in state.objects
        )
        return [*ships, *bodies]

    def dropped(self, state: gothic.State, index: int, point: Point) -> Values:
        frame = self._frame(state.sheet)
        x, y = frame.left + point[0] / frame.scale, frame.top - point[1] / frame.scale
        return _written(
            x=min(max(round(x), 0), int(state.sheet.width)),
            y=min(max(round(y), 0), int(state.sheet.height)),
        )

    def turned(self, degrees: float) -> Values:
        return _written(heading=round(degrees) % 360)

    def advice(self, state: gothic.State) -> list[str]:
        text = _("“%(one)s” and “%(other)s” stand on the same spot.")
        close = (
            text % {"one": one.name, "other": other.name}
            for one, other in combinations(state.ships, 2)
            if math.dist(one.at, other.at) < _TOO_CLOSE_MM
        )
        return list(islice(close, 5))

    def _frame(self, sheet: gothic.Sheet) -> Frame:
        scale = min((WIDTH - 2 * _SHEET_MARGIN) / sheet.width, _TALLEST_SHEET / sheet.height)
        return Frame(
            left=(sheet.width - WIDTH / scale) / 2,
            top=sheet.height + _SHEET_MARGIN / scale,
            scale=scale,
            height=round(sheet.height * scale + 2 * _SHEET_MARGIN),
        )


class HexFleetKit(Kit[hexfleet.State]):
    key = "hexfleet"
    size_key = "board"
    turn_step = 60

    def size_fields(self) -> Sequence[Field]:
        columns = _sized("columns", pgettext("board", "Columns"), Board().columns)
        return columns, _sized("rows", pgettext("board", "Rows"), Board().rows)

    def place_fields(self) -> Sequence[Field]:
        facing = message("hexfleet.field.facing")
        return (
            text_field("hex", message("hexfleet.field.hex")),
            choice_field("facing", facing, "hexfleet.facing", FACINGS, blank=_("Automatic")),
        )

    def deployment_hint(self) -> str:
        return _(
            "Write a hex as column:row, such as 03:07. A ship with none is deployed automatically."
        )

    def size(self, state: hexfleet.State) -> Values:
        return _written(columns=state.board.columns, rows=state.board.rows)

    def standings(self, state: hexfleet.State) -> list[Standing]:
        return [
            Standing(f"ship:{each.id}", {"hex": each.hex, "facing": each.facing})
            for each in state.ships
        ]

    def dropped(self, state: hexfleet.State, index: int, point: Point) -> Values:
        grid = Grid(state.board)
        taken = {ship.cell for number, ship in enumerate(state.ships) if number != index}
        cells = product(range(1, state.board.columns + 1), range(1, state.board.rows + 1))
        free = (cell for cell in cells if cell not in taken)
        return {"hex": hex_name(min(free, key=lambda cell: math.dist(grid.centre(cell), point)))}

    def turned(self, degrees: float) -> Values:
        return {"facing": FACINGS[round(degrees / self.turn_step) % len(FACINGS)]}


class ArmyKit(Kit[army.State]):
    key = "army"
    pieces_key = "units"
    stand_ins: ClassVar = {"formation": "line"}

    def seat_fields(self) -> Sequence[Field]:
        label, blank = message("army.column.formation"), _("The player chooses")
        return (choice_field("formation", label, "army.formation", FORMATIONS, blank=blank),)

    def place_fields(self) -> Sequence[Field]:
        line = message("army.edit.line")
        return (
            number_field("column", message("army.edit.column")),
            choice_field("line", line, "army.line", HOME_LINES, blank=_("Automatic")),
        )

    def deployment_hint(self) -> str:
        return _(
            "Players deploy in secret, and until then the map shows their armies in line. "
            "Choose a seat's formation to deploy its army yourself."
        )

    def field(self, profile: Profile, classes: dict[str, Any]) -> dict[str, Any]:
        if profile.origin == "shipped":
            return {"type": profile.name, "sample": profile.shipped_as}
        aliases = {"type_aliases": list(profile.spellings[1:])} if profile.spellings[1:] else {}
        return {"type": profile.name} | aliases | profile.figures

    def standings(self, state: army.State) -> list[Standing]:
        cells = ((unit.id, cell_of(unit)) for unit in state.units)
        return [
            Standing(f"unit:{id_}", {"column": str(cell.column), "line": cell.line})
            for id_, cell in cells
        ]

    def dropped(self, state: army.State, index: int, point: Point) -> Values:
        frame = self.scene(state).frame
        column = 1 + int((point[0] - frame["left"]) // frame["cell_width"])
        rows = {line: row_of(state.units[index].side, line) for line in HOME_LINES}
        middles = {
            line: frame[f"top_{row}"] + frame[f"height_{row}"] / 2 for line, row in rows.items()
        }
        line = min(middles, key=lambda line: abs(middles[line] - point[1]))
        return {"column": str(min(max(column, 1), state.rules.columns)), "line": line}


KITS: dict[str, Kit[Any]] = {kit.key: kit for kit in (GothicKit(), HexFleetKit(), ArmyKit())}
