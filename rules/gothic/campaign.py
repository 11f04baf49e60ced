"""Gothic as a campaign's fleet battle."""

from rules.battle_rules import BattleRules, Classes
from rules.gothic.profiles import built_in_classes

_DURABILITY_A_HIT = 8

BATTLE_RULES = BattleRules(
    theatres=("space",),
    pieces_key="ships",
    piece_id="{in_all}",
    classes=Classes(
        built_in=tuple(each.name for each in built_in_classes()), usual="Lunar", is_required=True
    ),
    durability_of=lambda profile: profile["hits"] * _DURABILITY_A_HIT,
    house_rules={"pace": "quick", "turn_limit": 12},
    carries_over=True,
)
