"""Building units within their limits (C4 to C6)."""

from collections import Counter

from msgspec.structs import replace

from rules.galaxy.galaxy import Galaxy
from rules.galaxy.orders import Build
from rules.galaxy.state import FORCE_OF, Force, ForceId, Planet, UnitType
from rules.galaxy.terms import own, so_many, token
from rules.phrases import Value


class Workshops:
    """One faction's production in one turn: what is alive, and what has been made where."""

    def __init__(self, galaxy: Galaxy, seat: str) -> None:
        self._galaxy = galaxy
        self._seat = seat
        self._faction = galaxy.factions[seat]
        self._made: Counter[ForceId | tuple[str, str]] = Counter()
        forces = (force for force in galaxy.forces.values() if force.id.seat == seat)
        self.living = Counter(unit.type for force in forces for unit in force.units)

    def choices(self) -> list[Build]:
        """Every legal order for one more unit."""
        galaxy = self._galaxy
        types = [each for each in self._faction.types if self.living[each.name] < each.limit]
        if self._faction.production == "buildings":
            return [
                Build(each.name, planet=planet.name)
                for planet in (galaxy.planets.values() if types else ())
                if planet.owner == self._seat
                for each in types
                if self._room(planet, each) > 0
            ]
        return [
            in_ranks(each.name, 1, force)
            for force in galaxy.forces
            if force.seat == self._seat and force not in galaxy.pinned
            for each in types
            if FORCE_OF[each.kind] == force.kind and self._made[force] < galaxy.rules.build_rate
        ]

    def build(self, order: Build, place: str) -> None:
        galaxy = self._galaxy
        unit_type = galaxy.types.get((self._seat, order.type))
        if unit_type is None:
            self._refuse("galaxy.no_such.type", place, "C4", name=order.type)
            return
        if order.count < 1:
            self._refuse("galaxy.fault.count", place, "C4")
            return
        faults = len(galaxy.problems)
        living = self.living[order.type]
        if living + order.count > unit_type.limit:
            figures = {"living": living, "limit": unit_type.limit, "count": order.count}
            self._refuse("galaxy.fault.over_limit", place, "C5", type=order.type, **figures)
        is_in_ranks = self._faction.production == "in_ranks"
        force = (self._in_ranks if is_in_ranks else self._on_planet)(order, unit_type, place)
        if force is not None and len(galaxy.problems) == faults:
            self._deliver(order, unit_type, force, place)

    def _in_ranks(self, order: Build, unit_type: UnitType, place: str) -> Force | None:
        kind = FORCE_OF[unit_type.kind]
        number, other = (order.army, order.fleet) if kind == "army" else (order.fleet, order.army)
        if number is None or other is not None or order.planet is not None:
            self._refuse(f"galaxy.fault.build_in_{kind}", place, "C4", type=order.type)
            return None
        force = self._galaxy.free_force(ForceId(self._seat, kind, number), place, "C4")
        rate = self._galaxy.rules.build_rate
        if force and self._made[force.id] + order.count > rate:
            self._refuse("galaxy.fault.ranks_busy", place, "C6", force=own(kind, number), rate=rate)
        return force

    def _on_planet(self, order: Build, unit_type: UnitType, place: str) -> Force | None:
        planet = self._galaxy.planets.get(order.planet or "")
        building = unit_type.building
        if not building:
            self._refuse("galaxy.fault.never_built", place, "C4", type=order.type)
        elif order.planet is None or order.army is not None or order.fleet is not None:
            self._refuse(
                "galaxy.fault.build_on_planet", place, "C4", type=order.type, building=building
            )
        elif planet is None:
            self._refuse("galaxy.no_such.planet", place, "C4", name=order.planet)
        elif planet.owner != self._seat:
            self._refuse("galaxy.fault.not_own_planet", place, "C4", planet=planet.name)
        elif order.count <= self._room(planet, unit_type):
            return self._receiver(planet, unit_type, place)
        elif rate := self._capacity(planet, unit_type):
            self._refuse(
                "galaxy.fault.building_busy",
                place,
                "C6",
                planet=planet.name,
                building=building,
                rate=rate,
            )
        else:
            needs = {"planet": planet.name, "type": order.type, "building": building}
            self._refuse("galaxy.fault.no_building", place, "C4", **needs)
        return None

    def _capacity(self, planet: Planet, unit_type: UnitType) -> int:
        return planet.count_of(unit_type.building) * self._galaxy.rules.build_rate

    def _room(self, planet: Planet, unit_type: UnitType) -> int:
        made = self._made[planet.name, unit_type.building.casefold()]
        return self._capacity(planet, unit_type) - made

    def _receiver(self, planet: Planet, unit_type: UnitType, place: str) -> Force | None:
        """The lowest-numbered own force at hand that is not in battle, or a new one (C6)."""
        galaxy = self._galaxy
        kind = FORCE_OF[unit_type.kind]
        near = galaxy.armies_on(planet.name) if kind == "army" else galaxy.fleets_in(planet.sector)
        for force in near:
            if force.id.seat == self._seat and force.id not in galaxy.pinned:
                return force
        new = galaxy.free_id(self._seat, kind)
        if new is None:
            self._refuse("galaxy.fault.no_free_number", place, "C3")
            return None
        if kind == "army":
            return Force(id=new, units=(), planet=planet.name)
        return Force(id=new, units=(), sector=planet.sector)

    def _deliver(self, order: Build, unit_type: UnitType, force: Force, place: str) -> None:
        galaxy = self._galaxy
        maker = (order.planet, unit_type.building.casefold()) if order.planet else force.id
        self._made[maker] += order.count
        self.living[order.type] += order.count
        fresh = galaxy.new_units(self._seat, unit_type, order.count)
        grown = replace(force, units=force.units + fresh)
        if force.units:
            galaxy.put(grown)
        else:
            galaxy.add(grown, "C6")
            name = own(force.id.kind, force.id.number)
            galaxy.advise("galaxy.advice.new_force", place, "C6", force=name)
        galaxy.confide(
            "galaxy.built",
            "C4",
            self._seat,
            force=token(force.id),
            units=(so_many(order.type, order.count),),
            living=self.living[order.type],
            limit=unit_type.limit,
        )

    def _refuse(self, code: str, place: str, rule: str, /, **values: Value) -> None:
        self._galaxy.refuse(self._seat, code, place, rule, **values)


def in_ranks(type_name: str, count: int, force: ForceId) -> Build:
    if force.kind == "army":
        return Build(type_name, count, army=force.number)
    return Build(type_name, count, fleet=force.number)


def produce(galaxy: Galaxy, seat: str, orders: tuple[Build, ...]) -> None:
    if orders:
        workshops = Workshops(galaxy, seat)
        for index, order in enumerate(orders):
            workshops.build(order, f"builds.{index}")
