"""The GM's steps: lock, preview, approve, reopen."""

import time

from django.conf import settings
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.results.api.games import result_of
from gm_portal.turns import locking, publishing, rollback
from gm_portal.turns.api_base import ERRORS, LANGUAGE, ErrorSerializer, GameRoute, operation
from gm_portal.turns.api_shapes import (
    ApprovalSerializer,
    PreviewSerializer,
    ProgressSerializer,
    ReopeningSerializer,
)
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.models import Resolution, Turn
from rules.events import GM, PUBLIC, Viewer
from rules.phrases import message, say
from rules.results import PostProblem, json_problems

_PUBLISHING_WAIT = 2.0
_VIEW_AS = OpenApiParameter("as", str, description="A seat's name, or `public`.")


def _progress(turn: Turn, status: int = 200) -> Response:
    url = settings.PUBLIC_URL + turn.get_absolute_url()
    return Response({"turn": turn.number, "status": turn.status, "url": url}, status)


class Lock(GameRoute):
    for_gm = True

    @operation("lock", ProgressSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Close the orders and queue the resolution. Safe to repeat."""
        return _progress(locking.lock(self.turn(number)))


class Preview(GameRoute):
    for_gm = True

    @extend_schema(
        operation_id="preview",
        parameters=[LANGUAGE, _VIEW_AS],
        responses={200: PreviewSerializer, 202: ProgressSerializer, 422: ErrorSerializer, **ERRORS},
    )
    def get(self, request: Request, game_id: str, number: int) -> Response:
        """The result to approve; 202 while the worker runs, and 422 if the rules failed."""
        turn = self.turn(number)
        if turn.status in (Turn.Status.OPEN, Turn.Status.VOID):
            raise Conflict("not_locked" if turn.status == Turn.Status.OPEN else "not_live")
        resolution = locking.current_resolution(turn)
        if resolution is None or resolution.status == Resolution.Status.QUEUED:
            return _progress(turn, 202)
        if resolution.status == Resolution.Status.FAILED:
            problems = resolution.problems if self.access.sees_all else ()
            found = json_problems([PostProblem(each) for each in problems], self.language)
            detail = say(message("play.failed"), self.language)
            return Response({"detail": detail, "code": "failed", **found}, 422)
        result = result_of(resolution, self._viewer(resolution), self.language)
        return Response({"id": resolution.pk, **result})

    def _viewer(self, resolution: Resolution) -> Viewer:
        may_review = self.access.may_review(resolution)
        match self.request.GET.get("as"):
            case None:
                return GM if may_review else self.access.viewer
            case "public":
                return PUBLIC
            case name:
                viewer = Viewer(self.seat(name).name)
                self.require(may_review or self.access.may_view_as(viewer))
                return viewer


class Approve(GameRoute):
    for_gm = True

    @operation("approve", ProgressSerializer, ApprovalSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Publish a previewed result. `status` is still `locked` if the worker is slow."""
        turn = self.turn(number)
        publishing.approve(turn, self.body(ApprovalSerializer)["resolution"])
        # A script usually reads the result next, so give the worker a moment to store it.
        give_up = time.monotonic() + _PUBLISHING_WAIT
        while time.monotonic() < give_up:
            turn.refresh_from_db(fields=["status"])
            if turn.status != Turn.Status.LOCKED:
                break
            time.sleep(0.02)
        return _progress(turn)


class Reopen(GameRoute):
    for_gm = True

    @operation("reopen", ProgressSerializer, ReopeningSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Let a locked turn take orders again. Its dice stay as they are."""
        body = self.body(ReopeningSerializer)
        seats = [self.seat(name).name for name in body["seats"]] if body.get("seats") else None
        return _progress(rollback.reopen(self.turn(number), body["reason"], seats))
