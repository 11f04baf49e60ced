"""Whom a GM may act on, and whose link they may read."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from gm_portal.turns.access import Access
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.holding import hold
from gm_portal.turns.models import Game, Member, Seat

_REASONS = {
    "gone": _("This person is no longer in the game."),
    "full": _("This game has as many links as it can hold. Revoke one that is not needed."),
    "no_seat": _("Only a player can be replaced."),
    "last_gm": _("A game needs its GM. Hand it over before you leave."),
    "no_heir": _("The game can go only to a co-GM who has opened their link."),
    "gm_plays": _("Give up the seat that you play before you hand the game over."),
    "orders_seen": _(
        "Other sides have already written orders that you could read. "
        "Take the seat when the next turn opens, before anyone writes."
    ),
    "seat_given_up": _(
        "You gave up a seat and could then see the other sides' secrets. You cannot take one now."
    ),
    "turn_locked": _("This turn has been locked. Publish its result first."),
}


class Barred(Conflict):
    """A change of people that the game does not allow as it stands."""

    def __init__(self, code: str) -> None:
        Exception.__init__(self, code)
        self.code = code
        self._reason = _REASONS[code]


def require(is_allowed: bool) -> None:
    if not is_allowed:
        raise PermissionDenied


def present(game: Game) -> QuerySet[Member]:
    return game.root.members.filter(revoked_at=None).select_related("seat", "user")


@contextmanager
def acting(access: Access) -> Iterator[Access]:
    """Hold the whole game, and yield the reader's access as it now is: roles change too."""
    with hold(access.game.root) as game:
        tokens = [member.token for member in access.members]
        yield Access(game, list(present(game).filter(token__in=tokens)))


def reloaded(access: Access, member: Member) -> Member:
    found = present(access.game).filter(pk=member.pk).first()
    if found is None:
        raise Barred("gone")
    return found


def may_fill(access: Access, role: str, seat: Seat | None) -> bool:
    """Whether the reader may give out, and take away, a place of this kind."""
    if role == Member.Role.GM:
        return False
    if role == Member.Role.CO_GM or (seat and seat.is_played_by_gm):
        return access.is_owner
    return access.is_gm


def may_manage(access: Access, member: Member) -> bool:
    return may_fill(access, member.role, member.seat)


def is_rival(access: Access, seat: Seat | None) -> bool:
    """Whether the GM plays against this seat. What holds for the GM holds for co-GMs."""
    return seat is not None and bool(access.gm_seats) and seat.name not in access.gm_seats


def has_joined(member: Member) -> bool:
    return member.joined_at is not None or member.user_id is not None


def may_read_link(access: Access, member: Member) -> bool:
    if member in access.members:
        return True
    if not may_manage(access, member):
        return False
    return not (is_rival(access, member.seat) and has_joined(member))
