"""The scenarios that come with the portal, to practise on or to start a game from."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

from rules.gamefile import GameFile, read_game_file
from rules.phrases import Message, message, say
from rules.registry import playable, scenario_files
from rules.scenario import Seat


@dataclass(frozen=True)
class Shipped:
    ruleset_key: str
    name: str

    @property
    def title(self) -> Message:
        return message(f"{self.ruleset_key}.scenario.{self.name}.title")

    @property
    def about(self) -> Message:
        return message(f"{self.ruleset_key}.scenario.{self.name}.about")

    @property
    def text(self) -> str:
        return scenario_files(self.ruleset_key)[self.name].decode()

    @cached_property
    def _as_shipped(self) -> GameFile:
        return read_game_file(self.text)

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self._as_shipped.scenario.seats())

    @property
    def seat_names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def file(self, language: str) -> GameFile:
        """A fresh start: dice that anyone can read in the portal's source would be no dice."""
        return replace(
            self._as_shipped,
            title=say(self.title, language),
            language=language,
            seed=None,
            dice={},
            turns=(),
        )


@cache
def shipped_with(ruleset_key: str) -> tuple[Shipped, ...]:
    return tuple(Shipped(ruleset_key, name) for name in scenario_files(ruleset_key))


def find_shipped(ruleset_key: str, name: str) -> Shipped | None:
    known = shipped_with(ruleset_key) if ruleset_key in playable() else ()
    return next((each for each in known if each.name == name), None)
