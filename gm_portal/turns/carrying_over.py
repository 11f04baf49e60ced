"""What a new turn takes over from void ones: lines that are owed, drafts, and frozen orders."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from gm_portal.site.prepared import prepared
from gm_portal.turns.changes import note
from gm_portal.turns.models import Game, Resolution, Seat, Submission, Turn
from gm_portal.turns.positions import is_legal
from gm_portal.turns.waves import orders_of, words_of
from rules.events import Event

_OWED = ("play.note.people.", "play.note.voided", "play.note.restored", "play.note.battle_")
"""The notes that some published report must carry, whatever becomes of their own turn."""


def carry_over_notes(turn: Turn) -> None:
    """Take the lines that the turn before would have reported, had it not been voided."""
    if turn.base and turn.base.turn.number == turn.number - 1:
        return
    voided = turn.game.turns.filter(number=turn.number - 1, status=Turn.Status.VOID)
    if before := voided.exclude(resolutions__status=Resolution.Status.PUBLISHED).first():
        for line in owed_by(before):
            if line not in turn.notes:
                turn.add_note(line)


def owed_by(voided: Turn) -> Iterator[Event]:
    yield from (line for line in voided.notes if line.code.startswith(_OWED))
    if voided.withdrawal:
        yield voided.withdrawal


def find_replaced(turn: Turn) -> None:
    """Let a turn that the game has come to again replace the void one of the same title."""
    game = turn.game
    if game.parent_id is None and not _void_turn(game.pk):
        return
    # A voided battle that is fought anew is another game.
    own = Q(game__parent=game.parent_id, game__battle_id=game.battle_id)
    same = _unreplaced(own if game.parent_id else Q(game=game)).filter(title_json=turn.title_json)
    if old := same.order_by("pk").last():
        turn.replaces = old
        turn.save(update_fields=["replaces"])
        if old.has_been_locked or old.withdrawal:
            turn.add_note(note("played_again"))


def inherit_orders(turn: Turn) -> None:
    """Give each seat back what it wrote for the replaced turn, as a draft.

    A GM who plays, and could see a result that the others never saw, keeps their orders instead.
    """
    old = turn.replaces
    if old is None:
        return
    standing = old.standing()
    drafts = dict(old.drafts.exclude(text="").values_list("seat__name", "text"))
    has_seen = old.replays_id is None and old.resolutions.filter(status="withheld").exists()
    is_private = old.frozen and not old.resolutions.filter(status="published").exists()
    bound = turn.game.gm_seats() if has_seen or is_private else []
    for seat in turn.game.seats.filter(name__in=turn.asked):
        row = standing.get(seat.name)
        if seat.name in bound and seat.name in old.asked:
            if row is None or is_legal(turn, seat.name, orders_of(row, turn.game), {}):
                turn.frozen = [*turn.frozen, seat.name]
                turn.add_note(note("gm_orders_kept", by=seat.name, seat=seat.name))
                if row:
                    row.pk, row.turn, row.seat = None, turn, seat
                    row.save()
                continue
            turn.add_note(note("gm_orders_freed", by=seat.name, seat=seat.name))
        text = drafts.get(seat.name)
        if text is None and row and row.author != Submission.Author.COMMANDER:
            text = words_of(row, old, turn.game.language)
        if text:
            turn.drafts.create(seat=seat, text=text, version=1)


def is_inherited(turn: Turn, seat: Seat) -> bool:
    """Whether the seat's draft is still the one that it got back."""
    untouched = turn.drafts.filter(seat=seat, version=1, member=None)
    return turn.replaces_id is not None and untouched.exists()


def forget_orders(game: Game, seat: str) -> None:
    """Keep what a seat wrote for void turns, in battles too, from whoever plays it next."""
    for turn in _unreplaced(Q(game=game) | Q(game__parent=game)):
        turn.drafts.filter(seat__name=seat).delete()
        if row := turn.standing().get(seat):
            turn.submissions.create(seat=row.seat, kind=Submission.Kind.WITHDRAWAL)


@prepared
def _void_turn(game_id: str) -> "QuerySet[Turn, int]":
    return Turn.objects.filter(game=game_id, status=Turn.Status.VOID).values_list("pk", flat=True)[
        :1
    ]


def _unreplaced(games: Q) -> QuerySet[Turn]:
    return Turn.objects.filter(games, status=Turn.Status.VOID, number__gt=0, successors=None)
