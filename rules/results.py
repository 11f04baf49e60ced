"""The JSON result, which the command line and the API both give."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from rules.dice import Roll
from rules.events import Event, Viewer, rolls_in, seen_by
from rules.phrases import say
from rules.posts import read_back
from rules.problems import Problem
from rules.ruleset import Ask, Orders, Over, Ruleset, State


class PostProblem(Struct, frozen=True):
    """A problem with whose it is, and the text of the post at whose words it points."""

    problem: Problem
    seat: str | None = None
    text: str = ""

    @property
    def words(self) -> str:
        span = self.problem.span
        return self.text[span[0] : span[1]] if span else ""


def json_result(
    ruleset: Ruleset[State, Any, Orders],
    state: State,
    viewer: Viewer,
    language: str,
    *,
    events: Iterable[Event] = (),
    declared: Mapping[str, Orders] | None = None,
    problems: Sequence[PostProblem] = (),
) -> dict[str, Any]:
    """The result as plain data, cut to what the viewer may see. ``declared`` is disclosed."""
    declared = declared or {}
    view = ruleset.view(state, viewer, declared)
    ask = ruleset.awaiting(state)
    seen = seen_by(viewer, events)
    return {
        "state": ruleset.position(view),
        "awaiting": json_ask(ask, language) if isinstance(ask, Ask) else None,
        "declared": {
            seat: read_back(ruleset, view, orders, language) for seat, orders in declared.items()
        },
        "over": isinstance(ask, Over),
        "winner": ask.winner if isinstance(ask, Over) else None,
        "winners": list(ask.winners) if isinstance(ask, Over) else [],
        **json_problems(problems, language),
        "events": _json_events(seen, language),
        "rolls": _json_rolls(rolls_in(seen)),
    }


def json_ask(ask: Ask, language: str) -> dict[str, Any]:
    return {
        "title": say(ask.title, language),
        "waves": [list(wave.seats) for wave in ask.waves],
        "sealed": [seat for wave in ask.waves if not wave.is_open for seat in wave.seats],
        "battles": [
            {
                "key": battle.key,
                "place": battle.place,
                "ruleset": battle.ruleset,
                "seats": list(battle.seats),
            }
            for battle in ask.battles
        ],
    }


def json_problems(problems: Sequence[PostProblem], language: str) -> dict[str, Any]:
    """The keys ``refused`` and ``problems``."""
    refused = (each.seat for each in problems if each.problem.blocking and each.seat is not None)
    return {
        "refused": list(dict.fromkeys(refused)),
        "problems": [
            {
                "seat": each.seat,
                "place": each.problem.place,
                "text": say(each.problem.message, language),
                "code": each.problem.message.code,
                "blocking": each.problem.blocking,
                "rule": each.problem.rule,
                "line": each.problem.line,
                "span": each.problem.span,
                "words": each.words,
            }
            for each in problems
        ],
    }


def _json_events(events: Sequence[Event], language: str) -> list[dict[str, Any]]:
    plain = msgspec.to_builtins([happening.values for happening in events])
    return [
        {
            "code": happening.code,
            "text": say(happening.message, language),
            "level": happening.level,
            "rule": happening.rule,
            "seat": happening.seat,
            "values": values,
            "rolls": [roll.name for roll in happening.rolls] if happening.rolls else [],
        }
        for happening, values in zip(events, plain, strict=True)
    ]


def _json_rolls(rolls: Sequence[Roll]) -> list[dict[str, Any]]:
    plain: list[dict[str, Any]] = msgspec.to_builtins(list(rolls))
    for roll, fields in zip(rolls, plain, strict=True):
        fields["purpose"] = roll.purpose
    return plain
