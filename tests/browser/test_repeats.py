"""Double clicks and Back in a browser, on the clock's page."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.cast import THREE_CAPTAINS


@pytest.fixture
def open_clock(portal, tmp_path):
    def opened(page):
        file = tmp_path / "game.yaml"
        file.write_text(THREE_CAPTAINS, encoding="utf-8")
        page.goto(portal.load(file)["gm"]["link"])
        page.goto(page.url + "clock/")
        return page

    return opened


def test_a_form_whose_first_reply_is_lost_acts_once_without_scripts(new_page, open_clock):
    page = open_clock(new_page(java_script_enabled=False))
    page.get_by_role("button", name="Pause the clock").click()

    def send_twice(route):
        if route.request.method == "POST":
            route.fetch(max_redirects=0)
        route.continue_()

    page.route("**/clock/", send_twice)
    page.get_by_role("button", name="Extend").click()
    expect(page.get_by_text("The time is added")).to_have_count(1)
    expect(page.locator("details li")).to_have_count(2)


def test_a_phone_shows_the_new_deadline_as_a_clock_time(phone, open_clock):
    page = open_clock(phone)
    page.check("[name=mode][value=times]")
    page.fill("[name=times]", "20:17")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("main > .notice time")).to_contain_text("(in")
    expect(page.locator("main > .notice time")).to_contain_text(":17")
    assert_usable(page)


def test_a_page_that_back_brings_back_is_a_new_filling(page, open_clock):
    open_clock(page)
    expect(page.locator("[name=revived]")).to_have_count(0)
    page.goto("/")
    page.go_back()
    expect(page.locator(".clock-extend [name=revived]")).to_have_count(1)
