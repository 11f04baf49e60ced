"""Finding the game, the published result and the theme that a request names."""

from collections.abc import Callable

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from gm_portal.reports.palette import Theme
from gm_portal.site.language import asked_language
from gm_portal.site.prepared import prepared
from gm_portal.turns.access import access_of, find_game, is_share_key, unmarked
from gm_portal.turns.models import Game, Resolution

_THEMES: dict[str, Theme] = {"light": "light", "dark": "dark"}
# Most requests are answered from what was rendered before, and need none of these.
_BULKY = ("frozen_json", "state_json", "events_json", "record_json")
_LARGEST_NUMBER = 2**31 - 1


def published(game: Game, number: int) -> Resolution:
    """A turn's public result, even one that is withdrawn or was withheld; or 404."""
    resolution = _find(game.pk, number, _with_turn)
    resolution.turn.game = game
    return resolution


def shared(request: HttpRequest, game_id: str, number: int) -> Resolution:
    """The same for a route that gives only the public view, in one query.

    The session is read only for a private game without its key, so other replies do not vary
    by cookie.
    """
    if not (game_id.isascii() and game_id.isalnum()):
        raise Http404
    resolution = _find(game_id, number, _with_game)
    _admit(request, resolution.turn.game)
    return resolution


def shared_game(request: HttpRequest, game_id: str) -> Game:
    """A game that the reader may look at, or 404. A right ``?key=`` sets no cookie."""
    game = find_game(game_id)
    _admit(request, game)
    return game


def is_private(game: Game) -> bool:
    return game.root.visibility == Game.Visibility.PRIVATE


def audience_of(game: Game) -> str:
    """Who may cache a reply, in the words of ``Cache-Control``."""
    return "private" if is_private(game) else "public"


def theme_named(name: str | None) -> Theme | None:
    return _THEMES.get((name or "").lower())


def picture_look(request: HttpRequest, language: str) -> tuple[str, Theme]:
    """What ``?lang=`` and ``?theme=`` name; or else that language, and light."""
    return asked_language(request, language), theme_named(request.GET.get("theme")) or "light"


def _admit(request: HttpRequest, game: Game) -> None:
    if is_private(game) and not is_share_key(game, request.GET.get("key", "")):
        access_of(request, game.pk)


def _find(game_id: str, number: int, fetch: Callable[..., list[Resolution]]) -> Resolution:
    if not (0 <= number <= _LARGEST_NUMBER and (found := fetch(game_id, number))):
        raise Http404
    return found[0]


def _results(game_id: str, number: int) -> QuerySet[Resolution]:
    results = Resolution.objects.filter(
        published_at__isnull=False, turn__game_id=game_id, turn__number=number
    )
    return results.filter(unmarked("suspended_at", "turn__game__")).defer(*_BULKY)


_with_turn = prepared(lambda *which: _results(*which).select_related("turn"))
_with_game = prepared(lambda *which: _results(*which).select_related("turn__game__parent"))
