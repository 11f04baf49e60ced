"""History, forum posts and rulings over the API."""

from typing import Any

from django.core.paginator import Paginator
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.reports.document import Document
from gm_portal.reports.forums import MIN_LIMIT, TARGETS, posts_for
from gm_portal.results.copying import DEFAULT_FORUM, MAX_LIMIT
from gm_portal.results.history import entries_of, results_of, withdrawals_of
from gm_portal.results.lookup import published
from gm_portal.results.reporting import post_of
from gm_portal.results.rulebook import rulings_of
from gm_portal.results.strength import course_of
from gm_portal.turns.api_base import ERRORS, LANGUAGE, GameRoute
from rules.events import PUBLIC, Viewer
from rules.phrases import say

_TURNS_A_PAGE = 100


class ForumQuery(serializers.Serializer[Any]):
    forum = serializers.ChoiceField(list(TARGETS), default=DEFAULT_FORUM)
    limit = serializers.IntegerField(min_value=MIN_LIMIT, max_value=MAX_LIMIT, required=False)


class ForumPostsSerializer(serializers.Serializer[Any]):
    posts = serializers.ListField(child=serializers.CharField())


class PastTurnSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField()
    title = serializers.CharField()
    published_at = serializers.DateTimeField()
    withdrawn = serializers.BooleanField()
    summary = serializers.ListField(child=serializers.CharField())
    battles = serializers.ListField(child=serializers.CharField(), help_text="Their game ids.")


class StrengthSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField()
    seats = serializers.DictField(child=serializers.FloatField())


class UnpublishedTurnSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField()
    text = serializers.CharField()
    hash = serializers.CharField(allow_null=True, help_text="Null if it never had a result.")


class HistorySerializer(serializers.Serializer[Any]):
    pages = serializers.IntegerField()
    turns = PastTurnSerializer(many=True, help_text="Newest first.")
    strength = StrengthSerializer(many=True, help_text="Sampled in a long game.")
    unpublished = UnpublishedTurnSerializer(many=True, help_text="Locked, then withdrawn.")


class History(GameRoute):
    @extend_schema(
        summary="List the published turns, and each side's strength",
        parameters=[LANGUAGE, OpenApiParameter("page", int)],
        responses={200: HistorySerializer, **ERRORS},
    )
    def get(self, request: Request, game_id: str) -> Response:
        game, viewer = self.game, self.access.viewer
        page = Paginator(results_of(game), _TURNS_A_PAGE).get_page(request.GET.get("page"))
        turns = [
            {
                "turn": entry.resolution.turn.number,
                "title": say(entry.resolution.turn.title, self.language),
                "published_at": entry.resolution.published_at,
                "withdrawn": entry.resolution.is_withdrawn,
                "summary": [say(line, self.language) for line in entry.summary],
                "battles": [battle.pk for battle in entry.battles],
            }
            for entry in entries_of(game, page, viewer)
        ]
        strength = [{"turn": number, "seats": each} for number, each in course_of(game, viewer)]
        unpublished = [
            {
                "turn": turn.number,
                "text": say(line.message, self.language),
                "hash": line.values.get("hash"),
            }
            for turn in withdrawals_of(game)
            if (line := turn.withdrawal)
        ]
        pages = page.paginator.num_pages
        return Response(
            {"pages": pages, "turns": turns, "strength": strength, "unpublished": unpublished}
        )


class TurnPosts(GameRoute):
    @extend_schema(
        summary="Get a published result as posts for a forum",
        parameters=[
            LANGUAGE,
            ForumQuery,
            OpenApiParameter("seat", str, description="For that seat's private version."),
        ],
        responses={200: ForumPostsSerializer, **ERRORS},
    )
    def get(self, request: Request, game_id: str, number: int) -> Response:
        name = request.GET.get("seat")
        viewer = Viewer(self.seat(name).name) if name else PUBLIC
        self.require(self.access.may_view_as(viewer))
        return _posts(request, post_of(published(self.game, number), viewer, self.language))


class RulingsPosts(GameRoute):
    @extend_schema(
        summary="Get the rulings sheet as posts for a forum",
        parameters=[LANGUAGE, ForumQuery],
        responses={200: ForumPostsSerializer, **ERRORS},
    )
    def get(self, request: Request, game_id: str) -> Response:
        return _posts(request, rulings_of(self.game, self.language))


def _posts(request: Request, document: Document) -> Response:
    query = ForumQuery(data=request.query_params)
    query.is_valid(raise_exception=True)
    forum, limit = query.validated_data["forum"], query.validated_data.get("limit")
    try:
        return Response({"posts": posts_for(document, forum, limit)})
    except ValueError as error:
        raise serializers.ValidationError({"limit": str(error)}) from error
