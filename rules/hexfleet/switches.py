"""The house rules."""

from rules.fields import Field, switch
from rules.hexfleet.state import HouseRules


def _switch(key: str, rule: str, high: int) -> Field:
    return switch("hexfleet", key, rule, getattr(HouseRules(), key), low=1, high=high)


SWITCHES = (
    _switch("turn_limit", "H21", 500),
    _switch("shield_points", "H7", 10),
    _switch("torpedo_to_hit", "H18", 10),
)
