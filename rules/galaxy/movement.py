"""Embarking, fleet moves, landings and boarding orders (C2, C9 to C11, C17)."""

from msgspec.structs import replace

from rules.galaxy.galaxy import Galaxy
from rules.galaxy.orders import Board, Embark, Land, Move
from rules.galaxy.state import LINK_KINDS, Boarding, Force, ForceId
from rules.galaxy.terms import named, own, token
from rules.phrases import Value, message


def embark(galaxy: Galaxy, seat: str, order: Embark, place: str) -> None:
    army = galaxy.free_force(ForceId(seat, "army", order.army), place, "C11")
    fleet = _host(galaxy, seat, order, place)
    if army is None or fleet is None:
        return
    names = {"army": own("army", order.army), "fleet": named(fleet.id)}
    sector = galaxy.sector_of(army)
    if army.carrier == fleet.id:
        galaxy.advise("galaxy.advice.already_aboard", place, "C10", **names)
    elif fleet.sector != sector:
        sectors = {"here": sector, "there": galaxy.sector_of(fleet)}
        galaxy.refuse(seat, "galaxy.fault.fleet_elsewhere", place, "C11", **names, **sectors)
    else:
        galaxy.put(replace(army, planet=None, carrier=fleet.id))
        carrier = own("fleet", order.fleet) if fleet.id.seat == seat else named(fleet.id)
        galaxy.announce("galaxy.embarked", "C11", seat, army=token(army.id), fleet=carrier)


def move(galaxy: Galaxy, seat: str, order: Move, place: str) -> None:
    fleet = galaxy.free_force(ForceId(seat, "fleet", order.fleet), place, "C9")
    if order.to not in galaxy.sectors:
        galaxy.refuse(seat, "galaxy.no_such.sector", place, "C9", name=order.to)
        return
    if fleet is None:
        return
    here = galaxy.sector_of(fleet)
    name = own("fleet", order.fleet)
    if fleet.has_moved:
        galaxy.refuse(seat, "galaxy.fault.second_move", place, "C9", force=name)
        return
    if order.to == here:
        galaxy.advise("galaxy.advice.already_there", place, "C9", force=name, sector=here)
        return
    kinds = [
        link.kind
        for link in galaxy.sectors[here].links
        if link.to == order.to
        and order.via in (None, link.kind)
        and galaxy.can_use(fleet, link.kind)
    ]
    if not kinds:
        _refuse_route(galaxy, fleet, order, place)
        return
    galaxy.put(replace(fleet, sector=order.to, came_from=here, has_moved=True))
    via = message(f"galaxy.via.{min(kinds, key=LINK_KINDS.index)}")
    galaxy.announce(
        "galaxy.moved", "C9", seat, fleet=token(fleet.id), start=here, end=order.to, via=via
    )


def land(galaxy: Galaxy, seat: str, order: Land, place: str) -> None:
    army = _army_aboard(galaxy, ForceId(seat, "army", order.army), place)
    planet = galaxy.planets.get(order.planet)
    if planet is None:
        galaxy.refuse(seat, "galaxy.no_such.planet", place, "C9", name=order.planet)
        return
    if army is None:
        return
    name = own("army", order.army)
    here = galaxy.sector_of(army)
    if planet.sector != here:
        values: dict[str, Value] = {
            "army": name,
            "here": here,
            "planet": planet.name,
            "there": planet.sector,
        }
        if not _may_be_carried(galaxy, army, planet.sector):
            galaxy.refuse(seat, "galaxy.fault.planet_elsewhere", place, "C9", **values)
            return
        galaxy.advise("galaxy.advice.ally_must_fly", place, "C11", army=name, sector=planet.sector)
    if galaxy.rules.blockade and galaxy.enemy_fleets(seat, planet.sector):
        if not galaxy.is_trial:
            galaxy.refuse(
                seat, "galaxy.fault.blockade", place, "C11", army=name, planet=planet.name
            )
            return
        galaxy.advise("galaxy.advice.blockade", place, "C11", army=name, sector=planet.sector)
    galaxy.put(replace(army, planet=planet.name, carrier=None, has_moved=True))
    assert army.carrier is not None
    names = {"army": token(army.id), "carrier": named(army.carrier)}
    galaxy.announce("galaxy.landed", "C9", seat, planet=planet.name, **names)


def board(galaxy: Galaxy, seat: str, order: Board, place: str) -> None:
    army = _army_aboard(galaxy, ForceId(seat, "army", order.army), place)
    target = galaxy.forces.get(ForceId(order.faction, "fleet", order.fleet))
    if target is None:
        galaxy.refuse(
            seat, "galaxy.no_such.fleet", place, "C17", faction=order.faction, number=order.fleet
        )
    elif not galaxy.are_hostile(seat, order.faction):
        galaxy.refuse(seat, "galaxy.fault.not_hostile", place, "C17", fleet=named(target.id))
    elif army is not None and _can_reach(galaxy, army, target, place):
        galaxy.put(replace(army, has_moved=True))
        galaxy.boardings.append(Boarding(army.id, target.id))
        galaxy.announce("galaxy.boards", "C17", seat, army=token(army.id), fleet=named(target.id))


def _host(galaxy: Galaxy, seat: str, order: Embark, place: str) -> Force | None:
    if order.faction is None or order.faction == seat:
        return galaxy.free_force(ForceId(seat, "fleet", order.fleet), place, "C11")
    fleet = galaxy.forces.get(ForceId(order.faction, "fleet", order.fleet))
    if fleet is None:
        galaxy.refuse(
            seat, "galaxy.no_such.fleet", place, "C11", faction=order.faction, number=order.fleet
        )
    elif not galaxy.are_friends(seat, order.faction):
        galaxy.refuse(seat, "galaxy.fault.not_an_ally", place, "C11", faction=order.faction)
    elif fleet.id in galaxy.pinned:
        galaxy.refuse(seat, "galaxy.fault.pinned", place, "C20", force=named(fleet.id))
    else:
        return fleet
    return None


def _refuse_route(galaxy: Galaxy, fleet: Force, order: Move, place: str) -> None:
    seat, here = fleet.id.seat, galaxy.sector_of(fleet)
    name = own("fleet", order.fleet)
    kinds = [link.kind for link in galaxy.sectors[here].links if link.to == order.to]
    if kinds and order.via in (None, *kinds):
        via = message(f"galaxy.via.{order.via or kinds[0]}")
        galaxy.refuse(
            seat, "galaxy.fault.cannot_use_link", place, "C2", force=name, via=via, end=order.to
        )
    elif kinds:
        via = message(f"galaxy.via.{order.via}")
        galaxy.refuse(
            seat, "galaxy.fault.no_such_link", place, "C2", via=via, start=here, end=order.to
        )
    else:
        near = tuple(dict.fromkeys(link.to for link in galaxy.usable_links(fleet)))
        route: dict[str, Value] = {"force": name, "start": here, "end": order.to}
        galaxy.refuse(
            seat, "galaxy.fault.too_far", place, "C9", near=near or message("play.nothing"), **route
        )


def _army_aboard(galaxy: Galaxy, army_id: ForceId, place: str) -> Force | None:
    army = galaxy.free_force(army_id, place, "C9")
    if army is None or (army.carrier and not army.has_moved):
        return army
    code = "galaxy.fault.second_move" if army.has_moved else "galaxy.fault.not_aboard"
    galaxy.refuse(army_id.seat, code, place, "C9", force=own("army", army_id.number))
    return None


def _may_be_carried(galaxy: Galaxy, army: Force, sector: str) -> bool:
    """Whether another faction's sealed order could still bring the army's carrier there."""
    return army.carrier is not None and sector in _possible_sectors(
        galaxy, army.id.seat, army.carrier
    )


def _possible_sectors(galaxy: Galaxy, seat: str, fleet: ForceId) -> set[str]:
    here = galaxy.sector_of(galaxy.forces[fleet])
    if not galaxy.is_trial or fleet.seat == seat:
        return {here}
    return {here, *(link.to for link in galaxy.sectors[here].links)}


def _can_reach(galaxy: Galaxy, army: Force, target: Force, place: str) -> bool:
    assert army.carrier is not None
    seat = army.id.seat
    ours = _possible_sectors(galaxy, seat, army.carrier)
    here = galaxy.sector_of(army)
    values: dict[str, Value] = {
        "army": own("army", army.id.number),
        "fleet": named(target.id),
        "sector": here,
    }
    if target.id in galaxy.pinned:
        galaxy.refuse(seat, "galaxy.fault.pinned", place, "C20", force=named(target.id))
    elif ours.isdisjoint(_possible_sectors(galaxy, seat, target.id)):
        galaxy.refuse(seat, "galaxy.fault.target_elsewhere", place, "C17", **values)
    elif any(battle.kind != "ground" and battle.place == here for battle in galaxy.battles):
        galaxy.refuse(seat, "galaxy.fault.battle_rages", place, "C20", sector=here)
    else:
        galaxy.advise("galaxy.advice.target_may_leave", place, "C17", **values)
        return True
    return False
