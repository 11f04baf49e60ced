"""A failed resolution as a game file."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

import msgspec

from gm_portal.turns.models import Resolution
from gm_portal.turns.resolving import dice_of
from gm_portal.turns.storing import as_json
from rules.files.plain_data import dump
from rules.play import play_turn


def game_file_of(resolution: Resolution) -> str:
    """A file that takes `adjudicate` to the same failure.

    It gives the faces that were rolled up to there, never the turn's secret.
    """
    turn = resolution.turn
    game = turn.game
    assert turn.base is not None
    dice = dice_of(resolution)
    with suppress(Exception):
        play_turn(game.ruleset, turn.base.state, resolution.frozen.inputs, dice)
    faces: dict[str, list[int]] = defaultdict(list)
    for roll in dice.rolls:
        if roll.purpose in game.ruleset.dice_purposes:
            faces[roll.purpose] += roll.faces
    scenario: dict[str, Any] = msgspec.json.decode(game.scenario_json)
    return dump(
        {
            "ruleset": game.ruleset_key,
            "title": game.title,
            "language": game.language,
            "rules": scenario["rules"],
            "setup": scenario["setup"],
            "dice": dict(faces),
            "resume": {"state": turn.base.state_json, "inputs": as_json(resolution.frozen.inputs)},
        }
    )
