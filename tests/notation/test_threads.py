"""A seat's posts from a thread are read as one text, with an "EDIT:" line before each later one."""

import pytest

from tests.notation.test_talk import meaning

# An earlier order for one piece, a later one for another, and an order for "the rest" or "all".
POSTS = {
    "army": ("Basilisk breakthrough", "Ogryns storm", "counterattack"),
    "gothic": ("Agrippa forward 20", "Cobra-1 forward 25", "forward 15"),
    "hexfleet": ("Burza forward 2", "Lightning forward 3", "forward 1"),
    "galaxy": ("Fleet 2 to Medusa", "Fleet 1 to Medusa", "to Vega"),
}


@pytest.mark.parametrize("key", POSTS)
@pytest.mark.parametrize("form", ["{}, the rest {}", "{}\nThe rest {}", "all {1}"])
def test_a_whole_later_post_takes_in_the_pieces_of_the_earlier(key, form):
    earlier, named, common = POSTS[key]
    later = form.format(named, common)
    assert meaning(key, f"{earlier}\nEDIT:\n{later}") == meaning(key, later)


@pytest.mark.parametrize("key", POSTS)
def test_a_later_post_for_the_rest_alone_spares_the_pieces_of_the_earlier(key):
    earlier, _, common = POSTS[key]
    rest = f"the rest {common}"
    assert meaning(key, f"{earlier}\nEDIT:\n{rest}") == meaning(key, f"{earlier}, {rest}")


def test_a_later_post_that_only_adds_spares_them_too():
    later = "Ogryns storm, the rest counterattack"
    joined = meaning("army", f"Basilisk breakthrough\nEDIT:\nAlso {later}")
    assert joined == meaning("army", f"Basilisk breakthrough, {later}")
