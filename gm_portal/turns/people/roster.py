"""The game's people as one reader may know them."""

from dataclasses import dataclass

from django.utils import translation
from django.utils.translation import gettext as _

from gm_portal.turns.access import Access
from gm_portal.turns.models import Game, Member, Seat
from gm_portal.turns.people import authority
from gm_portal.turns.people.seating import PlayedBy, played_by


@dataclass(frozen=True)
class Person:
    """``link`` and ``invitation`` are empty unless the reader may have them."""

    member: Member
    has_joined: bool
    is_reader: bool
    is_rival: bool
    is_manageable: bool
    link: str
    invitation: str


@dataclass(frozen=True)
class Side:
    seat: Seat
    played_by: PlayedBy
    is_manageable: bool
    people: list[Person]


def person_of(access: Access, member: Member) -> Person:
    may_read = authority.may_read_link(access, member)
    return Person(
        member=member,
        has_joined=authority.has_joined(member),
        is_reader=member in access.members,
        is_rival=authority.is_rival(access, member.seat),
        is_manageable=authority.may_manage(access, member),
        link=member.link if may_read else "",
        invitation=_invitation(access.game.root, member) if may_read else "",
    )


def people_of(access: Access) -> list[Person]:
    return [person_of(access, member) for member in authority.present(access.game)]


def sides_of(access: Access, people: list[Person]) -> list[Side]:
    return [
        Side(
            seat,
            played_by(seat),
            authority.may_fill(access, Member.Role.PLAYER, seat),
            [person for person in people if person.member.seat_id == seat.pk],
        )
        for seat in access.game.root.seats.all()
    ]


def _invitation(game: Game, member: Member) -> str:
    """A private message in the game's language."""
    with translation.override(game.language):
        if member.seat:
            opening = _("You are invited to play %(seat)s in “%(game)s”. Give your orders here:")
        elif member.is_gm:
            opening = _("You are invited to help run “%(game)s”:")
        else:
            opening = _("You are invited to watch “%(game)s”:")
        closing = _(
            "You need no account. This link is yours alone, so do not post it in the forum."
        )
    return "\n".join([opening % {"seat": member.seat, "game": game.title}, member.link, closing])
