"""New dice for the turns that a backup brings back."""

from gm_portal.turns.changes import note
from gm_portal.turns.holding import hold_turn, raise_revision
from gm_portal.turns.locking import queue_resolution
from gm_portal.turns.models import Turn
from gm_portal.turns.opening import new_secret


def renew_secrets() -> None:
    """Give each unpublished turn a new secret: its old one may have been published since.

    Orders stay. A seeded game's secrets follow from its seed, so they stay too.
    """
    live = Turn.objects.filter(status__in=(Turn.Status.OPEN, Turn.Status.LOCKED), game__seed="")
    for found in live.select_related("game").order_by("pk"):
        with hold_turn(found) as turn:
            turn.secret = new_secret(turn.game, turn.number)
            turn.replays = None
            turn.add_note(note("restored"))
            if turn.has_been_locked:
                turn.add_note(note("restored_locked"))
            turn.save(update_fields=["secret", "replays", "notes_json"])
            if turn.status == Turn.Status.LOCKED:
                queue_resolution(turn)
            else:
                raise_revision(turn.game)
