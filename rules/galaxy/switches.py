"""The campaign's house rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from rules.battle_rules import Theatre
from rules.fields import Field, Option, Setting
from rules.figures.editing import switches_of
from rules.galaxy.battle_games import battle_games, default_game, game_for, game_name
from rules.galaxy.state import HouseRules
from rules.phrases import message

_FIXED = switches_of("galaxy", HouseRules)


def _choice_of_game(key: str, theatre: Theatre) -> Field:
    games = [game for game, rules in battle_games().items() if theatre in rules.theatres]
    return Field(
        key=key,
        label=message(f"galaxy.switch.{key}.label"),
        help=message(f"galaxy.switch.{key}.help"),
        kind="choice",
        value=games[0],
        options=tuple(Option(game, game_name(game)) for game in games),
        rule="C16",
    )


class _Switches(Sequence[Field]):
    """Listed on use, because the other games cannot be loaded while this one is loading."""

    def __iter__(self) -> Iterator[Field]:
        yield _choice_of_game("fleet_battles", "space")
        yield _choice_of_game("ground_battles", "ground")
        yield from _FIXED

    def __getitem__(self, index: Any) -> Any:
        return [*iter(self)][index]

    def __len__(self) -> int:
        return 2 + len(_FIXED)


SWITCHES: Sequence[Field] = _Switches()


def as_house_rules(values: Mapping[str, Setting]) -> HouseRules:
    rules = msgspec.convert(values, HouseRules)
    is_usual = rules.ground_battles == default_game()
    return msgspec.structs.replace(rules, ground_battles=msgspec.UNSET) if is_usual else rules


def house_rules(rules: HouseRules) -> dict[str, Setting]:
    """Every switch's value."""
    return msgspec.structs.asdict(rules) | {"ground_battles": game_for(rules, "ground")}
