"""The house rules, as the GM sets them."""

from rules.army.state import HouseRules
from rules.figures.editing import switches_of

SWITCHES = switches_of("army", HouseRules)
