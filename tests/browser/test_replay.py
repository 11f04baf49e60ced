import requests
from playwright.sync_api import expect

ONE_ROUND = """
ruleset: army
setup:
  seats:
    Red: {formation: line, units: [{name: Lion, durability: 100}]}
    Blue: {formation: line, units: [{name: Wolf, durability: 77}]}
turns: [{Red: left flank, Blue: counterattack}]
"""


def test_an_army_replay_starts_before_the_losses_and_ends_after_them(portal, tmp_path, new_page):
    file = tmp_path / "game.yaml"
    file.write_text(ONE_ROUND, encoding="utf-8")
    page = new_page(reduced_motion="reduce")
    page.goto(f"/g/{portal.load(file)['game']}/1/")
    words = page.locator(".map-canvas svg text:visible")
    first, last = (words.get_by_text(text, exact=True) for text in ("77", "After round 1"))
    expect(first).to_have_count(0)

    page.get_by_role("button", name="Step forward").click()
    expect(first).to_have_count(1)
    expect(last).to_have_count(0)
    expect(words.filter(has_text="−")).to_have_count(0)

    page.get_by_role("link", name="After").click()
    expect(first).to_have_count(0)
    expect(last).to_have_count(1)


def test_the_last_step_is_captioned_with_what_the_gm_did_after_the_orders(
    portal, tmp_path, new_page
):
    file = tmp_path / "game.yaml"
    file.write_text(ONE_ROUND, encoding="utf-8")
    game = portal.load(file)
    gm = requests.Session()
    gm.headers["Authorization"] = f"Bearer {game['gm']['token']}"
    turn = f"{portal.url}/api/v1/games/{game['game']}/turns/2/"
    edit = {"action": "change", "kind": "unit", "id": "2-1", "values": {"durability": 7}}
    gm.post(turn + "corrections/pieces/", json=edit | {"reason": "Plague"}).raise_for_status()
    gm.post(turn + "lock/").raise_for_status()
    gm.post(turn + "corrections/pieces/", json=edit | {"reason": "Miracle"}).raise_for_status()
    portal.wait_until(lambda: gm.get(turn + "preview/").status_code == 200)
    gm.post(turn + "approve/", json={"resolution": gm.get(turn + "preview/").json()["id"]})
    portal.wait_until(lambda: gm.get(turn).ok)

    page = new_page(reduced_motion="reduce")
    page.goto(f"/g/{game['game']}/2/")
    page.get_by_role("button", name="Step back").click()
    page.get_by_role("button", name="Step forward").click()
    expect(page.locator(".replay-caption")).to_contain_text("Miracle")
    expect(page.locator(".replay-caption")).not_to_contain_text("Plague")
