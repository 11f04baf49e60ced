import pytest

from rules.installed import is_built_in
from rules.registry import RULESETS, get_ruleset
from tests.games.cases import FOLDER, cases_in, check

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['title']}")
    for path in sorted(FOLDER.glob("*.yaml"))
    for case in cases_in(path)
]


@pytest.mark.parametrize("case", CASES)
def test_a_case_ends_as_it_expects(case):
    check(case)


@pytest.mark.parametrize("key", RULESETS)
def test_each_numbered_rule_has_a_case(key):
    titles = [case["title"] for path in FOLDER.glob(f"{key}*.yaml") for case in cases_in(path)]
    if not titles and not is_built_in(key):
        pytest.skip("a game from another package keeps its own cases")
    covered = {word.strip(",") for title in titles for word in title.partition(":")[0].split()}
    assert {rule.number for rule in get_ruleset(key).rulebook} <= covered
