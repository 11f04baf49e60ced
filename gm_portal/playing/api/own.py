"""A member's own place in the API."""

from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.turns.api_base import operation
from gm_portal.turns.people import places
from gm_portal.turns.people.api_base import (
    MemberSerializer,
    NicknameSerializer,
    PeopleRoute,
)


class OwnPlace(PeopleRoute):
    for_gm = False

    @operation("get_own_place", MemberSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """Whose token this is."""
        return self.reply(self.own())

    @operation("rename_self", MemberSerializer, NicknameSerializer)
    def patch(self, request: Request, game_id: str) -> Response:
        """Set your forum nickname."""
        nickname = self.body(NicknameSerializer)["nickname"]
        return self.reply(places.rename(self.access, self.own(), nickname))

    @operation("leave", None, status=204)
    def delete(self, request: Request, game_id: str) -> Response:
        """Leave the game. The GM must hand it over instead."""
        places.revoke(self.access, self.own())
        return Response(status=204)


class OwnLink(PeopleRoute):
    for_gm = False

    @operation("renew_own_link", MemberSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Change your link and token. Every browser and account loses the place."""
        return self.reply(places.renew_own_link(self.access, self.own()))
