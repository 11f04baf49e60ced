from html.parser import HTMLParser

import pytest

from gm_portal.turns.models import Game
from gm_portal.turns.rollback import roll_back
from tests.cast import POSTS, THREE_CAPTAINS, host

HOSTILE = '[url=x]<b>*@everyone"&'


def tags_of(markup):
    """Each opening tag's name with its attributes, as an independent parser reads them."""
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
    parser.feed(markup)
    return tags


@pytest.fixture
def played(db):
    hosted = host()
    hosted.play(POSTS)
    return hosted


@pytest.fixture
def private(played):
    Game.objects.update(visibility=Game.Visibility.PRIVATE)
    return played


@pytest.fixture
def withdrawn(played):
    roll_back(played.game.latest.turn, "A slip", keep_orders=False)
    return played


@pytest.fixture
def hostile(db):
    hosted = host(THREE_CAPTAINS.replace("Excelsior", f"'{HOSTILE}'"))
    Game.objects.update(title=f"{HOSTILE}\x08")
    hosted.play({"G3": "forward 1", "G1": "to 03:03, fire at G2"})
    return hosted
