import hashlib
import hmac
import json
import re
from pathlib import Path

import msgspec
import pytest
import requests
from playwright.sync_api import expect

from rules.dice import Dice, commitment
from rules.record import canonical, record_hash
from rules.registry import RULESETS, scenario_files
from tests.browser.audit import assert_usable
from tests.browser.test_embeds import FIRST_TURN
from tests.cast import THREE_CAPTAINS

MANUAL = Path(__file__).parents[2] / "docs" / "dice.md"
NO_WEB_CRYPTO = "delete Crypto.prototype.subtle"


@pytest.fixture(scope="module")
def game(portal, tmp_path_factory):
    file = tmp_path_factory.mktemp("dice") / "game.yaml"
    file.write_text(THREE_CAPTAINS + FIRST_TURN, encoding="utf-8")
    return portal.load(file)["game"]


@pytest.fixture
def record(portal, game):
    return requests.get(f"{portal.url}/g/{game}/1/record.json", timeout=30).json()


@pytest.fixture(params=["WebCrypto", "plain HTTP"])
def run(request, page):
    """Evaluate an expression with `scheme`, `sha` and `given` in scope."""
    if request.param == "plain HTTP":
        page.add_init_script(NO_WEB_CRYPTO)
    page.goto("/rules/")
    assert page.evaluate("Boolean(crypto.subtle)") == (request.param == "WebCrypto")
    script = """async (given) => {
      const scheme = await import("/static/js/results/dice-scheme.js");
      const sha = await import("/static/js/results/sha256.js");
      return EXPRESSION;
    }"""
    return lambda expression, given: page.evaluate(script.replace("EXPRESSION", expression), given)


def checked(page, game, number=1):
    page.goto(f"/g/{game}/{number}/")
    page.get_by_role("button", name="Check these dice").click()
    expect(page.locator(".dice-findings")).to_be_visible()
    return page.locator("[data-findings]")


def serve_forged(page, record):
    """As a host would who cheats with care: the hash fits the forgery."""
    record |= {"details": None, "hash": record_hash(record)}
    page.route("**/1/record.json", lambda route: route.fulfill(json=record))


def test_the_script_gives_the_documented_vectors(run):
    table = MANUAL.read_text(encoding="utf-8").split("### Test vectors")[1].split("\n## ")[0]
    rows = [re.findall(r"`([^`]+)`", line) for line in table.splitlines() if "`" in line]
    [secret], [promise], first, second, [key], *dice = rows
    assert run("scheme.fingerprint(given)", secret) == promise
    for nonce, orders, salt in (first, second):
        assert run("scheme.fingerprint(given)", f"{nonce}\n{orders}") == salt
    made = "await scheme.turnKey(given.secret, given.salts)"
    inputs = {"secret": secret, "salts": [second[2], first[2]]}
    assert run(f"scheme.hex({made})", inputs) == key
    for (name, faces), sides in zip(dice, (6, 10), strict=True):
        face = f"scheme.dieFace({made}, '{name}', given.index, {sides})"
        assert [str(run(face, inputs | {"index": index})) for index in range(8)] == faces.split()


def test_the_script_agrees_with_python_at_every_length_and_on_redrawn_dice(run):
    def each(expression):
        return f"Promise.all(given.map(async (n) => {expression}))"

    lengths = list(range(140))
    digests = each("scheme.hex(await sha.hmac(new Uint8Array(n).fill(7), new Uint8Array(n)))")
    assert run(digests, lengths) == [
        hmac.new(b"\7" * n, bytes(n), hashlib.sha256).hexdigest() for n in lengths
    ]
    # With this many sides, every second draw is thrown away.
    sides = 2**31 + 1
    faces = each(f"scheme.dieFace(new Uint8Array(3), 'żar/1', n, {sides})")
    assert run(faces, lengths) == [Dice(bytes(3)).fair_face("żar/1", n, sides) for n in lengths]


def test_the_script_writes_canonical_json_as_python_does(page):
    value = {
        "numbers": [2.0, -0.0, 0.1, 1e-7, 1e-6, -3.25, 1e22, 2**63 - 1],
        "keys": {"10": 1, "9": 2, "😀": 3, "😁": 4, "［": 5, "": 6, "__proto__": 7, "a": {}},
        "text": ['"1.0\\', "\n\x00\x1f\x7f\u2028</b>", None, True, []],
    }
    page.goto("/rules/")
    script = "async (text) => (await import('/static/js/results/dice-scheme.js')).canonical(text)"
    assert page.evaluate(script, msgspec.json.encode(value).decode()) == canonical(value)


def test_honest_dice_pass_without_web_crypto_and_a_kept_receipt_is_found(game, record, phone):
    salt = record["salts"][0]
    kept = json.dumps([{"seat": salt["seat"], "receipt": salt["salt"]}])
    phone.add_init_script(NO_WEB_CRYPTO)
    phone.add_init_script(f"localStorage['gm-portal:receipts:{game}:1'] = {json.dumps(kept)}")
    findings = checked(phone, game)
    expect(findings).to_contain_text("The dice check out.")
    count = sum(len(roll["faces"]) for roll in record["rolls"])
    expect(findings).to_contain_text(f"Dice worked out again: {count}.")
    expect(findings).to_contain_text(f"({salt['seat']}) went into these dice")
    assert_usable(phone)


@pytest.mark.parametrize("key", RULESETS)
def test_every_games_record_passes_on_the_gms_page(portal, page, tmp_path, key):
    file = tmp_path / "game.yaml"
    file.write_bytes(scenario_files(key)["demo"] + b"\nturns: [{}]\n")
    loaded = portal.load(file)
    page.goto(loaded["gm"]["link"])
    expect(checked(page, loaded["game"])).to_contain_text("The dice check out.")


def test_a_roll_forged_in_the_record_is_named(game, record, page):
    roll = record["rolls"][1]
    true = roll["faces"][0]
    roll["faces"][0] = forged = true % 10 + 1
    serve_forged(page, record)
    findings = checked(page, game)
    expect(findings).to_contain_text("The check has failed.")
    expect(findings).to_contain_text(
        f"the record has {forged} for die 1 of the roll {roll['name']}, but it must be {true}."
    )


def test_a_die_forged_only_on_the_page_is_pointed_out(game, page):
    findings = checked(page, game)
    die = page.locator(".report-die").last
    die.evaluate("die => die.textContent = die.textContent % 10 + 1")
    page.get_by_role("button", name="Check these dice").click()
    expect(findings).to_contain_text("Forged die: this page shows")
    page.get_by_role("button", name="Show this die").click()
    expect(die).to_be_focused()
    assert_usable(page)

    die.evaluate("die => die.remove()")
    page.get_by_role("button", name="Check these dice").click()
    expect(findings).to_contain_text("this page does not show it")


def test_a_swapped_secret_is_caught_by_the_record_before(game, record, page):
    serve_forged(page, record | {"secret": "0" * 64, "commitment": commitment("0" * 64)})
    expect(checked(page, game)).to_contain_text("promised another commitment")


def test_the_forums_post_and_a_receipt_can_be_pasted(portal, game, record, page):
    def post(number):
        return requests.get(f"{portal.url}/g/{game}/{number}/report.bbcode", timeout=30).text

    findings = checked(page, game)
    page.get_by_text("Compare with the forum").click()
    promise = record["commitment"]
    for field, pasted, answer in (
        ("commitment", post(0), "that you pasted is this turn’s"),
        ("commitment", post(1), "this turn’s own post"),
        ("commitment", f" {promise[:30].upper()}\n{promise[30:]}", "that you pasted is this"),
        ("commitment", "f" * 64, "does not hold this turn’s commitment"),
        ("commitment", promise[:20], "holds no commitment"),
        ("receipts", record["salts"][0]["salt"], "went into these dice"),
        ("receipts", "e" * 64, "is not in this turn’s record"),
    ):
        page.locator(f"#check-{field}").fill(pasted)
        page.get_by_role("button", name="Compare").click()
        expect(findings).to_contain_text(answer)


def test_given_dice_are_listed_apart(game, page):
    findings = checked(page, game, 0)
    expect(findings).to_contain_text("read the notes")
    expect(findings.locator(".dice-given li")).to_have_text(
        ["advantage/1 5", "advantage/2 8", "advantage/3 1"]
    )


def test_without_javascript_the_page_names_the_command(game, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"/g/{game}/1/")
    expect(page.get_by_text("gm-portal verify record.json")).to_be_visible()
    expect(page.get_by_role("button", name="Check these dice")).to_be_hidden()
