"""The operator's first visit, an invitation, a seat's link without JavaScript, and deleting."""

import re

from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.cast import THREE_CAPTAINS
from tests.strangers.cast import PASSWORD


def sign_up(page, link, name):
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    page.get_by_role("button", name="Create an account").click()


def test_an_operator_invites_a_gm_who_later_deletes_a_game(portal, new_page, tmp_path):
    operator, gm = new_page(phone=True), new_page(phone=True)
    sign_up(operator, re.search(r"http\S+", portal.run("operator").stdout)[0], "warden")
    assert_usable(operator)
    operator.get_by_role("link", name="Invite someone").click()
    operator.get_by_label("Whom it is for").fill("Olek")
    operator.get_by_role("button", name="Save", exact=True).click()
    sign_up(gm, operator.locator("code").inner_text(), "invited")

    file = tmp_path / "game.yaml"
    file.write_text(THREE_CAPTAINS, encoding="utf-8")
    game = portal.load(file)
    player = new_page(phone=True, java_script_enabled=False)
    player.goto(game["seats"]["G1"]["link"])
    gm.goto(game["gm"]["link"])
    gm.goto(f"{gm.url}deletion/")
    gm.get_by_role("button", name="Warn the players and delete").click()
    assert_usable(gm)
    player.reload()
    expect(player.get_by_text("asked to delete this game")).to_be_visible()

    operator.goto("/operator/accounts/user/1/change/")
    for name in ("Accounts", "Invitations", "Games"):
        operator.get_by_role("link", name=name, exact=True).click()
        assert_usable(operator)
    operator.get_by_role("link", name="Three captains").first.click()
    operator.get_by_role("link", name="Delete").click()
    operator.get_by_role("link", name="Games", exact=True).click()
    operator.locator(".action-select").first.check()
    operator.locator("[name=action]").select_option("suspend")
    operator.get_by_role("button", name="Go").click()
    expect(operator.get_by_role("cell", name="Suspended")).to_be_visible()
