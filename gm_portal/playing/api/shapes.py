"""What the players' API routes take and give."""

from typing import Any

from rest_framework import serializers

from gm_portal.playing.practice import practice_games
from gm_portal.turns.submissions import MAX_DRAFT
from rules.phrases import LANGUAGES


class DraftSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(allow_blank=True, trim_whitespace=False, max_length=MAX_DRAFT)
    stamp = serializers.CharField(help_text="When saving, the stamp of the draft last seen.")


class TriedOrdersSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(required=False, trim_whitespace=False)
    orders = serializers.DictField(required=False, help_text="Typed orders, in place of text.")


class OddsSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    text = serializers.CharField()
    kind = serializers.CharField(help_text="`chance`, from 0 to 1, or `average`.")
    value = serializers.FloatField()


class TrialSerializer(TriedOrdersSerializer):
    rivals = serializers.DictField(
        child=serializers.CharField(), default=dict, help_text="Posts for other seats, by name."
    )
    position = serializers.CharField(default="", help_text="From an earlier reply, to play on.")


class TrialResultSerializer(serializers.Serializer[Any]):
    result = serializers.DictField(help_text="The JSON result, as the seat would see it.")
    position = serializers.CharField()


class PracticeSerializer(serializers.Serializer[Any]):
    ruleset = serializers.ChoiceField(practice_games())
    scenario = serializers.CharField(default="demo")
    seat = serializers.CharField(default="", help_text="The first seat by default.")
    language = serializers.ChoiceField(LANGUAGES, default="en")


class PracticeGameSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    seat = serializers.CharField()
    token = serializers.CharField()
    link = serializers.CharField()
