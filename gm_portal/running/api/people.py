"""People and settings in the API. A battle's address stands for its campaign."""

from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.running import deleting
from gm_portal.running.api import people_shapes as shapes
from gm_portal.turns.api_base import operation
from gm_portal.turns.models import Game, Seat
from gm_portal.turns.people import forum_names, options, places, seating
from gm_portal.turns.people.api_base import (
    MemberSerializer,
    NicknameSerializer,
    PeopleRoute,
    json_member,
)
from gm_portal.turns.people.authority import present


class Members(PeopleRoute):
    @operation("list_members", shapes.PeopleSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """Who plays each seat, and everyone who has a link."""
        seats = self.game.seats.all()
        return Response(
            {
                "seats": [_json_seat(seat) for seat in seats],
                "members": [json_member(self.access, each) for each in present(self.game)],
            }
        )

    @operation("invite", MemberSerializer, shapes.InvitationSerializer, status=201)
    def post(self, request: Request, game_id: str) -> Response:
        """Make a link for a player, a spectator or a co-GM."""
        body = self.body(shapes.InvitationSerializer)
        seat = self.seat(body["seat"]) if "seat" in body else None
        return self.reply(places.invite(self.access, body["role"], seat, body["nickname"]), 201)


class MemberDetail(PeopleRoute):
    @operation("rename_member", MemberSerializer, NicknameSerializer)
    def patch(self, request: Request, game_id: str, member_id: int) -> Response:
        """Set a forum nickname."""
        nickname = self.body(NicknameSerializer)["nickname"]
        return self.reply(places.rename(self.access, self.member(member_id), nickname))

    @operation("revoke", None, status=204)
    def delete(self, request: Request, game_id: str, member_id: int) -> Response:
        """Revoke a link. The seat's orders stay."""
        places.revoke(self.access, self.member(member_id))
        return Response(status=204)


class FreshLink(PeopleRoute):
    @operation("relink", MemberSerializer)
    def post(self, request: Request, game_id: str, member_id: int) -> Response:
        """Give someone a fresh link in place of their old one."""
        return self.reply(places.relink(self.access, self.member(member_id)))


class Replacement(PeopleRoute):
    @operation("replace_player", MemberSerializer, shapes.ReplacementSerializer, status=201)
    def post(self, request: Request, game_id: str, member_id: int) -> Response:
        """Revoke a player's link, and make one for a newcomer to the seat."""
        body = self.body(shapes.ReplacementSerializer)
        return self.reply(places.replace(self.access, self.member(member_id), **body), 201)


class SeatPlay(PeopleRoute):
    @operation("give_seat", shapes.SeatPlaySerializer, shapes.SeatPlaySerializer)
    def put(self, request: Request, game_id: str, seat: str) -> Response:
        """Give a seat to its players, the default commander or the GM; set its forum names."""
        found, body = self.seat(seat), self.body(shapes.SeatPlaySerializer)
        seating.give_seat(self.access, found, body["played_by"])
        if "aliases" in body:
            forum_names.set_names(self.access, found, body["aliases"])
        found.refresh_from_db()
        return Response(_json_seat(found))


def _json_seat(seat: Seat) -> dict[str, object]:
    return {"seat": seat.name, "played_by": seating.played_by(seat), "aliases": seat.aliases}


class Handover(PeopleRoute):
    @operation("hand_over", None, shapes.HandoverSerializer, status=204)
    def post(self, request: Request, game_id: str) -> Response:
        """Make a co-GM the GM. Only the GM may."""
        self.require(self.access.is_owner)
        body = self.body(shapes.HandoverSerializer)
        places.hand_over(self.access, self.member(body["member"]), stay=body["stay"])
        return Response(status=204)


def _settings(game: Game) -> Response:
    return Response({**options.options_of(game), "sharing_link": options.sharing_link(game)})


class GameSettings(PeopleRoute):
    @operation("get_settings", shapes.GameSettingsSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """The game's settings. Only a campaign has ``battle_approval``."""
        return _settings(self.game)

    @operation("set_settings", shapes.GameSettingsSerializer, shapes.GameSettingsSerializer)
    def patch(self, request: Request, game_id: str) -> Response:
        """Change some of the settings."""
        return _settings(options.configure(self.access, **self.body(shapes.GameSettingsSerializer)))


class SharingLink(PeopleRoute):
    @operation("renew_sharing_link", shapes.GameSettingsSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Change a private game's key. Pictures in earlier forum posts stop loading."""
        return _settings(options.renew_sharing_link(self.access))


class Deletion(PeopleRoute):
    for_gm = False

    @operation("get_deletion", shapes.DeletionSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """When the game will be deleted, if its GM has asked for that."""
        return Response({"deleted": False, "delete_at": self.game.standing.delete_at})

    @operation("delete_game", shapes.DeletionSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Delete the game: at once if nobody else is in it, or else after a warning."""
        self.require(deleting.may_delete(self.access))
        delete_at = deleting.ask_to_delete(self.access)
        return Response({"deleted": delete_at is None, "delete_at": delete_at})

    @operation("cancel_deletion", None, status=204)
    def delete(self, request: Request, game_id: str) -> Response:
        """Keep the game after all."""
        self.require(deleting.may_delete(self.access))
        deleting.keep(self.access)
        return Response(status=204)
