"""Who is asking, and what they may see and do. Every page and API route starts here."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone

from gm_portal.site.prepared import prepared
from gm_portal.turns.models import Game, Member, Resolution, Turn
from rules.events import GM, PUBLIC, Viewer
from rules.registry import playable

_TOKENS = "tokens"
_SHARE_KEYS = "share_keys"
_MOST_REMEMBERED = 300


@dataclass
class Access:
    """One reader in one game or battle.

    One browser may hold several links of a game, as in the demo. It may do what any of them may,
    and sees the live game as ``member``, the one that it opened last.
    """

    game: Game
    members: Sequence[Member] = ()
    has_share_key: bool = False

    @property
    def member(self) -> Member | None:
        return self.members[-1] if self.members else None

    @property
    def may_look(self) -> bool:
        is_private = self.game.root.visibility == Game.Visibility.PRIVATE
        return not is_private or bool(self.members) or self.has_share_key

    @property
    def is_gm(self) -> bool:
        """The GM or a co-GM."""
        return any(member.is_gm for member in self.members)

    @property
    def is_owner(self) -> bool:
        """The GM, who alone appoints co-GMs and hands the game over."""
        return any(member.role == Member.Role.GM for member in self.members)

    @cached_property
    def gm_seats(self) -> list[str]:
        """The seats that the GM plays. While there is one, no GM of the game sees everything."""
        return self.game.gm_seats()

    @property
    def sees_all(self) -> bool:
        return self.is_gm and not self.gm_seats

    @cached_property
    def seats(self) -> list[str]:
        """The seats of this game or battle that the reader plays, the present one last."""
        held = [member.seat.name for member in self.members if member.seat]
        names = (self.gm_seats if self.is_owner else []) + held
        if names and self.game.parent_id:
            fighting = set(self.game.seats.values_list("name", flat=True))
            names = [name for name in names if name in fighting]
        return list(dict.fromkeys(reversed(names)))[::-1]

    @property
    def viewer(self) -> Viewer:
        """Whose view of the live game and of published results this reader gets."""
        if self.member and self.member.is_gm and self.sees_all:
            return GM
        return Viewer(self.seats[-1]) if self.seats else PUBLIC

    def may_view_as(self, viewer: Viewer) -> bool:
        return self.sees_all or viewer == PUBLIC or (not viewer.is_gm and viewer.seat in self.seats)

    def may_review(self, resolution: Resolution | None) -> bool:
        """Whether the reader may see all of the live turn, whose resolution this is.

        A GM who plays may once a result is ready; their own orders are frozen by then.
        """
        is_ready = resolution is not None and resolution.status in ("ready", "approved")
        return self.sees_all or (self.is_gm and is_ready)

    def may_read_orders(self, seat: str) -> bool:
        """Whether the reader may see a seat's draft and its orders before they are shown."""
        return self.sees_all or seat in self.seats

    def may_order(self, turn: Turn, seat: str) -> bool:
        """A GM who plays may enter a rival's post only where the reply can tell them nothing."""
        if self.may_read_orders(seat):
            return True
        is_open = any(wave.is_open and seat in wave.seats for wave in turn.waves)
        return self.is_gm and is_open and not self.game.ruleset.holds_secrets(turn.start.state)

    def member_for(self, seat: str) -> Member | None:
        """In which capacity the reader posts for a seat: as its player if they can."""
        players = [each for each in self.members if each.seat and each.seat.name == seat]
        return next(reversed(players or [each for each in self.members if each.is_gm]), None)


def find_game(game_id: str) -> Game:
    if not (game_id.isascii() and game_id.isalnum() and (found := _unsuspended_game(game_id))):
        raise Http404
    return found[0]


@prepared
def _unsuspended_game(game_id: str) -> QuerySet[Game]:
    return Game.objects.filter(unmarked("suspended_at"), pk=game_id)


def unmarked(mark: str, path: str = "") -> Q:
    """Leaves out a game whose ``Standing`` has the mark, and its battles."""
    return Q(**{f"{path}{root}standing__{mark}": None for root in ("", "parent__")})


def can_be_played(path: str = "") -> Q:
    """Leaves out a game whose rules are missing or broken. Its work waits until they are back."""
    return Q(**{f"{path}ruleset_key__in": list(playable())})


def access_of(request: HttpRequest, game_id: str) -> Access:
    """A browser's access to a game, by its account and the links that it has opened; or 404."""
    game = find_game(game_id)
    members = _places_in(game.root.pk, *holder) if any(holder := holder_of(request)) else []
    order = {token: index for index, token in enumerate(request.session.get(_TOKENS, ()))}
    members.sort(key=lambda member: (order.get(member.token, -1), member.is_gm))
    if is_share_key(game, request.GET.get("key", "")):
        _remember(request, _SHARE_KEYS, game.root.share_key)
    has_key = game.root.share_key in request.session.get(_SHARE_KEYS, ())
    access = Access(game, members, has_key)
    if len(members) > 1 and access.is_owner and access.gm_seats:
        # Whichever link came first, a GM who plays never looks through a rival's.
        own = [each for each in members if not each.seat or each.seat.is_played_by_gm]
        access = Access(game, own, has_key)
    if not access.may_look:
        raise Http404
    return access


def is_share_key(game: Game, key: str) -> bool:
    return key.isascii() and secrets.compare_digest(key, game.root.share_key)


def members_of(request: HttpRequest) -> QuerySet[Member]:
    """Every place in every game that this browser holds."""
    return places_of(*holder_of(request))


def holder_of(request: HttpRequest) -> tuple[Any, ...]:
    """The number of a browser's account or 0, and then the tokens of its links."""
    return request.user.pk or 0, *request.session.get(_TOKENS, ())


def places_of(user_id: int, *tokens: str) -> QuerySet[Member]:
    return _members_in_force().filter(Q(token__in=tokens) | Q(user=user_id))


@prepared
def _places_in(game_id: str, user_id: int, *tokens: str) -> QuerySet[Member]:
    return places_of(user_id, *tokens).filter(game=game_id).select_related("seat")


def _members_in_force() -> QuerySet[Member]:
    return Member.objects.filter(revoked_at=None).exclude(user__is_active=False)


def member_with(token: str) -> Member | None:
    """Whose link or API token this is, unless it was revoked or its account is suspended."""
    if not (token.isascii() and token.isalnum()):
        return None
    return next(iter(_member_with(token)), None)


@prepared
def _member_with(token: str) -> QuerySet[Member]:
    return _members_in_force().filter(token=token).select_related("seat")


def join(request: HttpRequest, member: Member) -> None:
    """Let a browser act as a member from now on, and keep the place in its account if it has one.

    A GM who tries a player's link does not take that player's place.
    """
    if member.token not in request.session.get(_TOKENS, ()):
        request.session.cycle_key()
    _remember(request, _TOKENS, member.token)
    gms = members_of(request).filter(game=member.game, role__in=("gm", "co_gm"))
    if not member.is_gm and gms.exists():
        return
    note_joined(member)
    user = request.user
    if user.is_authenticated and member.user_id is None:
        member.user = user
        member.save(update_fields=["user"])


def note_joined(member: Member) -> None:
    """Record the first use of a link or token. From then on a GM who plays is not shown it."""
    if member.joined_at is None:
        member.joined_at = timezone.now()
        member.save(update_fields=["joined_at"])


def _remember(request: HttpRequest, kind: str, secret: str) -> None:
    known = request.session.get(kind, [])
    if known[-1:] != [secret]:
        request.session[kind] = [*(each for each in known if each != secret), secret][
            -_MOST_REMEMBERED:
        ]
