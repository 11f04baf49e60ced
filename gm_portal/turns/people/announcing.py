"""The lines of the public report that tell of changes among the people."""

from gm_portal.turns.changes import note
from gm_portal.turns.locking import queue_resolution, require_unapproved
from gm_portal.turns.models import Game, Seat, Turn
from rules.events import Event

_PREFIX = "play.note.people."


def announce(game: Game, what: str, seat: Seat | None = None) -> None:
    """Have the next report of a held game say this. A result that is waiting is made again."""
    game.refresh_from_db()
    turn = game.live_turn()
    if turn is None:
        return
    require_unapproved(turn)
    values = {"seat": seat.name} if seat else {}
    line = note(f"people.{what}", by=seat.name if seat else None, **values)
    if turn.notes[-1:] != (line,):
        turn.add_note(line)
        turn.save(update_fields=["notes_json"])
    if turn.status == Turn.Status.LOCKED:
        queue_resolution(turn)


def announced(turn: Turn | None, what: str = "") -> list[Event]:
    """A turn's announcements, of one kind or of all."""
    return [line for line in turn.notes if line.code.startswith(_PREFIX + what)] if turn else []
