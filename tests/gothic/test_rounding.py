"""Measures are compared to a hundredth (G1)."""

import pytest

from rules.dice import throwaway_dice
from rules.gothic.battle import Battle
from rules.gothic.geometry import distance, quadrants_towards
from rules.gothic.orders import NEAREST
from rules.gothic.state import Sheet
from rules.gothic.targets import candidates
from tests.gothic.table import battle, ship


@pytest.mark.parametrize(
    ("heading", "quadrants"),
    [
        (44.99, ("front",)),
        (44.996, ("front", "left")),
        (45.01, ("left",)),
        (135.004, ("left", "rear")),
        (225.01, ("right",)),
        (314.996, ("front", "right")),
    ],
)
def test_a_border_between_quadrants_is_a_hundredth_of_a_degree_wide(heading, quadrants):
    assert quadrants_towards((0, 0), heading, (0, 10)) == quadrants


def test_a_range_or_an_edge_that_is_passed_by_less_than_half_a_hundredth_is_not_passed():
    assert distance((0, 0), (30.004, 0)) <= 30
    assert distance((0, 0), (30.006, 0)) > 30
    assert Sheet().holds((297.004, -0.004))
    assert not Sheet().holds((297.006, 100))


@pytest.mark.parametrize(("first_at", "nearest"), [(120.004, "First"), (120.006, "Second")])
def test_of_two_enemies_as_near_the_earlier_is_the_nearest(first_at, nearest):
    enemies = [ship("First", "Murder", first_at, 100), ship("Second", "Murder", 80, 100)]
    state = battle([ship("Seeker", "Lunar", 100, 100)], enemies)
    found = candidates(Battle(state, throwaway_dice(0)), state.ships[0], NEAREST)[0]
    assert found.name == nearest
