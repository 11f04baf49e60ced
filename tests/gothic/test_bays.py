"""Two kinds of craft from one carrier's bays."""

import pytest

from rules.posts import read_post
from tests.games.test_rewording import position


@pytest.mark.parametrize(
    ("fighters", "bombers", "grounded"),
    [
        ("fighters", "bombers", ["bombers"]),
        ("fighters", "4 bombers", ["fighters"]),
        ("1 fighter", "bombers", []),
        ("2 fighters", "2 bombers", []),
    ],
)
def test_squadrons_that_the_bays_have_no_room_for_are_pointed_out(fighters, bombers, grounded):
    text = f"Warden: launch {fighters} at Unclean; launch {bombers} at Deathbane"
    problems = read_post(*position("gothic"), text).problems
    warned = [p for p in problems if p.message.code == "gothic.check.no_squadrons_left"]
    assert [text[slice(*p.span)].split()[1] for p in warned] == grounded
