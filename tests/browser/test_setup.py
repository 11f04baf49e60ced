"""From BattleScribe files or the library to a started battle."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.tabletop import let_input_arrive
from tests.tactical.fleets import CATALOGUE, ROSTER


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.fill("[name=username]", name)
    page.fill("[name=password1]", "a sheet of squared paper")
    page.fill("[name=password2]", "a sheet of squared paper")
    page.press("[name=password2]", "Enter")
    expect(page.locator(".site-user")).to_have_text(name)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def settle(page):
    let_input_arrive(page)
    expect(page.locator("#setup[aria-busy]")).to_have_count(0)


def add(page, seat, label):
    page.select_option(f"[name=seat-{seat}-pick]", label=label)
    page.click(f"#seat-{seat}-add")
    settle(page)


def middle(page, selector):
    page.locator(".map-canvas").scroll_into_view_if_needed()
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, right, down):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + right, start[1] + down, steps=3)
    page.mouse.up()
    settle(page)


def test_a_gm_imports_a_roster_deploys_it_by_mouse_and_starts_a_gothic_battle(page):
    sign_up(page, "importer")
    page.get_by_role("link", name="Library").click()
    page.get_by_role("link", name="Import from BattleScribe").click()
    assert_usable(page)
    files = {"fleet.cat": CATALOGUE, "patrol.ros": ROSTER}
    page.set_input_files(
        "#files", [{"name": name, "mimeType": "text/xml", "buffer": files[name]} for name in files]
    )
    press(page, "Read the files")
    expect(page.get_by_text("It has no Unit profile.")).to_be_visible()
    assert_usable(page)
    press(page, "Add to the library")
    expect(page.get_by_text("1 class cannot be fielded")).to_be_visible()
    assert_usable(page)

    page.get_by_role("link", name="Use in a battle").click()
    add(page, 1, "Synthetic patrol")
    add(page, 2, "Murder · 170")
    page.fill("[name=limit]", "200")
    expect(page.locator("#findings")).to_contain_text("over the limit by 40")
    page.fill("[name=limit]", "250")
    expect(page.locator("#verdict")).to_contain_text("240 / 250")

    drag(page, middle(page, '[data-ref="ship:1"] .map-body'), -100, 0)
    assert int(page.input_value("[name=piece-1-x]")) < 80
    drag(page, middle(page, ".setup-handle"), -46, 46)
    press(page, "↺ Turn left")
    settle(page)
    assert_usable(page)
    page.reload()
    expect(page.locator("[name=piece-1-heading]")).to_have_value("165")

    press(page, "Start the battle")
    press(page, "Start the game")
    expect(page.get_by_text("The game has started.")).to_be_visible()
    page.goto(f"/g/{page.url.split('/')[4]}/")
    expect(page.locator(".map-token[data-ref='ship:1']").first).to_have_attribute(
        "data-at", re.compile(r" 165$")
    )
    expect(page.locator("svg.map").first).to_contain_text("Vigil")


@pytest.mark.parametrize(
    ("key", "label", "ref", "field"),
    [("hexfleet", "Frigate", "ship:s1", "hex"), ("army", "Boyz", "unit:1-1", "column")],
)
def test_a_piece_is_dragged_by_touch_on_a_phone(phone, key, label, ref, field):
    sign_up(phone, f"thumb-{key}")
    phone.goto(f"/setup/?ruleset={key}")
    if key == "army":
        phone.select_option("[name=seat-1-formation]", "line")
    add(phone, 1, label)
    add(phone, 2, label)
    place = phone.locator(f"[name=piece-1-{field}]")
    before = place.get_attribute("placeholder")
    x, y = middle(phone, f'.map-token[data-ref="{ref}"] .map-body')
    touch = phone.context.new_cdp_session(phone)
    for kind, step in (("touchStart", 0), ("touchMove", 1), ("touchMove", 2)):
        points = [{"x": x - 40 * step, "y": y - 15 * step}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    expect(place).not_to_have_value("")
    assert place.input_value() != before
    phone.get_by_text("Type the positions").tap()
    assert_usable(phone)


def test_the_editor_fits_a_phone_and_enter_saves(new_page):
    page = new_page(phone=True, color_scheme="dark")
    sign_up(page, "shipwright")
    page.goto("/library/gothic/new/?copy=dictator")
    press(page, "Add a weapon")
    assert_usable(page)
    page.fill("[name=name]", "Tyrant")
    page.press("[name=name]", "Enter")

    expect(page.locator(".profile:target")).to_contain_text("Tyrant")
