import pytest

from proofs.benchmark.commanders import commander_wins
from proofs.benchmark.figures import Figure, rows
from proofs.benchmark.forces import SIZED, demo
from proofs.benchmark.recording import Recording


@pytest.mark.parametrize(("key", "battles"), [("army", 20), ("hexfleet", 12)])
def test_the_commander_beats_random_orders_three_times_in_four(key, battles):
    assert sum(commander_wins(key, seed) for seed in range(battles)) >= 0.75 * battles


@pytest.mark.parametrize("key", SIZED)
def test_the_benchmarks_posts_are_understood_as_they_were_typed(key, capsys):
    scenario, usual, _ = SIZED[key]
    for game in (
        Recording(key, demo(key).scenario, 0, 3),
        Recording(key, scenario(usual // 10), 1, 3),
    ):
        game.from_posts_to_maps()
        assert game.units_ordered >= len(game.turns) == 3
    assert not capsys.readouterr().err


def test_a_missed_goal_is_marked_whichever_way_it_points():
    figures = [
        Figure("Time", "3 ms", "2 ms", 1.5, at_most=1.2),
        Figure("Rate", "3/s", "4/s", 0.75, at_least=0.5),
        Figure("Rate", "1/s", "4/s", 0.25, at_least=0.5),
    ]
    assert list(rows(figures)) == [
        "| Time | 3 ms | 2 ms | 1.50× | ≤ 1.2× | **no** |",
        "| Rate | 3/s | 4/s | 0.75× | ≥ 0.5× | yes |",
        "| Rate | 1/s | 4/s | 0.25× | ≥ 0.5× | **no** |",
    ]
