"""The house rules, as the GM sets them."""

from rules.figures.editing import switches_of
from rules.gothic.state import HouseRules

SWITCHES = switches_of("gothic", HouseRules)
