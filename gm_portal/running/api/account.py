"""The API routes that belong to no one game: the desk, and starting a game."""

from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.playing.shipped import find_shipped
from gm_portal.results.reporting import title_of
from gm_portal.running.agenda import agenda_of
from gm_portal.running.api import shapes
from gm_portal.running.starting import OptionsForm
from gm_portal.turns.access import members_of
from gm_portal.turns.api_base import AccountRoute, operation, valid
from gm_portal.turns.models import Member
from rules.gamefile import read_game_file


class Desk(AccountRoute):
    @operation("desk", shapes.DeskItemSerializer(many=True), lang=True)
    def get(self, request: Request) -> Response:
        """The games that the token or the account runs, the most pressing first."""
        if isinstance(request.auth, Member):
            members = Member.objects.filter(pk=request.auth.pk)
        else:
            self.require(request.user.is_authenticated)
            members = members_of(request)
        due, rest = agenda_of(members)
        return Response(
            [
                {
                    "game": item.game.pk,
                    "title": title_of(item.game, self.language),
                    "campaign": item.game.parent_id,
                    "turn": item.turn and item.turn.number,
                    "deadline": item.turn and item.turn.deadline,
                    "needs": item.needs,
                    "waiting_for": item.waiting,
                    "late": item.late,
                    "asking": item.asking,
                    "battles": [battle.pk for battle in item.battles],
                }
                for item in (*due, *rest)
            ]
        )


class NewGame(AccountRoute):
    @operation(
        "start_game", shapes.StartedGameSerializer, shapes.NewGameSerializer, status=201, lang=True
    )
    def post(self, request: Request) -> Response:
        """Start a game for the signed-in account, from a game file or a shipped scenario."""
        gm = self.account
        body = self.body(shapes.NewGameSerializer)
        if "file" in body:
            file = read_game_file(body["file"])
        elif scenario := find_shipped(*body["scenario"].partition("/")[::2]):
            file = scenario.file(body.get("language", self.language))
        else:
            raise exceptions.NotFound
        form = valid(OptionsForm({**OptionsForm(file=file).initial, **body}, file=file))
        game = form.start(gm)
        places = {
            member.seat.name if member.seat else None: {"token": member.token, "link": member.link}
            for member in game.members.select_related("seat")
        }
        return Response({"game": game.pk, "gm": places.pop(None), "seats": places}, 201)
