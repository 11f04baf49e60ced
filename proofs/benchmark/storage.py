"""What the database keeps for one turn of a fleet battle."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from gm_portal.results.drawing import Look, drawn_now
from gm_portal.turns import locking, publishing, submissions
from gm_portal.turns.creation import create_game
from gm_portal.turns.models import Game, Turn
from gm_portal.turns.quotas.sizes import size_of
from gm_portal.turns.waves import live_view, waiting_for
from proofs.benchmark.figures import Figure, Unsound
from proofs.benchmark.forces import SIZED, demo
from proofs.benchmark.hosting import tasks_at_once
from proofs.stack import Stack
from rules.events import Viewer
from rules.posts import read_back

SHIPS = 20
GOAL = 40_000
FLEET_GAMES = ("hexfleet", "gothic")


class Stored(NamedTuple):
    rows: int
    picture: int


def measure(stack: Stack, quick: bool) -> Iterator[Figure]:
    for key in FLEET_GAMES:
        with tasks_at_once():
            turns = list(stored_turns(key, 3 if quick else 8))
        rows, picture = map(max, zip(*turns, strict=True))
        work = f"Bytes stored for a turn of {SHIPS} ships, {key}"
        yield Figure(work, _kilobytes(rows), _kilobytes(GOAL), rows / GOAL, at_most=1)
        yield Figure("Its picture", _kilobytes(picture), _kilobytes(GOAL), picture / GOAL)


def stored_turns(key: str, most: int) -> Iterator[Stored]:
    """By how much each turn makes the game heavier, as its quota counts. Tasks must run at once."""
    scenario = SIZED[key][0](SHIPS)
    game = create_game(replace(demo(key), scenario=scenario, seed="storage", dice={}))
    for _ in range(most):
        if (turn := game.live_turn()) is None:
            return
        before = size_of(Game, [game.pk])
        _play(turn)
        game = Game.objects.get(pk=game.pk)
        rows = size_of(Game, [game.pk])
        drawn_now(game.latest, Look("map", game.language))
        yield Stored(rows - before, size_of(Game, [game.pk]) - rows)


def _play(turn: Turn) -> None:
    """Each seat saves a draft and posts it in Russian, whose letters take two bytes."""
    game = turn.game
    while waiting := waiting_for(turn):
        seat = game.seats.get(name=waiting[0])
        view = live_view(game, turn, Viewer(seat.name))
        text = read_back(game.ruleset, view, game.ruleset.command(view), "ru")
        submissions.save_draft(turn, seat, text)
        if not submissions.submit(turn, seat, text).submission:
            raise Unsound(f"This post was refused: {text}")
        turn.refresh_from_db()
    preview = locking.current_resolution(turn)
    assert preview is not None
    publishing.approve(turn, preview.pk)


def _kilobytes(size: int) -> str:
    return f"{size / 1000:.0f} KB"
