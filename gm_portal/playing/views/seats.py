"""Who may open a seat's pages."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from gm_portal.turns.access import Access, access_of
from gm_portal.turns.models import Seat


def seat_of(request: HttpRequest, game_id: str, number: int) -> tuple[Access, Seat]:
    """The seat, for its players and for a GM who sees everything."""
    access = access_of(request, game_id)
    seat = get_object_or_404(access.game.seats, number=number)
    if not access.may_read_orders(seat.name):
        raise PermissionDenied
    return access, seat
