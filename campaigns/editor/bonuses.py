"""Bonuses against unit types. They name a type by any of its names, in every faction at once."""

import json
from collections.abc import Iterable

from campaigns.models import UnitType
from gm_portal.turns.storing import as_json


def follow_renaming(renamed: UnitType, old_names: Iterable[str]) -> None:
    """Keep every bonus against a saved type, which may have lost its name or an alias."""
    lost = set(map(str.casefold, old_names)) - _names(renamed)
    if not lost:
        return
    types = list(UnitType.objects.filter(campaign=renamed.campaign_id))
    in_use = {name for each in types for name in _names(each)}
    for each in types:
        bonuses = json.loads(each.bonuses_json)
        against = bonuses.get("against")
        if not isinstance(against, dict):
            continue
        followed = [name for name in sorted(against) if name.casefold() in lost]
        if not followed:
            continue
        # Another faction's type may still bear the old name.
        kept = {n: b for n, b in against.items() if n not in followed or n.casefold() in in_use}
        if _names(renamed).isdisjoint(map(str.casefold, kept)):
            kept[renamed.name] = against[followed[0]]
        each.bonuses_json = as_json(bonuses | {"against": kept})
        each.save(update_fields=["bonuses_json"])


def _names(unit_type: UnitType) -> set[str]:
    return {name.casefold() for name in (unit_type.name, *unit_type.aliases)}
