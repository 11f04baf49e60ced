"""Whose move it is in many games at once, in a number of queries that does not grow with them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Q, QuerySet

from gm_portal.turns.models import Game, Member, Resolution, Seat, Submission, Turn
from gm_portal.turns.waves import waiting_for


@dataclass(frozen=True)
class Move:
    """A turn that waits for the reader: for a seat's orders, or with no seat for the GM."""

    turn: Turn
    seat: Seat | None = None


@dataclass
class Holding:
    """A game in which the reader has a place."""

    game: Game
    members: list[Member] = field(default_factory=list)
    turn: Turn | None = None
    waiting: Sequence[str] = ()


def live_turns(games: Q) -> list[Turn]:
    turns = Turn.objects.filter(games, status__in=(Turn.Status.OPEN, Turn.Status.LOCKED))
    turns = turns.select_related("game__standing", "game__parent__standing")
    return list(turns.defer("game__scenario_json", "start_json"))


def is_suspended(game: Game) -> bool:
    """Then it waits for nobody, because none of its pages opens."""
    return game.root.standing.suspended_at is not None


def waiting_in(turns: Sequence[Turn]) -> dict[int, list[str]]:
    """By each turn's id, the seats whose move it is."""
    rows = (
        Submission.objects.filter(turn__in=turns)
        .exclude(kind=Submission.Kind.QUESTION)
        .select_related("seat")
        .defer("text", "orders_json")
    )
    standing: defaultdict[int, dict[str, Submission]] = defaultdict(dict)
    for row in rows:
        if row.kind == Submission.Kind.ORDERS:
            standing[row.turn_id][row.seat.name] = row
        else:
            standing[row.turn_id].pop(row.seat.name, None)
    return {turn.pk: waiting_for(turn, standing[turn.pk]) for turn in turns}


def overview(members: QuerySet[Member]) -> tuple[list[Move], list[Holding]]:
    """The reader's moves, battles included and the soonest due first; then their other games."""
    holdings: dict[str, Holding] = {}
    members = members.select_related("game__standing", "seat")
    for member in members.order_by("-game__created_at", "id"):
        holdings.setdefault(member.game_id, Holding(member.game)).members.append(member)
    if not holdings:
        return [], []
    turns = live_turns(Q(game__in=holdings) | Q(game__parent__in=holdings))
    waiting = waiting_in(turns)
    for turn in turns:
        if holding := holdings.get(turn.game_id):
            holding.turn, holding.waiting = turn, waiting[turn.pk]
    turns = [turn for turn in turns if turn.game.is_playable and not is_suspended(turn.game)]
    moves = [*_orders_due(holdings, turns, waiting), *_reviews_due(holdings, turns)]
    moves.sort(key=_urgency)
    listed = {move.turn.game_id for move in moves}
    others = [holding for game_id, holding in holdings.items() if game_id not in listed]
    return moves, sorted(others, key=lambda holding: holding.game.status != Game.Status.RUNNING)


def _orders_due(
    holdings: dict[str, Holding], turns: Sequence[Turn], waiting: dict[int, list[str]]
) -> Iterable[Move]:
    games = {*holdings, *(turn.game_id for turn in turns)}
    seats = {(seat.game_id, seat.name): seat for seat in Seat.objects.filter(game__in=games)}
    for turn in turns:
        root = turn.game.root.pk
        members = holdings[root].members
        held = {member.seat.name for member in members if member.seat}
        is_owner = any(member.role == Member.Role.GM for member in members)
        for name in waiting[turn.pk]:
            own_seat = seats.get((root, name))
            if name in held or (is_owner and own_seat and own_seat.is_played_by_gm):
                yield Move(turn, seats[turn.game_id, name])


def _reviews_due(holdings: dict[str, Holding], turns: Sequence[Turn]) -> Iterable[Move]:
    results = Resolution.objects.filter(
        turn__in=turns, status__in=(Resolution.Status.READY, Resolution.Status.FAILED)
    )
    due = set(results.values_list("turn_id", flat=True))
    for turn in turns:
        if turn.pk in due and any(member.is_gm for member in holdings[turn.game.root.pk].members):
            yield Move(turn)


def _urgency(move: Move) -> tuple[bool, datetime]:
    return move.turn.deadline is None, move.turn.deadline or move.turn.opened_at
