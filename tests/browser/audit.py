from axe_playwright_python.base import AXE_SCRIPT

# A colour caught in mid-transition has a contrast that neither of its ends has.
IS_STILL = """() => !document.getAnimations().some(
    (each) => each instanceof CSSTransition && each.playState === "running")"""
# Handing over axe's whole report takes longer than making it.
SERIOUS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return Object.fromEntries(violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => [id, nodes.map((node) => node.html)]));
}"""


def assert_usable(page):
    """Fail on a serious axe violation, or on a page wider than the screen."""
    page.wait_for_load_state()
    while not page.evaluate(IS_STILL):
        page.wait_for_timeout(20)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    serious = page.evaluate(SERIOUS)
    assert serious == {}, f"{page.url}: {serious}"
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"
