"""Seeded turns of every ruleset with a GM who meddles, before the orders and after them."""

from functools import cache
from random import Random
from typing import Any, NamedTuple

from rules.adjudication import OfflineGame
from rules.amendments import house_rules_piece, make_edit
from rules.dice import throwaway_dice
from rules.events import GM
from rules.fields import Edit
from rules.play import TurnInputs, play_turn, starting_position
from rules.problems import Refused
from rules.registry import get_ruleset, scenario_files
from rules.ruleset import Ask
from tests.games.sparring import random_orders, scenario

ASKS = 10


class Corrected(NamedTuple):
    before: Any
    after: Any
    events: tuple


def random_value(field, rng):
    keys = [option.key for option in field.options]
    match field.kind:
        case "integer" | "number":
            near = rng.choice([0, 1, field.value - 1, field.value + 2, field.value * 2])
            return min(max(near, field.low), field.high)
        case "choice":
            return rng.choice(keys)
        case "choices":
            return tuple(key for key in keys if rng.random() < 0.3)
        case "flag":
            return not field.value
    return f"0{rng.randint(1, 7)}:0{rng.randint(1, 7)}"


def random_edit(ruleset, state, when, rng):
    view = ruleset.view(state, GM, {})
    pieces = [house_rules_piece(ruleset, view), *ruleset.pieces(view)]
    piece = rng.choice(pieces)
    fields = [f for f in piece.fields if rng.random() < 0.3 or (f.key == "name" and not piece.id)]
    values = {field.key: random_value(field, rng) for field in fields}
    action = "remove" if piece.removable and rng.random() < 0.2 else "change"
    return Edit(
        action=action if piece.id else "add",
        kind=piece.kind,
        id=piece.id,
        values=values,
        reason="Testing",
        when=when,
    )


def random_edits(ruleset, state, when, count, rng):
    edits = []
    for _ in range(count):
        edit, dice = random_edit(ruleset, state, when, rng), throwaway_dice(0)
        try:
            edited = make_edit(ruleset, state, edit, dice).state
        except Refused:
            continue
        if when == "after" or not dice.rolls:
            state = edited
            edits.append(edit)
    return tuple(edits)


def correct_a_game(key, name, seed):
    ruleset, rng = get_ruleset(key), Random(seed)
    state = ruleset.setup(scenario(key, name), throwaway_dice(seed)).state
    for number in range(ASKS):
        if not isinstance(ruleset.awaiting(state), Ask):
            return
        edits = random_edits(ruleset, state, "before", rng.choice([0, 0, 1]), rng)
        before = starting_position(ruleset, state, edits).state
        given = {}
        if isinstance(ask := ruleset.awaiting(before), Ask):
            fought = {b.id: OfflineGame(b.ruleset, b.scenario, b.id) for b in ask.battles}
            given["outcomes"] = {id_: battle.play_out() for id_, battle in fought.items()}
            if number % 3 == 2:
                given["orders"] = random_orders(ruleset, before, rng)
            else:
                given["commanded"] = ask.seats
        ready = play_turn(ruleset, state, TurnInputs(edits=edits, **given), throwaway_dice(number))
        edits += random_edits(ruleset, ready.state, "after", rng.choice([0, 2, 5]), rng)
        result = play_turn(ruleset, state, TurnInputs(edits=edits, **given), throwaway_dice(number))
        yield Corrected(before, result.state, result.events)
        state = result.state


@cache
def corrected_turns(key, seeds=range(2)):
    games = (correct_a_game(key, name, seed) for name in scenario_files(key) for seed in seeds)
    return [turn for game in games for turn in game]
