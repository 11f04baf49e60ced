"""A player's moves on the order page, for any game."""

from playwright.sync_api import expect

TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# In one step, since a reply may replace the map at any moment.
MIDDLE_ON_SCREEN = """(ref) => {
    const shape = document.querySelector(`.table-map [data-ref="${ref}"]`);
    shape.scrollIntoView({ block: "center" });
    const { x, y, width, height } = shape.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


def sit(page, game, seat, number):
    """Open a seat's link, then its order page."""
    page.goto(game["seats"][seat]["link"])
    page.goto(f"/g/{game['game']}/orders/{number}/")
    ready(page)


def ready(page):
    page.wait_for_selector("#sheet[data-ready]")


def let_input_arrive(page):
    """A touch becomes a click only after Playwright has returned."""
    page.evaluate(TWO_FRAMES)


def settle(page):
    """Wait until the server has read the last change."""
    let_input_arrive(page)
    page.wait_for_selector("#sheet:not(.is-pending)")


def tap(page, ref):
    """Touch the middle of a shape or token on the map."""
    expect(page.locator(f'.table-map [data-ref="{ref}"]').first).to_be_attached()
    page.touchscreen.tap(*page.evaluate(MIDDLE_ON_SCREEN, ref))
    settle(page)


def open_tab(page, name):
    page.locator(f'[data-tabs] [value="{name}"]').click()


def write(page, text):
    open_tab(page, "text")
    page.locator("#table-text").fill(text)


def read_back(page):
    return page.locator(".table-read-back")


def send(page):
    """The receipt's page reloads as the turn moves on, which would cut short the next `goto`."""
    page.locator('#sheet [value="submit"]').click()
    expect(page.locator("#receipt")).to_be_visible()
    page.wait_for_selector('[data-progress]:not([data-stage="working"])')
    page.wait_for_load_state()
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
