"""Nothing outside a game's own packages names it."""

import re
from pathlib import Path

import pytest

from rules.installed import entry_point, is_built_in
from rules.registry import RULESETS, get_ruleset

ROOT = Path(__file__).parents[2]
_SEARCHED = ("gm_portal", "rules", "tactical", "campaigns", "templates", "static", "tools")
_SOURCES = (".py", ".html", ".txt", ".js", ".css", ".toml", ".yaml")
_EXEMPT = re.compile(
    # The reader of Gothic's fleet files, whose path the manual promises.
    r"gm_portal/battlescribe/|rules/text/battlescribe\."
    # What old databases hold.
    r"|.*/migrations/"
    # A campaign's scenarios and samples choose their battles' rules, and its rulebook says how.
    r"|rules/galaxy/(scenarios/|samples\.yaml|text/)"
)
# There an army is a force, so only the game's modules count.
_PLAIN_WORDS = {"army": ("rules/galaxy/", "campaigns/")}


def packages_of(key):
    found = (entry_point(key).module.rpartition(".")[0], get_ruleset(key).pages)
    return [package for package in found if package]


def lines_outside(key):
    own = tuple(package.replace(".", "/") + "/" for package in packages_of(key))
    for path in (path for folder in _SEARCHED for path in (ROOT / folder).rglob("*")):
        name = path.relative_to(ROOT).as_posix()
        if path.suffix in _SOURCES and not name.startswith(own) and not _EXEMPT.match(name):
            yield from ((name, line) for line in (name, *path.read_text("utf-8").splitlines()))


@pytest.mark.parametrize("key", [key for key in RULESETS if is_built_in(key)])
def test_nothing_outside_a_games_packages_names_it(key):
    packages = "|".join(package.replace(".", "[./]") for package in packages_of(key))
    as_module = re.compile(rf"\b({packages})([.:/]\w| import)")
    as_word = re.compile(rf"(?<![a-z]){key}(?![a-z])", re.IGNORECASE)
    found = [
        f"{name}: {line.strip()}"
        for name, line in lines_outside(key)
        if as_module.search(line)
        or (as_word.search(line) and not name.startswith(_PLAIN_WORDS.get(key, ())))
    ]
    assert not found, "\n".join(found)
