"""Places for ships that a scenario gives no hex: each team in ranks, facing the others."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count, islice

from rules.hexfleet.hexes import MAX_BOARD, Board, Cell, Pose, bearing

_GAP = 8
_MARGIN = 2


def deploy(
    board: Board, teams: Mapping[str, int], taken: Collection[Cell]
) -> tuple[Board, dict[str, list[Pose]]]:
    """Poses for so many ships of each team, on a board that is grown to hold them."""
    sizes = list(teams.values())
    if len(sizes) <= 2:
        board, places = _in_two_lines(board, sizes, taken)
    else:
        board, places = _in_a_ring(board, sizes, taken)
    return board, dict(zip(teams, places, strict=False))


def facing_towards(start: Cell, goal: Cell) -> int:
    return max(range(6), key=lambda facing: bearing((*start, facing), goal)[1])


def _in_two_lines(
    board: Board, sizes: Sequence[int], taken: Collection[Cell]
) -> tuple[Board, list[list[Pose]]]:
    most = max(sizes) + len(taken)
    columns = max(board.columns, min(most + 2, math.isqrt(6 * most) + 2))
    ranks = math.ceil(most / (columns - 2))
    board = Board(columns, max(board.rows, _GAP + 2 * ranks + 1))
    front = (board.rows - _GAP + 1) // 2
    middle = (columns + 1) // 2
    files = sorted(range(2, columns), key=lambda column: abs(column - middle))

    def line(row: int, backwards: int, facing: int) -> Iterator[Pose]:
        for rank in count():
            poses = ((column, row + rank * backwards, facing) for column in files)
            yield from (pose for pose in poses if pose[:2] not in taken)

    lines = (line(front + _GAP, 1, 0), line(front, -1, 3))
    return board, [list(islice(poses, size)) for poses, size in zip(lines, sizes, strict=False)]


def _in_a_ring(
    board: Board, sizes: Sequence[int], taken: Collection[Cell]
) -> tuple[Board, list[list[Pose]]]:
    depth = math.isqrt(max(sizes) - 1)
    radius = (_GAP + depth) / (2 * math.sin(math.pi / len(sizes)))
    # Columns stand √3/2 of a hex apart.
    stretch = 2 / math.sqrt(3)
    radius = min(radius, (MAX_BOARD / 2 - _MARGIN) / stretch - depth)
    span = 2 * (radius + depth / 2) + _MARGIN
    board = Board(max(board.columns, math.ceil(span * stretch)), max(board.rows, math.ceil(span)))
    centre = ((board.columns + 1) // 2, (board.rows + 1) // 2)
    cells = [(c, r) for c in range(1, board.columns + 1) for r in range(1, board.rows + 1)]
    used = set(taken)
    places = []
    for number, size in enumerate(sizes):
        angle = 2 * math.pi * number / len(sizes)
        column = round((board.columns + 1) / 2 - radius * stretch * math.sin(angle))
        row = round((board.rows + 1) / 2 + radius * math.cos(angle))
        free = [((c - column) ** 2 + (r - row) ** 2, c, r) for c, r in cells if (c, r) not in used]
        chosen = [(c, r) for _, c, r in sorted(free)[:size]]
        used.update(chosen)
        places.append([(*cell, facing_towards((column, row), centre)) for cell in chosen])
    return board, places
