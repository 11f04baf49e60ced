"""Trying turns on a copy of the position as one seat sees it. Nothing here is stored."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from django.core import signing

from gm_portal.turns.models import Game
from gm_portal.turns.waves import declared, live_view
from rules.adjudication import OfflineGame
from rules.dice import Dice
from rules.events import Event, Viewer, seen_by
from rules.play import TurnInputs, disclosed, play_turn, typed, view_of_seat
from rules.posts import counts, read_post
from rules.problems import Problem, is_blocked
from rules.ruleset import AnyRuleset, Ask


class _Carried(msgspec.Struct):
    version: str
    state: msgspec.Raw
    declared: dict[str, Any]


@dataclass(frozen=True)
class Rivals:
    """The other seats' orders for a trial, and what is wrong with those that were typed."""

    orders: dict[str, Any]
    faults: dict[str, list[Problem]]


@dataclass(frozen=True)
class Sandbox:
    """An imagined state, with what the real turn had declared when it was copied."""

    ruleset: AnyRuleset
    seat: str
    state: Any
    declared: Mapping[str, Any]

    @classmethod
    def of(cls, game: Game, seat: str) -> "Sandbox":
        """A copy of the live position, made from the seat's view alone."""
        turn = game.live_turn()
        assert game.ruleset.imagine, "the caller asks has_sandbox"
        state = game.ruleset.imagine(live_view(game, turn, Viewer(seat)))
        return cls(game.ruleset, seat, state, declared(turn))

    @property
    def ask(self) -> Ask | None:
        ask = self.ruleset.awaiting(self.state)
        return ask if isinstance(ask, Ask) else None

    @property
    def asked(self) -> tuple[str, ...]:
        return self.ask.seats if self.ask else ()

    def sealed(self, game: Game) -> str:
        """The sandbox as text for a page to carry. It is signed, so the rules can trust it."""
        state = msgspec.Raw(msgspec.json.encode(self.state))
        carried = _Carried(self.ruleset.version, state, dict(self.declared))
        text = msgspec.json.encode(carried).decode()
        return signing.dumps(text, salt=_salt(game, self.seat), compress=True)

    @classmethod
    def unsealed(cls, game: Game, seat: str, text: str) -> "Sandbox | None":
        """None if it was altered, is another seat's, or comes from other rules."""
        ruleset = game.ruleset
        try:
            opened = signing.loads(text, salt=_salt(game, seat))
            carried = msgspec.json.decode(opened, type=_Carried)
            state = msgspec.json.decode(carried.state, type=ruleset.state_type)
            shown = {name: typed(ruleset, each) for name, each in carried.declared.items()}
        except (signing.BadSignature, msgspec.MsgspecError):
            return None
        return cls(ruleset, seat, state, shown) if carried.version == ruleset.version else None

    def rivals(self, texts: Mapping[str, str], own: Any = None) -> Rivals:
        """Each other seat's typed orders, or else its declared ones, or else the commander's.

        Without the seat's ``own`` orders, those who post after it are left out.
        """
        orders: dict[str, Any] = {}
        faults = {}
        for name in self.asked:
            if name == self.seat:
                if own is None:
                    break
                orders[name] = own
                continue
            view = view_of_seat(self.ruleset, self.state, name, orders)
            if text := texts.get(name, "").strip():
                reading = read_post(self.ruleset, view, text)
                if counts(reading):
                    orders[name] = reading.orders
                    continue
                faults[name] = [p for p in reading.problems if p.blocking or not reading.orders]
            shown = self.declared.get(name)
            is_usable = shown is not None and not is_blocked(self.ruleset.check(view, shown))
            orders[name] = shown if is_usable else self.ruleset.command(view)
        return Rivals(orders, faults)

    def shown_before(self, orders: Mapping[str, Any]) -> dict[str, Any]:
        """What the open waves before the seat's own declare of these orders."""
        shown: dict[str, Any] = {}
        for wave in self.ask.waves if self.ask else ():
            if self.seat in wave.seats:
                break
            if wave.is_open:
                shown |= disclosed(self.ruleset, orders, wave.seats)
        return shown

    def play(self, orders: Mapping[str, Any]) -> tuple["Sandbox", tuple[Event, ...]]:
        """One turn on fresh throwaway dice. Default commanders fight any battles in it."""
        seed = secrets.token_hex(16)
        outcomes = {
            battle.id: OfflineGame(battle.ruleset, battle.scenario, seed + battle.id).play_out()
            for battle in (self.ask.battles if self.ask else ())
        }
        inputs = TurnInputs(orders=dict(orders), outcomes=outcomes)
        result = play_turn(self.ruleset, self.state, inputs, Dice(seed.encode()))
        after = Sandbox(self.ruleset, self.seat, result.state, {})
        return after, seen_by(Viewer(self.seat), result.events)


def _salt(game: Game, seat: str) -> str:
    return f"sandbox/{game.pk}/{seat}"
