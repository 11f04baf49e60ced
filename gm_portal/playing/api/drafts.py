"""Drafts, odds, the sandbox and practice games, for bots and scripts."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.playing import practice, shared_draft
from gm_portal.playing.api import shapes
from gm_portal.playing.rate_limits import PRACTICE_STARTS, SANDBOX_TRIALS
from gm_portal.playing.sandbox import Sandbox
from gm_portal.playing.shipped import find_shipped, shipped_with
from gm_portal.site.rate_limits import visitor_of
from gm_portal.turns import submissions
from gm_portal.turns.api_base import GameRoute, Route, operation
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.models import Seat, Turn
from rules.events import Viewer
from rules.phrases import say
from rules.play import view_of_seat
from rules.posts import counts, read_orders, read_post
from rules.problems import Refused, fault
from rules.results import json_result
from rules.ruleset import Reading


class _SeatRoute(GameRoute):
    def own_seat(self, name: str) -> Seat:
        seat = self.seat(name)
        self.require(self.access.may_read_orders(seat.name))
        return seat

    def open_turn(self, number: int, seat: Seat) -> Turn:
        turn = self.turn(number)
        submissions.require_open_to(turn, seat)
        return turn


class SeatDraft(_SeatRoute):
    @operation("get_draft", shapes.DraftSerializer)
    def get(self, request: Request, game_id: str, number: int, seat: str) -> Response:
        """The draft that the seat's players share, or else the orders that stand."""
        row = self.own_seat(seat)
        shared = shared_draft.shared_draft(self.open_turn(number, row), row, self.language)
        return Response(shapes.DraftSerializer(shared).data)

    @operation("put_draft", shapes.DraftSerializer, shapes.DraftSerializer)
    def put(self, request: Request, game_id: str, number: int, seat: str) -> Response:
        """Save the draft. 409 when a teammate has changed it since that stamp."""
        row = self.own_seat(seat)
        body = self.body(shapes.DraftSerializer)
        try:
            shared = shared_draft.save(
                self.open_turn(number, row),
                row,
                body["text"],
                seen=body["stamp"],
                member=self.access.member_for(row.name),
                language=self.language,
            )
        except shared_draft.ChangedElsewhere:
            raise Conflict("draft_changed") from None
        return Response(shapes.DraftSerializer(shared).data)


class SeatOdds(_SeatRoute):
    @operation(
        "get_odds", shapes.OddsSerializer(many=True), shapes.TriedOrdersSerializer, lang=True
    )
    def post(self, request: Request, game_id: str, number: int, seat: str) -> Response:
        """What orders may bring. Nothing is stored. 403 when the GM has switched odds off."""
        row = self.own_seat(seat)
        self.require(self.game.root.shows_odds)
        post = _post_in(self.body(shapes.TriedOrdersSerializer))
        posted = submissions.read(self.turn(number), row, post)
        return Response(
            [
                {
                    "code": odds.label.code,
                    "text": say(odds.label, self.language),
                    "kind": odds.kind,
                    "value": odds.value,
                }
                for odds in self.game.ruleset.odds(posted.view, _legal(posted.reading))
            ]
        )


class Trial(_SeatRoute):
    visitor_limit = SANDBOX_TRIALS

    @operation("try_turn", shapes.TrialResultSerializer, shapes.TrialSerializer, lang=True)
    def post(self, request: Request, game_id: str, seat: str) -> Response:
        """Play a turn on a copy of the position as the seat sees it, with throwaway dice."""
        name = self.own_seat(seat).name
        if not self.game.ruleset.has_sandbox:
            raise exceptions.NotFound(_("This game has no sandbox."))
        self.require(self.game.root.shows_odds)
        body = self.body(shapes.TrialSerializer)
        ruleset, carried = self.game.ruleset, body["position"]
        box = Sandbox.unsealed(self.game, name, carried) if carried else Sandbox.of(self.game, name)
        if box is None:
            raise exceptions.ValidationError({"position": _("This sandbox cannot be read.")})
        if box.ask is None:
            raise Conflict("not_running")
        texts = {self.seat(rival).name: text for rival, text in body["rivals"].items()}
        own = None
        if name in box.asked:
            view = view_of_seat(ruleset, box.state, name, box.rivals(texts).orders)
            post = _post_in(body)
            is_text = isinstance(post, str)
            own = _legal((read_post if is_text else read_orders)(ruleset, view, post))
        rivals = box.rivals(texts, own)
        if rivals.faults:
            raise Refused(problem for found in rivals.faults.values() for problem in found)
        after, events = box.play(rivals.orders)
        result = json_result(ruleset, after.state, Viewer(name), self.language, events=events)
        return Response({"result": result, "position": after.sealed(self.game)})


class Practice(Route):
    visitor_limit = PRACTICE_STARTS

    @operation(
        "start_practice", shapes.PracticeGameSerializer, shapes.PracticeSerializer, status=201
    )
    def post(self, request: Request) -> Response:
        """Start a shipped scenario against default commanders. It needs no token."""
        body = self.body(shapes.PracticeSerializer)
        scenario = find_shipped(body["ruleset"], body["scenario"])
        if scenario is None:
            names = [each.name for each in shipped_with(body["ruleset"])]
            raise exceptions.ValidationError({"scenario": _one_of(names)})
        seat = body["seat"] or scenario.seat_names[0]
        if seat not in scenario.seat_names:
            raise exceptions.ValidationError({"seat": _one_of(scenario.seat_names)})
        if practice.is_crowded():
            raise exceptions.Throttled
        member = practice.start_practice(scenario, seat, body["language"], visitor_of(request))
        reply = {"game": member.game_id, "seat": seat, "token": member.token, "link": member.link}
        return Response(reply, 201)


def _one_of(names: list[str]) -> str:
    return _("Choose one of these: %(names)s.") % {"names": ", ".join(names)}


def _post_in(body: dict[str, Any]) -> Any:
    if ("text" in body) == ("orders" in body):
        raise Refused([fault("play.text_or_orders", place="text")])
    return body.get("text", body.get("orders"))


def _legal(reading: Reading[Any]) -> Any:
    if not counts(reading):
        raise Refused(reading.problems)
    return reading.orders
