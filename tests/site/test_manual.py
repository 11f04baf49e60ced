import re
from pathlib import Path

import pytest

from rules.registry import RULESETS, get_ruleset

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_of_the_manual_leads_somewhere(page):
    dead = []
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(link)
    assert dead == []


@pytest.mark.parametrize("key", [key for key in RULESETS if (ROOT / "rules" / key).is_dir()])
def test_the_manual_names_every_die_that_a_file_may_give(key):
    sections = (ROOT / "docs" / "game-keys.md").read_text(encoding="utf-8").split("\n## ")
    [section] = [each for each in sections if f"ruleset: {key}" in each]
    assert [each for each in get_ruleset(key).dice_purposes if f"`{each}`" not in section] == []
