from gm_portal.channels.posting.forms import TargetForm
from tests.channels.posting.forums import ADDRESSES, KEY


def add_target(hosted, forum="discord", **options):
    usual = {"address": ADDRESSES[forum], "key": KEY, "language": "en", "posts_battles": True}
    form = TargetForm(usual | options)
    assert form.is_valid(), form.errors
    assert form.add_to(hosted.game)
    return hosted.game.posting_targets.last()


def act(hosted, action, who="gm", **fields):
    page = f"{hosted.url}posting/"
    return hosted.browser(who).post(page, {"action": action, **fields}, follow=True)
