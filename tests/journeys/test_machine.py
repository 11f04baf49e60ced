"""GM_PORTAL_STEPS=10000 runs the machine that long, and -s prints what it did."""

import os
from functools import partial

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.journeys.machine import DONE, Table

STEPS = int(os.environ.get("GM_PORTAL_STEPS", 500))
SHARES = {"hexfleet": 0.15, "army": 0.15, "gothic": 0.15, "galaxy": 0.15, "campaign": 0.4}
STEPS_A_GAME = 40


@pytest.mark.django_db
@pytest.mark.parametrize("kind", SHARES)
def test_every_promise_holds_whatever_the_gm_and_the_players_do(kind):
    DONE.clear()
    few_games = settings(
        max_examples=2,
        stateful_step_count=STEPS_A_GAME,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    rounds = 0
    while DONE["steps"] < STEPS * SHARES[kind]:
        rounds += 1
        run_state_machine_as_test(seed(rounds)(partial(Table, kind, rounds)), settings=few_games)
    print(kind, dict(DONE))
    assert DONE["published"]
