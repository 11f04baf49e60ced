"""A running portal and pages in Chromium. Any console error or CSP violation fails the test.

`portal` is the server, with `.url`, `.log`, `.run("COMMAND", ...)` and `.load(game_file)`. With
REDIS_URL it has separate worker and beat processes. `page` is a desktop, and `phone` a touch page.
`audit.assert_usable(page)` runs axe and checks that the page fits the screen; test_every_page.py
follows links and does so on one page of each route.
"""

import os
import shutil
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import Locator, Page, expect, sync_playwright

from tests.servers import running_portal

# The shell is the same engine without a window's tabs and toolbar, which cost a second a visitor.
BROWSERS = (
    *("chromium-headless-shell", "chromium", "chromium-browser"),
    *("google-chrome", "google-chrome-stable"),
)
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def chromium_path():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else BROWSERS
    for name in names:
        if path := shutil.which(name):
            return Path(path)
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up("No Chromium found: install it, or set CHROMIUM to its path.")


@pytest.fixture(scope="session")
def portal(chromium_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("portal")
    with (
        running_portal(folder, DJANGO_SETTINGS_MODULE="tests.quick_passwords") as running,
        running.loading_in_one_process(),
    ):
        yield running


# Not for the whole session: Django refuses database calls while Playwright's event loop runs.
@pytest.fixture(scope="package")
def browser(chromium_path):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path)
        yield chromium
        chromium.close()


@pytest.fixture
def provoked():
    """Words of the errors that a test causes on purpose, which may be logged at any moment."""
    return []


@pytest.fixture
def console_errors(provoked):
    errors = []
    yield errors
    assert [error for error in errors if not any(words in error for words in provoked)] == []


@pytest.fixture(autouse=True)
def _the_next_page_loads_its_scripts(monkeypatch):
    """Playwright goes on as soon as a click's page begins to arrive, unlike after `goto`."""

    def waiting(action):
        def act(target, *arguments, **options):
            action(target, *arguments, **options)
            getattr(target, "page", target).wait_for_load_state()

        return act

    for kind, name in product((Locator, Page), ("click", "press", "tap")):
        monkeypatch.setattr(kind, name, waiting(getattr(kind, name)))


def _pressing_to_join(page):
    """Have `goto` press the one button of a member's link, as a person does."""
    open_address = page.goto

    def goto(url, **options):
        reply = open_address(url, **options)
        if not page.locator("button#join").count():
            return reply
        with page.expect_navigation() as navigation:
            page.locator("button#join").click()
        return navigation.value

    page.goto = goto
    return page


@pytest.fixture
def new_page(browser, portal, console_errors):
    """Open a page with its own cookies: `new_page(phone=True, locale="pl")`."""
    contexts = []

    def note(message):
        # Chromium reports CSP violations as console errors too.
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(*, phone=False, **options):
        defaults = {"base_url": portal.url, "locale": "en-GB"} | (PHONE if phone else DESKTOP)
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note)
        context.on("weberror", lambda failure: console_errors.append(str(failure.error)))
        contexts.append(context)
        return _pressing_to_join(context.new_page())

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(phone=True)
