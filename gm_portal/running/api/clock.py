"""The clock in the API. Lengths of time are in hours."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.running.clock_forms import ClockForm, ExtensionForm, settings_of
from gm_portal.turns.api_base import GameRoute, operation, valid
from gm_portal.turns.clock import deadlines
from gm_portal.turns.clock.models import Clock
from gm_portal.turns.clock.schedule import in_effect


class ClockSettingsSerializer(serializers.Serializer[Any]):
    """Fields that are left out keep their values. A change that would do nothing is refused."""

    mode = serializers.ChoiceField(Clock.Mode.values, required=False)
    period = serializers.FloatField(required=False)
    slot = serializers.FloatField(required=False, allow_null=True)
    tactical_day = serializers.FloatField(required=False)
    battle_period = serializers.FloatField(required=False)
    times = serializers.ListField(child=serializers.CharField(), required=False)
    weekdays = serializers.ListField(child=serializers.IntegerField(), required=False)
    zone = serializers.CharField(required=False)
    least_notice = serializers.FloatField(required=False)
    grace = serializers.FloatField(required=False)
    missed = serializers.ChoiceField(Clock.Missed.values, required=False)
    paused = serializers.BooleanField(required=False)


class ClockSerializer(ClockSettingsSerializer):
    in_effect = serializers.ListField(
        child=serializers.CharField(), help_text="The settings that act in this game and mode."
    )
    deadline = serializers.DateTimeField(allow_null=True)
    late = serializers.ListField(child=serializers.CharField())


class ExtensionSerializer(serializers.Serializer[Any]):
    hours = serializers.FloatField()


class _ClockRoute(GameRoute):
    def in_effect(self, settings: dict[str, Any]) -> list[str]:
        return in_effect(self.game, settings["mode"], has_slot=bool(settings["slot"]))

    def reply(self) -> Response:
        clock = deadlines.clock_of(self.game)
        turn = self.game.live_turn()
        return Response(
            {
                **settings_of(clock),
                "paused": clock.paused_at is not None,
                "in_effect": self.in_effect(settings_of(clock)),
                "deadline": turn and turn.deadline,
                "late": deadlines.late_seats(turn) if turn else [],
            }
        )


class GameClock(_ClockRoute):
    @operation("get_clock", ClockSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """The clock's settings, the deadline, and who is late."""
        return self.reply()

    @operation("set_clock", ClockSerializer, ClockSettingsSerializer)
    def patch(self, request: Request, game_id: str) -> Response:
        """Change the settings, pause or resume. For the GM."""
        self.require(self.access.is_gm)
        body = self.body(ClockSettingsSerializer)
        paused = body.pop("paused", None)
        clock = deadlines.clock_of(self.game)
        settings = valid(ClockForm(settings_of(clock) | body, self.game)).cleaned_data
        acting = self.in_effect(settings)
        changed = (name for name in body if settings[name] != getattr(clock, name))
        if idle := [name for name in changed if name not in acting]:
            cause = _("This would do nothing in this game and mode. These act: %(settings)s.")
            raise serializers.ValidationError(
                {name: [cause % {"settings": ", ".join(acting)}] for name in idle}
            )
        deadlines.configure(self.game, **settings)
        if paused is not None:
            (deadlines.pause if paused else deadlines.resume)(self.game)
        return self.reply()


class Extend(_ClockRoute):
    for_gm = True

    @operation("extend", ClockSerializer, ExtensionSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Give the present wave more time."""
        form = valid(ExtensionForm(self.body(ExtensionSerializer)))
        deadlines.extend(self.turn(number), form.cleaned_data["hours"])
        return self.reply()
