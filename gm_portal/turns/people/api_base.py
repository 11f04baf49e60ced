"""What the API routes about people share. A battle's address stands for its campaign."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.turns.access import Access
from gm_portal.turns.api_base import GameRoute
from gm_portal.turns.models import Member
from gm_portal.turns.people import places, roster
from gm_portal.turns.people.authority import present


class NicknameSerializer(serializers.Serializer[Any]):
    nickname = serializers.CharField(max_length=places.MAX_NICKNAME, allow_blank=True)


class MemberSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    role = serializers.CharField(help_text="gm, co_gm, player or spectator.")
    seat = serializers.CharField(allow_null=True)
    nickname = serializers.CharField(allow_blank=True)
    joined = serializers.BooleanField()
    link = serializers.CharField(allow_null=True, help_text="Null if you may not have it.")
    token = serializers.CharField(allow_null=True)
    invitation = serializers.CharField(allow_null=True)


def json_member(access: Access, member: Member) -> dict[str, Any]:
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


class PeopleRoute(GameRoute):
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
        return Response(json_member(self.access, member), status)
