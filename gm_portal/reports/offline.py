"""The reports of a game that was played from a file. Whoever holds the file sees everything."""

from typing import Any

from gm_portal.reports.document import Document, said
from gm_portal.reports.report import Report, build_document
from rules.adjudication import OfflineGame, PlayedTurn
from rules.events import GM, PUBLIC, Viewer, seen_by
from rules.phrases import message
from rules.play import typed, view_of_seat
from rules.ruleset import Ask
from rules.scene import Scene


def documents_of(game: OfflineGame, title: str, language: str) -> list[Document]:
    """The opening, then each turn and each turn of each battle, in the order played."""
    title = title or said(message(f"{game.ruleset.key}.name"), language)
    last_turns = {turn.game: turn for turn in game.log.turns}
    return [
        build_document(_report(turn, title, turn is last_turns[turn.game], language), language)
        for turn in game.log.turns
    ]


def last_scene(game: OfflineGame) -> Scene:
    """The position now, with the main game's last turn and any open declarations."""
    last = next(turn for turn in reversed(game.log.turns) if turn.game is game)
    ruleset = game.ruleset
    before = None if last.before is None else ruleset.view(last.before, GM, {})
    return ruleset.draw(ruleset.view(game.state, GM, game.declared), last.events, None, before)


def _report(turn: PlayedTurn, title: str, is_last: bool, language: str) -> Report:
    ruleset, battle = turn.game.ruleset, turn.game.battle
    awaiting = ruleset.awaiting(turn.state) if is_last else None
    asked = awaiting.seats if isinstance(awaiting, Ask) else ()
    has_secrets = ruleset.holds_secrets(turn.state) or seen_by(PUBLIC, turn.events) != turn.events
    return Report(
        game_title=said(message("report.battle", place=battle.place), language)
        if battle
        else title,
        turn_title=turn.title,
        events=turn.events,
        status=ruleset.status(ruleset.view(turn.state, GM, {})),
        awaiting=awaiting,
        seats=turn.game.seats,
        private_for=said(message("report.gm"), language) if has_secrets else "",
        read_backs=_read_backs(turn),
        templates={
            seat: ruleset.template(ruleset.view(turn.state, Viewer(seat), {}), seat)
            for seat in asked
        },
    )


def _read_backs(turn: PlayedTurn) -> dict[str, Any]:
    ruleset = turn.game.ruleset
    orders = {seat: typed(ruleset, given) for seat, given in turn.orders.items()}
    return {
        seat: ruleset.describe(view_of_seat(ruleset, turn.before, seat, orders), given)
        for seat, given in orders.items()
    }
