"""A campaign's orders in a real browser, and a landing followed through its battle."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.tabletop import open_tab, read_back, ready, send, settle, sit, tap
from tests.browser.umpire import Umpire

CAMPAIGN = """
ruleset: galaxy
title: The road to Medusa
seed: browser
setup:
  sectors:
    Cadia:
      x: 0
      y: 0
      lanes: [Medusa]
      warp: [Abyss]
      planets: {Kasr: {owner: Guard, buildings: [camp]}}
    Medusa: {x: 100, y: 0, lanes: [Tartarus], planets: {Ash: {}, Slag: {owner: Orks}}}
    Abyss: {x: 0, y: 80}
    Tartarus: {x: 200, y: 60, planets: {Pit: {owner: Orks}}}
  seats:
    Guard:
      travel: [warp]
      types:
        Infantry: {kind: ground, durability: 90, limit: 5, building: camp}
        Cruiser: {kind: ship, durability: 60, limit: 2}
      fleets: {1: {sector: Cadia, units: {Cruiser: 1}}, 2: {sector: Cadia, units: {Cruiser: 1}}}
      armies: {1: {planet: Kasr, units: {Infantry: 3}}}
    Orks:
      production: in_ranks
      types:
        Boyz: {kind: ground, durability: 1, limit: 4}
        Rok: {kind: ship, durability: 60, limit: 1}
      fleets: {1: {sector: Tartarus, units: {Rok: 1}}}
      armies: {1: {planet: Slag, units: {Boyz: 1}}}
"""
MEDUSA, ABYSS, TARTARUS, SLAG = "sector:1", "sector:2", "sector:3", "planet:2"


@pytest.fixture
def game(portal, tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text(CAMPAIGN, encoding="utf-8")
    return portal.load(path)


def test_a_faction_gives_every_kind_of_order_on_a_phone(game, phone):
    sit(phone, game, "Guard", 1)
    assert_usable(phone)
    tap(phone, "fleet:0:2")
    expect(phone.locator(".galaxy-lit")).to_have_count(2)
    tap(phone, TARTARUS)
    expect(phone.locator("[data-hint]")).to_contain_text("cannot get there")
    tap(phone, ABYSS)
    expect(read_back(phone)).to_contain_text("Fleet 2 flies to sector Abyss")

    tap(phone, "army:0:1")
    tap(phone, "fleet:0:1")
    expect(read_back(phone)).to_contain_text("Army 1 embarks on fleet 1")
    assert_usable(phone)
    tap(phone, SLAG)
    expect(read_back(phone)).to_contain_text("Fleet 1 flies to sector Medusa")
    expect(read_back(phone)).to_contain_text("Army 1 lands on planet Slag")

    phone.locator(".galaxy-tools summary").tap()
    more = phone.get_by_role("button", name="Build one more: Infantry")
    more.tap()
    expect(phone.locator("[data-builds]")).to_contain_text("1 of 5")
    expect(more).to_be_disabled()
    assert_usable(phone)

    phone.locator('[data-open="galaxy-regrouping"]').tap()
    phone.locator('[name="regroup-0-force"]').select_option("army:1")
    phone.locator('[name="regroup-0-target"]').select_option("new")
    settle(phone)
    phone.get_by_label("Infantry, of 4").fill("1")
    expect(read_back(phone)).to_contain_text("Split from army 1 into a new army: 1 × Infantry")
    expect(phone.locator('[name="embark-2"]')).to_be_visible()
    phone.locator("#galaxy-treaties summary").tap()
    phone.locator('[name="treaty-0-pick"]').select_option(label="Offer an alliance: Orks")
    expect(read_back(phone)).to_contain_text("Offer an alliance: Orks")
    assert_usable(phone)

    open_tab(phone, "map")
    tap(phone, "fleet:0:1")
    tap(phone, ABYSS)
    expect(read_back(phone)).not_to_contain_text("Slag")
    send(phone)


def test_a_landing_opens_a_battle_whose_winner_takes_the_planet(portal, game, new_page):
    page, umpire = new_page(color_scheme="dark"), Umpire(portal, game)
    sit(page, game, "Guard", 1)
    page.get_by_role("button", name="Army 1").press("Enter")
    assert_usable(page)
    page.get_by_role("button", name="Land on Slag").press("Enter")
    expect(read_back(page)).to_contain_text("Army 1 lands on planet Slag")
    send(page)
    umpire.post(1, "Orks", "Everyone holds position.")
    umpire.publish(1)

    battle = umpire.result["awaiting"]["battles"][0]["game"]
    referee = Umpire(portal, game, battle)
    for turn, button, answer in (
        (1, '[data-formation="chain"]', "Line."),
        (2, '[data-order="centre"]', "All storm."),
    ):
        page.goto(f"/g/{game['game']}/")
        assert_usable(page)
        page.get_by_role("link", name="Give your orders").click()
        ready(page)
        page.locator(button).click()
        settle(page)
        send(page)
        referee.post(turn, "Orks", answer)
        referee.wait_past(turn)

    umpire.publish(2)
    assert umpire.result["state"]["planets"]["Slag"]["owner"] == "Guard"
    page.goto(f"/g/{game['game']}/2/")
    expect(page.locator("main")).to_contain_text("Slag")
    expect(page.locator('[data-ref="army:1:1"]')).to_be_hidden()
    assert_usable(page)


def test_an_army_is_sent_to_a_planet_without_javascript(game, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(game["seats"]["Guard"]["link"])
    page.goto(f"/g/{game['game']}/orders/1/")
    page.get_by_label("Fleet 1: Flight").select_option(label="Fly to Medusa")
    page.get_by_label("Army 1: Embarking").select_option(label="Embark on fleet 1")
    page.get_by_role("button", name="Check").click()
    page.get_by_label("Army 1: Landing").select_option(label="Land on Ash")
    send(page)
    expect(page.locator("main")).to_contain_text("Army 1 lands on planet Ash")
