"""Seeded games written down as forum posts, to be read and played again under the stopwatch."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

import msgspec

from gm_portal.reports.svg import write_svg
from proofs.benchmark.figures import Unsound
from rules.adjudication import OfflineGame
from rules.dice import Dice
from rules.events import GM, PUBLIC, seen_by
from rules.phrases import LANGUAGES
from rules.play import TurnInputs, play_turn, view_of_seat
from rules.posts import counts, read_back, read_post
from rules.registry import get_ruleset
from rules.results import json_result
from rules.ruleset import Ask, Inputs, Result
from rules.scenario import Scenario

_CHATTER = {
    "en": ("Hi all!", "gl hf :)", "Good luck, everyone"),
    "ru": ("Всем привет!", "ну-ну)))", "Извиняюсь за задержку"),
    "pl": ("Cześć wszystkim!", "powodzenia xD", "Przepraszam za spóźnienie"),
}
_HABITS: tuple[Callable[[str], str], ...] = (
    str,
    str.lower,
    lambda post: post.translate(str.maketrans("ąćęłńóśźżё", "acelnoszzе")),
    lambda post: "\n".join(f"[b]{line}[/b]" for line in post.splitlines()),
    lambda post: "\n".join(f"- {line}" for line in post.splitlines()),
)


def _galaxy_units(orders: Any) -> int:
    """A fleet or army counts once however much it is told, as does each other order."""
    armies = {each.army for each in (*orders.embarks, *orders.landings, *orders.boardings)}
    fleets = {each.fleet for each in (*orders.embarks, *orders.moves)}
    others = (orders.builds, orders.regroups, orders.disbands, orders.treaties)
    return len(armies) + len(fleets) + sum(map(len, others))


_UNITS_ORDERED: dict[str, Callable[[Any], int]] = {
    "army": lambda orders: len({each.unit for each in (*orders.units, *orders.cells)}),
    "galaxy": _galaxy_units,
    "hexfleet": lambda orders: len(orders.ships),
    "gothic": lambda orders: len(orders.ships),
}


@dataclass(frozen=True)
class _Turn:
    before: Any
    posts: dict[str, str]
    inputs: TurnInputs
    dice_key: bytes
    result: Result[Any]


class Recording:
    """The first turns of a game between default commanders, who post in all the languages."""

    def __init__(self, key: str, scenario: Scenario, seed: int, turns: int) -> None:
        self._ruleset = get_ruleset(key)
        self._language = LANGUAGES[seed % len(LANGUAGES)]
        self._chance = Random(seed)
        self.turns: list[_Turn] = []
        self.units_ordered = 0
        state = self._ruleset.setup(scenario, Dice(f"{seed}".encode())).state
        while len(self.turns) < turns and isinstance(ask := self._ruleset.awaiting(state), Ask):
            self.turns.append(self._record(state, ask, f"{seed} {len(self.turns)}"))
            state = self.turns[-1].result.state

    def play(self) -> None:
        """Every turn: each seat's view, the check of its typed orders, and the rules."""
        ruleset = self._ruleset
        for turn in self.turns:
            orders = turn.inputs.orders
            for seat, own in orders.items():
                ruleset.check(view_of_seat(ruleset, turn.before, seat, orders), own)
            ruleset.resolve(turn.before, Inputs(orders, turn.inputs.outcomes), Dice(turn.dice_key))

    def read(self) -> None:
        """Every post, from its text to typed orders."""
        for turn in self.turns:
            for seat, post in turn.posts.items():
                view = view_of_seat(self._ruleset, turn.before, seat, turn.inputs.orders)
                self._ruleset.parse(view, post)

    def report(self) -> None:
        """Every turn's JSON result as bytes, with each event put into words."""
        for turn in self.turns:
            state, events = turn.result.state, turn.result.events
            msgspec.json.encode(
                json_result(self._ruleset, state, GM, self._language, events=events)
            )

    def draw(self) -> None:
        """Every turn's public map, from the stored result to the SVG's text."""
        for turn in self.turns:
            view = self._ruleset.view(turn.result.state, PUBLIC, {})
            scene = self._ruleset.draw(view, seen_by(PUBLIC, turn.result.events), None)
            write_svg(scene, self._language)

    def from_posts_to_maps(self) -> None:
        self.read()
        self.play()
        self.report()
        self.draw()

    def _record(self, state: Any, ask: Ask, seed: str) -> _Turn:
        ruleset = self._ruleset
        orders: dict[str, Any] = {}
        posts = {}
        for seat in ask.seats:
            view = view_of_seat(ruleset, state, seat, orders)
            meant = ruleset.command(view)
            language = self._chance.choice(LANGUAGES)
            plain = read_back(ruleset, view, meant, language)
            posts[seat] = self._as_typed(plain, language)
            reading = read_post(ruleset, view, posts[seat])
            plain_reading = read_post(ruleset, view, plain)
            if not counts(reading):
                print(f"Refused, and posted again plainly:\n{posts[seat]}", file=sys.stderr)
                posts[seat], reading = plain, plain_reading
            if not counts(reading) or reading.orders != plain_reading.orders:
                raise Unsound(f"This {ruleset.key} post was misread:\n{posts[seat]}")
            orders[seat] = reading.orders
            self.units_ordered += _UNITS_ORDERED[ruleset.key](reading.orders)
        outcomes = {
            battle.id: OfflineGame(battle.ruleset, battle.scenario, seed).play_out()
            for battle in ask.battles
        }
        inputs = TurnInputs(orders=orders, outcomes=outcomes)
        result = play_turn(ruleset, state, inputs, Dice(seed.encode()))
        return _Turn(state, posts, inputs, seed.encode(), result)

    def _as_typed(self, plain: str, language: str) -> str:
        """Orders with a player's habits, and at times a quote or a word to the others."""
        post = self._chance.choice(_HABITS)(plain)
        chatter = self._chance.choice(_CHATTER[language])
        openings = ("", "", f"{chatter}\n", f"[quote=GM]{chatter}[/quote]\n")
        return self._chance.choice(openings) + post
