"""What a game adds to the portal's pages. See docs/adding-a-game.md."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.urls import URLResolver, include, path

from rules.registry import get_ruleset, playable


@dataclass(frozen=True, kw_only=True)
class Pages:
    """``PAGES`` in the module ``pages`` of the Django app that a ruleset names.

    The app's ``templates``, ``static`` and ``locale`` folders are found as any app's are.
    """

    order_form: type[Any] | None = None
    """An ``OrderForm``. Without one, players have only the text."""
    setup_route: str = ""
    """The name of a route without arguments. "New game" links to it with ``?ruleset=KEY``."""
    panel: str = ""
    """A template for a card on the live page. It gets ``access``, ``game`` and ``turn``."""
    menu: str = ""
    """A template of ``nav_link`` tags for the main menu."""
    kept_by: Callable[[Any], QuerySet[Any]] | None = None
    """An account's rows outside any game. They count in its quota, and are deleted with it."""
    urls: str = ""
    """A module of routes."""
    api_urls: str = ""
    """A module of routes under /api/v1/."""


_Kind = TypeVar("_Kind", bound=Pages)


def pages_of(ruleset_key: str) -> Pages:
    """A game whose pages fail to load is played without them."""
    loaded = _loaded(ruleset_key)
    return loaded if isinstance(loaded, Pages) else Pages()


def games_with(kind: type[_Kind]) -> dict[str, _Kind]:
    """The games whose declaration is of this kind, by key."""
    return {key: pages for key in playable() if isinstance(pages := pages_of(key), kind)}


def game_routes(*, api: bool = False) -> list[URLResolver]:
    modules = (pages.api_urls if api else pages.urls for pages in games_with(Pages).values())
    return [path("", include(module)) for module in dict.fromkeys(modules) if module]


def rows_kept_by(account: Any) -> list[QuerySet[Any]]:
    return [pages.kept_by(account) for pages in games_with(Pages).values() if pages.kept_by]


def page_failures() -> list[str]:
    return [loaded for key in playable() if isinstance(loaded := _loaded(key), str)]


@cache
def _loaded(key: str) -> Pages | str:
    """The declaration, or what is wrong with it."""
    app = get_ruleset(key).pages
    if not app:
        return Pages()
    try:
        pages: Pages = import_module(f"{app}.pages").PAGES
        for routes in filter(None, (pages.urls, pages.api_urls)):
            import_module(routes)
    except Exception as error:
        cause = f"{app}.pages failed to load ({type(error).__name__}: {error})"
        return f"The game “{key}” is played without its own pages: {cause}."
    return pages
