"""Notices and posting on a real portal and its worker, against a loopback mock."""

from threading import Event

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.cast import THREE_CAPTAINS
from tests.channels.mock import HANG_UP, serving
from tests.channels.posting.forums import KEY, Forums
from tests.servers import running_portal

pytestmark = pytest.mark.services

PATIENCE = 120_000


@pytest.fixture
def portal(tmp_path):
    with running_portal(tmp_path, GM_PORTAL_PRIVATE_NETWORKS="127.0.0.1") as portal:
        yield portal


def publish(portal, game, number):
    turn = f"{portal.url}/api/v1/games/{game['game']}/turns/{number}/"
    gm = {"headers": {"Authorization": f"Bearer {game['gm']['token']}"}, "timeout": 60}
    requests.post(f"{turn}lock/", **gm).raise_for_status()
    portal.wait_until(lambda: "id" in requests.get(f"{turn}preview/", **gm).json())
    seen = requests.get(f"{turn}preview/", **gm).json()["id"]
    requests.post(f"{turn}approve/", json={"resolution": seen}, **gm).raise_for_status()
    portal.wait_until(lambda: requests.get(turn, **gm).ok)


def test_turns_go_on_while_a_forum_hangs_and_the_gm_settles_it(portal, phone, tmp_path):
    (tmp_path / "game.yaml").write_text(THREE_CAPTAINS, encoding="utf-8")
    game = portal.load(tmp_path / "game.yaml")
    forums, let_go = Forums(), Event()

    def answer(call):
        if call.path.startswith("/hook/"):
            return 200, {}
        if call.method == "POST" and not let_go.is_set():
            let_go.wait(120)
            return HANG_UP
        return forums(call)

    with serving() as outside:
        outside.answer = answer
        phone.set_default_timeout(PATIENCE)
        phone.goto(f"{portal.url}/join/{game['gm']['token']}/")
        phone.goto(f"{portal.url}/g/{game['game']}/notices/")
        phone.get_by_label("messenger address").fill(f"json://{outside.host}/hook/{KEY}")
        phone.get_by_role("button", name="Add the address").click()
        phone.get_by_role("button", name="Send a test").click()
        expect(phone.get_by_text("Delivered", exact=True)).to_be_visible(timeout=PATIENCE)
        assert_usable(phone)

        phone.goto(f"{portal.url}/g/{game['game']}/posting/")
        assert_usable(phone)
        webhook = f"http://{outside.host}/api/webhooks/42/{KEY}?thread_id=7"
        phone.locator("[name=address]").fill(webhook)
        phone.get_by_role("button", name="Start posting there").click()
        expect(phone.get_by_role("heading", name="Discord")).to_be_visible(timeout=PATIENCE)
        publish(portal, game, 1)
        portal.wait_until(lambda: any("wait" in call.query for call in outside.calls))
        publish(portal, game, 2)
        phone.reload()
        let_go.set()
        expect(phone.get_by_text("Outcome unknown")).to_be_visible(timeout=PATIENCE)
        expect(phone.get_by_text("Delivered", exact=True)).to_be_visible(timeout=PATIENCE)
        assert_usable(phone)
        phone.get_by_role("button", name="Send it again").click()
        expect(phone.get_by_text("Delivered", exact=True)).to_have_count(2, timeout=PATIENCE)

    assert len(forums.pictures) == 2
    assert KEY not in portal.log
    assert "Traceback" not in portal.log
