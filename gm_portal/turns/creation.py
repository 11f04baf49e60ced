"""Starting a hosted game."""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from gm_portal.accounts.models import User
from gm_portal.turns import signals
from gm_portal.turns.freezing import game_notes
from gm_portal.turns.models import Game, Member, Seat, Turn
from gm_portal.turns.models.resolution import FrozenTurn
from gm_portal.turns.opening import new_secret
from gm_portal.turns.publishing import move_head, prepare
from gm_portal.turns.storing import as_json
from rules.dice import Dice
from rules.gamefile import GameFile
from rules.phrases import message, say
from rules.play import TurnInputs
from rules.problems import Refused, fault
from rules.record import key_of


def create_game(
    file: GameFile,
    *,
    gm: User | None = None,
    commanded: Collection[str] = (),
    played_by_gm: Collection[str] = (),
    **fields: Any,
) -> Game:
    """Host a file's scenario, with a link for the GM and for each seat; or raise ``Refused``.

    ``fields`` are further fields of the game. The file's turns are for ``loading.load_game``.
    """
    if file.resume:
        # No set-up has checked such a state against the limits.
        raise Refused([file.located(fault("gamefile.resume_not_hosted", place="resume"))])
    game = Game(
        ruleset_key=file.ruleset,
        title=file.title or say(message(f"{file.ruleset}.name"), file.language),
        language=file.language,
        seed=file.seed or "",
        has_given_dice=bool(file.dice),
        **fields,
    )
    secret = new_secret(game, 0)
    dice = Dice(key_of(secret, (), seeded=bool(game.seed)), file.dice)
    with file.giving_lines():
        result = game.ruleset.setup(file.scenario, dice)
    game.scenario_json = as_json(file.scenario)

    with transaction.atomic():
        game.save(force_insert=True)
        seats = Seat.objects.bulk_create(
            Seat(
                game=game,
                number=number,
                name=seat.name,
                aliases=list(seat.aliases),
                team=seat.team,
                colour=seat.colour,
                is_commanded=seat.name in commanded,
                is_played_by_gm=seat.name in played_by_gm,
            )
            for number, seat in enumerate(file.scenario.seats(), start=1)
        )
        if game.parent_id is None:
            _create_members(game, seats, gm)
        signals.game_created.send(Game, game=game)

        notes = tuple(game_notes(game, game.gm_seats()))
        turn = game.turns.create(
            number=0,
            status=Turn.Status.LOCKED,
            title_json=as_json(message("play.opening")),
            secret=secret,
            salts_json="[]",
        )
        opening = turn.resolutions.create(
            revision=0,
            frozen_json=as_json(FrozenTurn(inputs=TurnInputs(notes=notes))),
            rules_version=game.ruleset.version,
            state_json=as_json(result.state),
            events_json=as_json((*notes, *result.events)),
            given_json=as_json(dice.unused),
        )
        move_head(opening, prepare(opening))
    return game


def _create_members(game: Game, seats: list[Seat], gm: User | None) -> None:
    players = (
        Member(
            game=game, role=Member.Role.PLAYER, seat=seat, user=gm if seat.is_played_by_gm else None
        )
        for seat in seats
    )
    Member.objects.bulk_create([Member(game=game, role=Member.Role.GM, user=gm), *players])
