"""Which games are installed, and where their files lie. Nothing here loads a game's rules."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from importlib.resources.abc import Traversable

GROUP = "gm_portal.games"


class Unavailable(LookupError):
    """A game that cannot be played here. The cause is for the operator, in English."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"The game “{key}” cannot be played: {cause}.")
        self.key = key
        self.cause = cause


@cache
def installed_games() -> dict[str, list[EntryPoint]]:
    """Every key in alphabetical order, with the entry points that claim it."""
    claims: dict[str, list[EntryPoint]] = {}
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value)):
        claims.setdefault(entry.name, []).append(entry)
    return claims


def entry_point(key: str) -> EntryPoint:
    """The one claim to a key. Of two, neither is chosen: stored games could get the wrong rules."""
    claims = installed_games().get(key, [])
    if not claims:
        raise Unavailable(key, "no installed package provides it")
    if len(claims) > 1:
        packages = " and ".join(entry.dist.name if entry.dist else entry.value for entry in claims)
        raise Unavailable(key, f"the packages {packages} claim the same key; uninstall one")
    return claims[0]


def is_built_in(key: str) -> bool:
    """Whether the game comes with the portal, so that every installation has it."""
    return entry_point(key).module.startswith(f"{__package__}.")


def game_files(key: str, folder: str) -> list[Traversable]:
    """What lies in a folder beside the module that holds a game's ruleset, in order of name."""
    module = entry_point(key).module
    place = files(module.rpartition(".")[0] or module) / folder
    return sorted(place.iterdir(), key=lambda path: path.name) if place.is_dir() else []
