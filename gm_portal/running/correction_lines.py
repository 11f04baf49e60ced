"""A turn's corrections in words, for its GM."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from gm_portal.running import secrecy
from gm_portal.turns import changes
from gm_portal.turns.access import Access
from gm_portal.turns.locking import current_resolution
from gm_portal.turns.models import Correction, Resolution, Turn
from rules.amendments import announcements, make_edit
from rules.dice import throwaway_dice
from rules.events import GM, Event, Viewer, seen_by
from rules.fields import HOUSE_RULES, Edit
from rules.phrases import Value
from rules.play import FreeRoll
from rules.problems import Refused

_TOLD = (Resolution.Status.READY, Resolution.Status.PUBLISHED)


@dataclass(frozen=True)
class Made:
    """A correction with what a report says of it."""

    id: int
    kind: str
    line: Value

    @property
    def is_final(self) -> bool:
        return self.kind == "free_roll"


def made_in(access: Access, turn: Turn, viewer: Viewer = GM) -> list[Made]:
    """The corrections that stand, with the details that both the GM and the viewer may know."""
    rows = list(turn.corrections.filter(is_withdrawn=False))
    if not rows:
        return []
    viewer = viewer if secrecy.sees_turn(access, turn) else access.viewer
    # The rules make the edits before the orders first, whichever the GM made first.
    edits = sorted(changes.edits_in(turn), key=_is_late)
    told = _told_with(turn, edits)
    lines = announcements(told or turn.start.events, viewer)
    made = {}
    for row in sorted(rows, key=lambda row: _is_late(changes.change_of(row))):
        change = changes.change_of(row)
        if isinstance(change, changes.EditPiece):
            made[row.pk] = next(lines, None) or bare_line(change.edit)
        else:
            made[row.pk] = line_of(turn, change, viewer, told)
    return [Made(row.pk, kind_of(row), made[row.pk]) for row in rows]


def kind_of(correction: Correction) -> str:
    change = changes.change_of(correction)
    if isinstance(change, changes.EditPiece) and change.edit.kind == HOUSE_RULES:
        return HOUSE_RULES
    return str(change.__struct_config__.tag)


def line_of(
    turn: Turn, change: changes.Change, viewer: Viewer, told: Sequence[Event] = ()
) -> Value:
    """For any correction but an edit, whose words depend on a position."""
    if isinstance(change, changes.RollFreely):
        return _roll_line(change.roll, told)
    return seen_by(viewer, changes.notes_on(turn.game.ruleset, change))[-1].message


def foreseen(turn: Turn, state: Any, edit: Edit, viewer: Viewer) -> Value | None:
    """What the edit would do to that position, if it can be made there."""
    try:
        result = make_edit(turn.game.ruleset, state, edit, throwaway_dice(0))
    except Refused:
        return None
    return next(announcements(result.events, viewer))


def bare_line(edit: Edit) -> Value:
    if edit.kind == HOUSE_RULES:
        return _("The GM changes the house rules. Reason: %(reason)s") % {"reason": edit.reason}
    return _("The GM edits a piece. Reason: %(reason)s") % {"reason": edit.reason}


def _is_late(made: Edit | changes.Change) -> bool:
    edit = made.edit if isinstance(made, changes.EditPiece) else made
    return isinstance(edit, Edit) and edit.when == "after"


def _told_with(turn: Turn, edits: list[Edit]) -> Sequence[Event]:
    """Those of the ready or published result, unless a co-GM's edit has just overtaken it."""
    resolution = current_resolution(turn)
    if resolution is None or resolution.status not in _TOLD:
        return ()
    return (
        resolution.events if sorted(resolution.frozen.inputs.edits, key=_is_late) == edits else ()
    )


def _roll_line(roll: FreeRoll, told: Sequence[Event]) -> Value:
    for happening in told:
        if any(thrown.name == f"free/{roll.id}" for thrown in happening.rolls):
            return happening.message
    words = _("A free roll of %(count)sd%(sides)s. Reason: %(reason)s")
    return words % {"count": roll.count, "sides": roll.sides, "reason": roll.reason}
