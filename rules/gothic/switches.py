"""The house rules, as the GM sets them."""

import msgspec

from rules.fields import Setting
from rules.figures.editing import switches_of
from rules.gothic.state import HouseRules
from rules.gothic.view import View

SWITCHES = switches_of("gothic", HouseRules)


def house_rules(view: View) -> dict[str, Setting]:
    return msgspec.structs.asdict(view.rules)
