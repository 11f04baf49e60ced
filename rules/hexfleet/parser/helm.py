"""Movement in a post: hexes, steps, turns, facings, waiting, holding and withdrawing."""

from typing import Literal

from rules.hexfleet.hexes import FACINGS, Facing, hex_name
from rules.hexfleet.orders import Face, Forward, Go, Turn, Wait
from rules.hexfleet.parser.draft import Passage, hex_in
from rules.problems import advice

_COMPASS: dict[str, Facing] = {f"compass.{facing}": facing for facing in FACINGS}
_INITIALS = {facing.lower(): facing for facing in FACINGS}
_INITIALS |= dict(zip(("с", "св", "юв", "ю", "юз", "сз"), FACINGS, strict=True))
_SMALLEST_ANGLE = 15


def read_move(passage: Passage) -> bool:
    start = passage.position
    if passage.has(0, "fall_back") and _falling_back(passage):
        return True
    if passage.has(0, "hold", "withdraw"):
        return _single_word(passage)
    for reader in (_waypoint, _facing, _turn, _steps, _wait, _single_word):
        if reader(passage):
            return True
        passage.back_to(start)
    return False


def _falling_back(passage: Passage) -> bool:
    """A retreat to a hex is a move. Where it could be a withdrawal too, that is asked."""
    start = passage.position
    passage.take()
    cell = passage.take_hex() if passage.has(0, "to") else None
    if cell and not passage.view.board.is_edge(cell):
        passage.add(Go(hex_name(cell)), start)
    elif cell or passage.take_count() is not None:
        passage.refuse("hexfleet.read.leave_or_fly", passage.span_from(start))
    else:
        passage.back_to(start)
    return passage.position > start


def _waypoint(passage: Passage) -> bool:
    start = passage.position
    is_via = bool(passage.take("via"))
    if not is_via:
        passage.take("go", "move", "ahead")
    is_bare = passage.position == start and not passage.has(0, "to")
    before = passage.at(-1)
    cell = passage.take_hex()
    if cell is None:
        return False
    if is_bare and before.is_unknown:
        # The unknown word may say that this hex is not to be flown to.
        passage.problems.append(passage.unknown(before))
    draft = passage.draft
    is_skipped = "hold" in draft.spans or (is_bare and _hex_follows(passage))
    if cell == draft.ship.cell and not draft.has_moves and is_skipped:
        # H12: a leading start hex is dropped.
        return True
    cells = [cell]
    while is_via and passage.has(0, ",", "and") and hex_in(passage.at(1)):
        passage.take()
        cells.append(passage.take_hex() or cell)
    # "To A via B" passes B first; "to A, then via B to C" does not.
    is_afterthought = is_via and not _hex_follows(passage)
    for each in cells:
        passage.add(Go(hex_name(each)), start, draft.last_waypoint() if is_afterthought else None)
    return True


def _hex_follows(passage: Passage) -> bool:
    ahead = 0
    while not passage.has(ahead, "break", "(", "attack") and ahead < 8:
        if hex_in(passage.at(ahead)):
            return True
        ahead += 1
    return False


def _facing(passage: Passage) -> bool:
    start = passage.position
    has_verb = bool(passage.take("turn", "about")) | bool(passage.take("face"))
    passage.take(":")
    facing = _take_compass(passage, by_initials=has_verb)
    if facing is None:
        if passage.take("compass.none"):
            passage.refuse("hexfleet.read.no_such_facing", passage.span_from(start))
            return True
        return False
    passage.add(Face(facing), start)
    before = passage.position
    if not has_verb and (hexes := passage.take_count()) is not None:
        passage.take("hex")
        passage.add(Forward(hexes), before)
    return True


def _take_compass(passage: Passage, *, by_initials: bool) -> Facing | None:
    if meaning := passage.take_meaning(_COMPASS):
        return _COMPASS[meaning]
    for ahead in range(passage.coming() + 1):
        token = passage.at(ahead)
        facing = _INITIALS.get(token.text.lower())
        if facing is None:
            continue
        # "Ne" and "с" are words too, so initials need a verb before them, or capitals.
        ends_clause = passage.has(ahead + 1, "break", ",", "and", "then")
        is_sure = token.text.isupper() and ends_clause and hex_in(passage.at(-1))
        if (by_initials or is_sure) and (ends_clause or not token.meanings):
            for _ in range(ahead + 1):
                passage.take()
            return facing
    return None


def _turn(passage: Passage) -> bool:
    """A verb, a side and an angle, in any order."""
    start = passage.position
    verb = side = degrees = None
    while True:
        before = passage.position
        if verb is None:
            verb = passage.take_meaning(("turn", "about"))
        if verb and passage.has(0, "via") and passage.side_at(1):
            passage.take()
        if side is None:
            side = _take_turn_side(passage)
        if degrees is None:
            degrees = _take_angle(passage)
        if passage.position == before:
            break
    is_angle = passage.has(-1, "°", "degrees")
    if side is None and verb is None and not (degrees and is_angle):
        return False
    if verb is None and degrees is None and not _ends_here(passage):
        return False
    # "Right, ..." opens many a sentence that orders no turn.
    may_be_chatter = passage.position == 1 and passage.last.key == "right" and passage.has(0, ",")
    if may_be_chatter or (verb == "turn" and side is None and degrees is None):
        passage.refuse("hexfleet.read.which_way", passage.span_from(start))
        return True
    if degrees is None:
        degrees = 180 if verb == "about" else 60
    passage.add(Turn(degrees, side or "starboard"), start)
    if side is None:
        span = passage.span_from(start)
        passage.problems.append(advice("hexfleet.read.no_side", span=span, rule="H10"))
    return True


def _ends_here(passage: Passage) -> bool:
    """Whether a bare "left" is a whole order, and not a part of some other phrase."""
    if passage.has(-1, "sideways"):
        return not passage.word().number or passage.has(passage.coming() + 1, "ahead", "hex")
    ends = passage.has(0, "break", ",", "and", "then", "ahead")
    return ends and not passage.at(-2).is_unknown and not passage.has(-2, "energy", "shields")


def _take_turn_side(passage: Passage) -> Literal["port", "starboard"] | None:
    ahead = passage.coming()
    side = passage.side_at(ahead)
    if side not in ("port", "starboard"):
        return None
    ahead += passage.has(ahead + 1, "board")
    if passage.has(ahead + 1, "phasers", "broadside", "shields") and not passage.sees("sideways"):
        return None
    passage.take_side()
    return "port" if side == "port" else "starboard"


def _take_angle(passage: Passage) -> int | None:
    start = passage.position
    if passage.take("twice"):
        return 120
    number = passage.take_count()
    if number is None:
        return None
    if passage.take("degrees", "°") or number >= _SMALLEST_ANGLE:
        return number
    if passage.take("times") or (passage.has(0, "turn") and not passage.has(-2, "turn")):
        return 60 * number
    passage.back_to(start)
    return None


def _steps(passage: Passage) -> bool:
    """A distance: "2 hexy do przodu", "fwd two", "hex do przodu", "fly 3 hexes"."""
    start = passage.position
    is_vague = passage.at(-1).is_unknown  # "a few hexes"
    has_verb = bool(passage.take("go", "move"))
    if passage.has(0, "another"):
        passage.take()
    way = passage.take_meaning(("ahead", "back"))
    hexes = passage.take_count()
    has_unit = bool(passage.take("hex") or (hexes is not None and passage.take("move")))
    has_unit = has_unit or (has_verb and passage.has(-1, "hex"))
    facing = None
    if way is None:
        way = passage.take_meaning(("ahead", "back"))
        if way and hexes is None:
            hexes = passage.take_count()
    if way is None and hexes is not None:
        facing = _take_compass(passage, by_initials=has_unit)
    follows_turn = any(isinstance(each.step, (Turn, Face)) for each in passage.draft.steps[-1:])
    is_one_more = has_unit and (follows_turn or passage.has(-2, "more")) and passage.ends_clause(0)
    if way == "back":
        passage.refuse("hexfleet.read.no_reverse", passage.span_from(start))
    elif hexes is None and way is None and not is_one_more:
        return False
    elif hexes is None and (is_vague or not has_unit):
        passage.aimless = passage.span_from(start)
    elif way is None and facing is None and _is_sidestep(passage):
        passage.take_side()
        passage.refuse("hexfleet.read.sidestep", passage.span_from(start))
    elif way or facing or has_unit or has_verb or _is_bare_distance(passage):
        passage.roster.has_flown = True
        if facing:
            passage.add(Face(facing), start)
        passage.add(Forward(1 if hexes is None else hexes), start)
    else:
        return False
    return True


def _is_bare_distance(passage: Passage) -> bool:
    """Whether the number just taken is a distance: "2 / left 60 / 1", "Osprey only 1"."""
    if passage.at(-2).key == "up" and passage.ends_clause(0):
        return True
    is_first = (
        all(passage.has(-n, "filler", "break", "-", ":", ",") for n in (2, 3))
        and passage.draft.is_empty
    )
    if is_first and passage.roster.has_flown and passage.ends_clause(0):
        return not passage.draft.is_correction
    turns = ("left", "right", "turn")
    is_before = passage.has(0, "/") and passage.has(1, *turns)
    return is_before or (passage.has(-2, "/") and passage.has(-4, *turns))


def _is_sidestep(passage: Passage) -> bool:
    ahead = passage.coming()
    has_angle = (passage.at(ahead + 1).number or 0) >= _SMALLEST_ANGLE
    return passage.side_at(ahead) is not None and not has_angle


def _wait(passage: Passage) -> bool:
    start = passage.position
    if not passage.take("wait"):
        return False
    points = passage.take_count()
    if points is not None:
        passage.take("move")
        passage.add(Wait(points), start)
    elif passage.draft.steps and passage.sees(",", "and", "then"):
        passage.add(Wait(), start)
    else:
        passage.draft.spans["idle"] = passage.span_from(start)
    return True


def _single_word(passage: Passage) -> bool:
    start = passage.position
    word = passage.take_meaning(("hold", "withdraw", "go", "move"))
    if word in ("hold", "withdraw"):
        passage.draft.spans[word] = passage.span_from(start)
        passage.aimless = None
    elif word and not (
        passage.has(0, ":") or passage.sees("turn", "about") or passage.draft.is_under_way
    ):
        passage.aimless = passage.aimless or passage.span_from(start)
    return word is not None
