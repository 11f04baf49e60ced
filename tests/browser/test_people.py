"""A GM invites a player, who joins and is then replaced."""

import re

from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.cast import THREE_CAPTAINS


def test_a_player_is_invited_joins_and_is_replaced(portal, new_page, provoked, tmp_path):
    file = tmp_path / "game.yaml"
    file.write_text(THREE_CAPTAINS, encoding="utf-8")
    game = portal.load(file)
    home = f"/g/{game['game']}/"
    gm = new_page(permissions=["clipboard-read", "clipboard-write"])
    gm.goto(game["gm"]["link"])
    gm.get_by_role("link", name="People").click()
    seat = gm.get_by_role("region", name="G3")
    seat.get_by_role("button", name="Copy invitation").click()
    expect(seat.locator(".copied")).to_be_visible()
    assert game["seats"]["G3"]["link"] in gm.evaluate("navigator.clipboard.readText()")

    seat.get_by_role("link", name="Add a player").click()
    gm.get_by_label("Forum nickname").fill("Ola")
    gm.get_by_role("button", name="Make the link").click()
    link = re.search(r"http\S+", gm.get_by_label("Invitation").input_value())[0]

    player = new_page(phone=True)
    player.goto(link)
    player.goto(home + "me/")
    expect(player.get_by_label("Secret link")).to_have_value(link)
    assert_usable(player)

    gm.get_by_role("link", name="All people").click()
    ola = seat.get_by_role("listitem").filter(has_text="Ola")
    expect(ola).to_contain_text("Joined")
    assert_usable(gm)
    gm.set_viewport_size(player.viewport_size)
    assert_usable(gm)

    ola.get_by_role("link", name="Manage").click()
    gm.locator("summary", has_text="Replace the player").click()
    gm.get_by_label("Drop them").check()
    gm.get_by_label("The newcomer's forum nickname").fill("Jan")
    assert_usable(gm)
    gm.get_by_role("button", name="Replace the player").click()
    expect(gm.get_by_role("heading", name="Jan")).to_be_visible()

    provoked.append(f"404 (Not Found) ({link})")
    player.goto(link)
    expect(player.get_by_role("heading", name="This link does not work")).to_be_visible()

    gm.goto(home + "settings/")
    assert_usable(gm)
