"""Which of the campaign's units a battle's survivors are, and what is left of them (C16, C19)."""

from collections.abc import Sequence

from rules.galaxy.battle_games import rules_of
from rules.galaxy.battles import Combatant
from rules.galaxy.state import Engagement
from rules.ruleset import Survivor


def by_id(
    battle: Engagement, fielded: Sequence[Combatant], survivors: Sequence[Survivor]
) -> dict[str, Survivor]:
    """The survivors by their ids in the battle. One that the GM added has no combatant's."""
    if all(survivor.id for survivor in survivors):
        return {survivor.id: survivor for survivor in survivors}
    places = _places(battle, fielded, survivors)
    return {
        fielded[places[index]].id if index in places else f"added {index}": survivor
        for index, survivor in enumerate(survivors)
    }


def _places(
    battle: Engagement, fielded: Sequence[Combatant], survivors: Sequence[Survivor]
) -> dict[int, int]:
    """Each survivor's place among the fielded, for an outcome that was stored without ids.

    A name counts if its bearer began the battle as that unit did. Otherwise the survivor is the
    next such unit that is unaccounted for, since both lists are in the order of the set-up.
    """

    has_classes = rules_of(battle.ruleset).classes is not None

    def is_like(survivor: Survivor, each: Combatant) -> bool:
        return (
            survivor.seat == each.force.seat
            and abs(survivor.start - survivor.full * each.unit.durability / each.type.durability)
            < 1
            and (has_classes or survivor.full == each.type.durability)
        )

    names = {each.name: place for place, each in enumerate(fielded)}
    places = {
        index: names[survivor.name]
        for index, survivor in enumerate(survivors)
        if survivor.name in names and is_like(survivor, fielded[names[survivor.name]])
    }
    last = -1
    for index, survivor in enumerate(survivors):
        if index not in places:
            likely = [at for at in range(last + 1, len(fielded)) if is_like(survivor, fielded[at])]
            likely += [names[survivor.name]] if survivor.name in names else []
            if free := [at for at in likely if at not in places.values()]:
                places[index] = free[0]
        last = places.get(index, last)
    return places


def durability_after(combatant: Combatant, survivor: Survivor) -> int:
    """Hits map back in proportion. Rounding alone neither harms nor heals a unit (C16)."""
    before, full = combatant.unit.durability, combatant.type.durability
    if survivor.full == full:
        return share_of(survivor, full)
    if _hits(survivor) == survivor.start:
        return before
    return min(share_of(survivor, full), before if _hits(survivor) < survivor.start else full)


def share_of(survivor: Survivor, full: int) -> int:
    """The part of a full durability that stands for the survivor's hits."""
    hits = max(survivor.full, 1)
    return max(1, min(full, (2 * _hits(survivor) * full + hits) // (2 * hits)))


def _hits(survivor: Survivor) -> int:
    return 1 if survivor.fate == "hulk" else survivor.left
