"""Orders of players who never open the portal, from a pasted thread or private message."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from gm_portal.channels.threads import split_thread
from gm_portal.channels.threads.names import MAX_NAME, Names
from gm_portal.channels.threads.posts import Post
from gm_portal.results.reporting import title_of
from gm_portal.running.readings import Understood, understood
from gm_portal.turns import submissions
from gm_portal.turns.access import Access
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.holding import hold_turn
from gm_portal.turns.models import Game, Resolution, Seat, Turn
from gm_portal.turns.storing import storable
from gm_portal.turns.waves import declared
from rules.events import GM
from rules.phrases import LANGUAGES, say
from rules.play import view_of_seat
from rules.posts import read_post
from rules.problems import Refused

MAX_POSTS = 100
_MAX_ALIASES = 50
_HASH_SHOWN = 12

_NOTES = {
    "report": _("This is a turn's report."),
    "old": _("Posted for an earlier turn, judging by the reports in this thread."),
    "superseded": _("This seat has a later post in the thread."),
}
_OBSTACLES = {
    "no_seat": _("Choose the seat that this post is for."),
    "sealed": _("You play in this game, so you cannot enter this rival's orders."),
    "twice": _("Another ticked post is for this seat. Untick one, or join the two texts."),
}


class TooManyPosts(Exception):
    def __str__(self) -> str:
        words = _("This holds too many posts. Paste at most %(limit)s at a time.")
        return words % {"limit": MAX_POSTS}


@dataclass(frozen=True)
class Pasted:
    """One post as the GM has left it. ``seat`` is a name, or empty while it is not known."""

    author: str
    seat: str
    text: str
    is_ticked: bool
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Checked:
    """``obstacle`` says why the turn would not take the post, whatever its words are."""

    post: Pasted
    understood: Understood | None = None
    obstacle: str = ""
    replaces: bool = False

    @property
    def is_sound(self) -> bool:
        return not self.obstacle and self.understood is not None and self.understood.counts


def split(
    access: Access, turn: Turn, text: str, language: str, *, sender: str = ""
) -> list[tuple[Pasted, Post]]:
    """Each post, ticked if it is its seat's present orders. ``sender`` is for a nameless one."""
    found = split_thread(storable(text), _nicknames(turn.game), unit_names=_unit_names(access))
    if len(found) > MAX_POSTS:
        raise TooManyPosts
    ages = list(_ages(turn.game, found))
    posts = []
    for post, age in zip(found, ages, strict=True):
        seat = post.seats[0] if len(post.seats) == 1 else "" if post.author else sender
        notes = [say(doubt, language) for doubt in post.doubts]
        notes += [str(_NOTES[age])] if age else []
        posts.append(Pasted(post.author or "", seat, post.text, False, notes))
    # A later post that is only talk leaves the earlier orders standing; a faulty one does not.
    latest: dict[str, int] = {}
    for index, each in enumerate(check(access, turn, posts)):
        said = each.understood
        if not ages[index] and said and (said.counts or said.faults):
            if (earlier := latest.get(each.post.seat)) is not None:
                notes = [*posts[earlier].notes, str(_NOTES["superseded"])]
                posts[earlier] = replace(posts[earlier], is_ticked=False, notes=notes)
            latest[each.post.seat] = index
            posts[index] = replace(each.post, is_ticked=True)
    return list(zip(posts, found, strict=True))


def check(access: Access, turn: Turn, posts: Sequence[Pasted]) -> list[Checked]:
    """Read each post as if the ticked ones of earlier waves had already been declared."""
    game = turn.game
    seats = {seat.name: seat for seat in game.seats.all()}
    orders, standing = declared(turn), turn.standing()
    obstacles = {name: _obstacle(access, turn, seats.get(name)) for name in {p.seat for p in posts}}
    ticked = [post.seat for post in posts if post.is_ticked]
    checked = {}
    for index, post in _in_posting_order(turn, posts):
        if obstacles[post.seat]:
            checked[index] = Checked(post, obstacle=obstacles[post.seat])
            continue
        view = view_of_seat(game.ruleset, turn.start.state, post.seat, orders)
        reading = read_post(game.ruleset, view, storable(post.text))
        said = understood(game.ruleset, view, post.text, reading)
        is_twice = post.is_ticked and ticked.count(post.seat) > 1
        obstacle = str(_OBSTACLES["twice"]) if is_twice else ""
        checked[index] = Checked(post, said, obstacle, post.seat in standing)
        if post.is_ticked and said.counts:
            orders[post.seat] = reading.orders
    return [checked[index] for index in range(len(posts))]


def enter(access: Access, turn: Turn, posts: Sequence[Pasted]) -> list[str]:
    """Submit all the ticked posts, which ``check`` found sound, or none. Gives their seats."""
    ticked = [post for _index, post in _in_posting_order(turn, posts) if post.is_ticked]
    with hold_turn(turn) as turn:
        seats = {seat.name: seat for seat in turn.game.seats.all()}
        # Otherwise the turn could lock on a seat's old orders before its new ones are reached.
        for name in turn.standing().keys() & {post.seat for post in ticked}:
            submissions.withdraw_orders(turn, seats[name])
        for post in ticked:
            turn.refresh_from_db()
            member = access.member_for(post.seat)
            posted = submissions.submit(turn, seats[post.seat], post.text, member=member)
            if posted.submission is None:
                raise Refused(posted.reading.problems)
            _remember(turn.game, post)
    return [post.seat for post in ticked]


def _obstacle(access: Access, turn: Turn, seat: Seat | None) -> str:
    if seat is None:
        return str(_OBSTACLES["no_seat"])
    try:
        submissions.require_open_to(turn, seat)
    except Conflict as conflict:
        return str(conflict)
    return "" if access.may_order(turn, seat.name) else str(_OBSTACLES["sealed"])


def _in_posting_order(turn: Turn, posts: Sequence[Pasted]) -> list[tuple[int, Pasted]]:
    places = {seat: place for place, seat in enumerate(turn.asked)}
    return sorted(enumerate(posts), key=lambda each: places.get(each[1].seat, len(places)))


def _nicknames(game: Game) -> Mapping[str, list[str]]:
    names = {seat.name: [seat.name, *seat.aliases] for seat in game.seats.all()}
    known = [(seat.name, seat.aliases) for seat in game.root.seats.all()]
    players = game.root.members.filter(revoked_at=None, seat__isnull=False).exclude(nickname="")
    known += ((seat, [name]) for seat, name in players.values_list("seat__name", "nickname"))
    for seat, more in known:
        names.get(seat, []).extend(more)
    return names


def _unit_names(access: Access) -> set[str]:
    """From the reader's own view: how a text is split must not betray a hidden unit's name."""
    ruleset = access.game.ruleset
    view: Any = ruleset.view(access.game.position(), GM if access.sees_all else access.viewer, {})
    names = [row.cells[0] for table in ruleset.status(view) for row in table.rows]
    if access.sees_all:
        names += (piece.name for piece in ruleset.pieces(view) if piece.id)
    seats = set(access.game.seats.values_list("name", flat=True))
    return {say(name, language) for name in names for language in LANGUAGES} - seats


def _ages(game: Game, posts: Sequence[Post]) -> Iterator[str]:
    """For each post "report", "old", or nothing when it may be for the live turn.

    A report is known by its record's hash, and the latest also by its heading.
    """
    published = Resolution.objects.filter(turn__game=game, status=Resolution.Status.PUBLISHED)
    hashes = [each[:_HASH_SHOWN] for each in published.values_list("record_hash", flat=True)]
    head = game.latest
    marks = [f"{title_of(game, lang)} — {say(head.turn.title, lang)}" for lang in LANGUAGES]

    def is_latest(post: Post) -> bool:
        has_heading = any(line in marks for line in post.text.splitlines())
        return has_heading or head.record_hash[:_HASH_SHOWN] in post.text

    latest = [index for index, post in enumerate(posts) if is_latest(post)]
    older = [index for index, post in enumerate(posts) if any(h in post.text for h in hashes)]
    # With only older reports, this is an earlier page of the thread.
    start = latest[0] if latest else len(posts) if older else 0
    for index in range(len(posts)):
        yield "report" if index in latest or index in older else "old" if index < start else ""


def _remember(game: Game, post: Pasted) -> None:
    """Keep a nickname that the GM had to place. One that already names a seat is left alone."""
    author = storable(post.author).strip()
    if not author or len(author) > MAX_NAME:
        return
    if len(Names(_nicknames(game), ()).seats(author)) == 1:
        return
    for seat in Seat.objects.filter(game__in={game.pk, game.root.pk}, name=post.seat):
        if author not in seat.aliases and len(seat.aliases) < _MAX_ALIASES:
            seat.aliases = [*seat.aliases, author]
            seat.save(update_fields=["aliases"])
