import pytest

from proofs.benchmark.storage import FLEET_GAMES, GOAL, stored_turns


@pytest.mark.django_db
@pytest.mark.parametrize("key", FLEET_GAMES)
def test_the_fullest_turn_of_twenty_ships_is_stored_within_the_goal(key):
    (first,) = stored_turns(key, 1)
    assert 10_000 < first.rows <= GOAL
    assert 0 < first.picture < 100_000
