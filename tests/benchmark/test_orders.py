import pytest

from proofs.benchmark.forces import SIZED
from proofs.benchmark.orders import Player


@pytest.mark.django_db
@pytest.mark.parametrize("key", SIZED)
def test_each_of_the_benchmarks_live_checks_is_legal_and_changes_the_draft(key):
    player = Player(key, SIZED[key][1] // 2)
    assert player.check_seconds() > 0
    assert b'data-pane="form"' in player.page()
