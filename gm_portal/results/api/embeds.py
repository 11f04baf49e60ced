"""The dice statistics and the addresses for other sites, over the API."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.results import addresses
from gm_portal.results.addresses import map_url
from gm_portal.results.dice_count import dice_count_of
from gm_portal.results.fairness import Tally
from gm_portal.results.lookup import published
from gm_portal.turns.api_base import ERRORS, LANGUAGE, GameRoute


class TallySerializer(serializers.Serializer[Any]):
    sides = serializers.IntegerField()
    count = serializers.IntegerField()
    average = serializers.FloatField()
    faces = serializers.DictField(child=serializers.IntegerField(), help_text="Times, by face.")


class SeatTallySerializer(TallySerializer):
    seat = serializers.CharField(allow_null=True)


class RolledSerializer(TallySerializer):
    chi_squared = serializers.FloatField(allow_null=True, help_text="Null with too few dice.")
    chance = serializers.FloatField(allow_null=True, help_text="The test's p-value.")
    seats = SeatTallySerializer(many=True)


@extend_schema_serializer(component_name="Census")
class DiceCountSerializer(serializers.Serializer[Any]):
    rolled = RolledSerializer(many=True)
    given = TallySerializer(many=True)
    withdrawn = TallySerializer(many=True)


class AddressesSerializer(serializers.Serializer[Any]):
    page = serializers.URLField()
    embed = serializers.URLField()
    map = serializers.URLField(allow_null=True, help_text="Null in a game without a map.")
    card = serializers.URLField()
    animation = serializers.URLField(allow_null=True)
    status = serializers.URLField()
    feed = serializers.URLField()


class GameDice(GameRoute):
    @extend_schema(
        summary="Count a game's public dice", responses={200: DiceCountSerializer, **ERRORS}
    )
    def get(self, request: Request, game_id: str) -> Response:
        dice_count = dice_count_of(self.game)
        rolled = [
            {
                **_figures(size.tally),
                "chi_squared": size.tally.chi_squared,
                "chance": size.tally.chance,
                "seats": [{"seat": seat, **_figures(own)} for seat, own in size.by_seat.items()],
            }
            for size in dice_count.sizes
        ]
        return Response(
            {
                "rolled": rolled,
                "given": [_figures(tally) for tally in dice_count.given],
                "withdrawn": [_figures(tally) for tally in dice_count.withdrawn],
            }
        )


class TurnAddresses(GameRoute):
    @extend_schema(
        summary="Get the addresses of a result's embed and pictures",
        parameters=[LANGUAGE],
        responses={200: AddressesSerializer, **ERRORS},
    )
    def get(self, request: Request, game_id: str, number: int) -> Response:
        resolution, language = published(self.game, number), self.language
        return Response(
            {
                "page": addresses.page_url(resolution, language),
                "embed": addresses.embed_url(resolution, language),
                "map": map_url(resolution, language) or None,
                "card": addresses.card_url(resolution, language),
                "animation": addresses.animation_url(resolution, language)
                if self.game.ruleset.has_map
                else None,
                "status": addresses.status_url(self.game, language),
                "feed": addresses.feed_url(self.game, language),
            }
        )


def _figures(tally: Tally) -> dict[str, Any]:
    faces = dict(sorted(tally.faces.items()))
    return {"sides": tally.sides, "count": tally.count, "average": tally.average, "faces": faces}
