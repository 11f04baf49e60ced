"""People and settings in the API. A battle's address stands for its campaign."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.running.people import api_shapes as shapes
from gm_portal.running.people import deleting, options, places, roster, seating
from gm_portal.running.people.authority import present
from gm_portal.turns.access import Access
from gm_portal.turns.api_base import ERRORS, GameRoute
from gm_portal.turns.models import Game, Member

_Method = TypeVar("_Method", bound=Callable[..., Response])


def _describe(
    name: str, reply: Any, request: Any = None, status: int = 200
) -> Callable[[_Method], _Method]:
    return extend_schema(operation_id=name, request=request, responses={status: reply, **ERRORS})


def _json_member(access: Access, member: Member) -> dict[str, Any]:
    person = roster.person_of(access, member)
    return {
        "id": member.pk,
        "role": member.role,
        "seat": member.seat and member.seat.name,
        "nickname": member.nickname,
        "joined": person.has_joined,
        "link": person.link or None,
        "token": member.token if person.link else None,
        "invitation": person.invitation or None,
    }


class _PeopleRoute(GameRoute):
    for_gm = True

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.require(self.access.member is not None)
        self.game = self.game.root
        self.access = Access(self.game, self.access.members)

    def member(self, member_id: int) -> Member:
        return get_object_or_404(present(self.game), pk=member_id)

    def own(self) -> Member:
        return self.access.members[0]

    def reply(self, member: Member, status: int = 200) -> Response:
        return Response(_json_member(self.access, member), status)


class Members(_PeopleRoute):
    @_describe("list_members", shapes.PeopleSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """Who plays each seat, and everyone who has a link."""
        seats = self.game.seats.all()
        return Response(
            {
                "seats": [{"seat": s.name, "played_by": seating.played_by(s)} for s in seats],
                "members": [_json_member(self.access, each) for each in present(self.game)],
            }
        )

    @_describe("invite", shapes.MemberSerializer, shapes.InvitationSerializer, 201)
    def post(self, request: Request, game_id: str) -> Response:
        """Make a link for a player, a spectator or a co-GM."""
        body = self.body(shapes.InvitationSerializer)
        seat = self.seat(body["seat"]) if "seat" in body else None
        return self.reply(places.invite(self.access, body["role"], seat, body["nickname"]), 201)


class MemberDetail(_PeopleRoute):
    @_describe("rename_member", shapes.MemberSerializer, shapes.NicknameSerializer)
    def patch(self, request: Request, game_id: str, member_id: int) -> Response:
        """Set a forum nickname."""
        nickname = self.body(shapes.NicknameSerializer)["nickname"]
        return self.reply(places.rename(self.access, self.member(member_id), nickname))

    @_describe("revoke", None, status=204)
    def delete(self, request: Request, game_id: str, member_id: int) -> Response:
        """Revoke a link. The seat's orders stay."""
        places.revoke(self.access, self.member(member_id))
        return Response(status=204)


class FreshLink(_PeopleRoute):
    @_describe("relink", shapes.MemberSerializer)
    def post(self, request: Request, game_id: str, member_id: int) -> Response:
        """Give someone a fresh link in place of their old one."""
        return self.reply(places.relink(self.access, self.member(member_id)))


class Replacement(_PeopleRoute):
    @_describe("replace_player", shapes.MemberSerializer, shapes.ReplacementSerializer, 201)
    def post(self, request: Request, game_id: str, member_id: int) -> Response:
        """Revoke a player's link, and make one for a newcomer to the seat."""
        body = self.body(shapes.ReplacementSerializer)
        return self.reply(places.replace(self.access, self.member(member_id), **body), 201)


class SeatPlay(_PeopleRoute):
    @_describe("give_seat", shapes.SeatPlaySerializer, shapes.SeatPlaySerializer)
    def put(self, request: Request, game_id: str, seat: str) -> Response:
        """Give a seat to its players, the default commander or the GM."""
        found, body = self.seat(seat), self.body(shapes.SeatPlaySerializer)
        seating.give_seat(self.access, found, body["played_by"])
        return Response({"seat": found.name, **body})


class Handover(_PeopleRoute):
    @_describe("hand_over", None, shapes.HandoverSerializer, 204)
    def post(self, request: Request, game_id: str) -> Response:
        """Make a co-GM the GM. Only the GM may."""
        self.require(self.access.is_owner)
        body = self.body(shapes.HandoverSerializer)
        places.hand_over(self.access, self.member(body["member"]), stay=body["stay"])
        return Response(status=204)


class OwnPlace(_PeopleRoute):
    for_gm = False

    @_describe("get_own_place", shapes.MemberSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """Whose token this is."""
        return self.reply(self.own())

    @_describe("rename_self", shapes.MemberSerializer, shapes.NicknameSerializer)
    def patch(self, request: Request, game_id: str) -> Response:
        """Set your forum nickname."""
        nickname = self.body(shapes.NicknameSerializer)["nickname"]
        return self.reply(places.rename(self.access, self.own(), nickname))

    @_describe("leave", None, status=204)
    def delete(self, request: Request, game_id: str) -> Response:
        """Leave the game. The GM must hand it over instead."""
        places.revoke(self.access, self.own())
        return Response(status=204)


class OwnLink(_PeopleRoute):
    for_gm = False

    @_describe("renew_own_link", shapes.MemberSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Change your link and token. Every browser and account loses the place."""
        return self.reply(places.renew_own_link(self.access, self.own()))


def _settings(game: Game) -> Response:
    return Response({**options.options_of(game), "sharing_link": options.sharing_link(game)})


class GameSettings(_PeopleRoute):
    @_describe("get_settings", shapes.GameSettingsSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """The game's settings. Only a campaign has ``battle_approval``."""
        return _settings(self.game)

    @_describe("set_settings", shapes.GameSettingsSerializer, shapes.GameSettingsSerializer)
    def patch(self, request: Request, game_id: str) -> Response:
        """Change some of the settings."""
        return _settings(options.configure(self.access, **self.body(shapes.GameSettingsSerializer)))


class SharingLink(_PeopleRoute):
    @_describe("renew_sharing_link", shapes.GameSettingsSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Change a private game's key. Pictures in earlier forum posts stop loading."""
        return _settings(options.renew_sharing_link(self.access))


class Deletion(_PeopleRoute):
    for_gm = False

    @_describe("get_deletion", shapes.DeletionSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """When the game will be deleted, if its GM has asked for that."""
        return Response({"deleted": False, "delete_at": self.game.standing.delete_at})

    @_describe("delete_game", shapes.DeletionSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Delete the game: at once if nobody else is in it, or else after a warning."""
        self.require(deleting.may_delete(self.access))
        delete_at = deleting.ask_to_delete(self.access)
        return Response({"deleted": delete_at is None, "delete_at": delete_at})

    @_describe("cancel_deletion", None, status=204)
    def delete(self, request: Request, game_id: str) -> Response:
        """Keep the game after all."""
        self.require(deleting.may_delete(self.access))
        deleting.keep(self.access)
        return Response(status=204)
