"""Which games are installed, and where their files lie. Nothing here loads a game's rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from importlib.resources.abc import Traversable

GROUP = "gm_portal.games"


class Unavailable(Exception):
    """A game that cannot be played here, and why, in English.

    Anyone may be told the ``cause``. The ``detail`` may quote a package's error, and is for the
    operator.
    """

    def __init__(self, key: str, cause: str, detail: str = "") -> None:
        super().__init__(key, cause, detail)
        self.key = key
        self.cause = cause
        self.detail = detail

    def __str__(self) -> str:
        detail = self.detail and f" ({self.detail})"
        return f"The game “{self.key}” cannot be played: {self.cause}{detail}."


@contextmanager
def loading(key: str) -> Iterator[None]:
    """Whatever a game's package raises in here stops only that game."""
    try:
        yield
    except Unavailable:
        raise
    except Exception as error:
        detail = f"{entry_point(key).value}: {type(error).__name__}: {error}"
        raise Unavailable(key, "its package fails to load", detail) from error


@cache
def installed_games() -> dict[str, list[EntryPoint]]:
    """Every key in alphabetical order, with the entry points that claim it."""
    claims: dict[str, list[EntryPoint]] = {}
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.name):
        claims.setdefault(entry.name, []).append(entry)
    return claims


def entry_point(key: str) -> EntryPoint:
    """The one claim to a key. Of two, neither is chosen: stored games could get the wrong rules."""
    claims = installed_games().get(key, [])
    if not claims:
        raise Unavailable(key, "no installed package provides it")
    if len(claims) > 1:
        names = sorted(entry.dist.name if entry.dist else entry.value for entry in claims)
        raise Unavailable(key, f"the packages {' and '.join(names)} claim the same key")
    return claims[0]


def is_built_in(key: str) -> bool:
    """Whether the game comes with the portal, so that every installation has it."""
    return entry_point(key).module.startswith(f"{__package__}.")


def game_files(key: str, folder: str) -> list[Traversable]:
    """What lies in a folder beside the module that holds a game's ruleset, in order of name."""
    module = entry_point(key).module
    with loading(key):
        place = files(module.rpartition(".")[0] or module) / folder
    return sorted(place.iterdir(), key=lambda path: path.name) if place.is_dir() else []
