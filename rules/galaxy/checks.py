"""Checks orders by carrying them out on a trial copy of what the faction knows."""

from msgspec.structs import astuple

from rules.galaxy.galaxy import Galaxy
from rules.galaxy.orders import MAX_ORDERS, Orders
from rules.galaxy.state import ForceId
from rules.galaxy.terms import named
from rules.galaxy.turn import carry_out
from rules.galaxy.view import View, imagine
from rules.problems import Problem, fault


def rehearse(view: View, orders: Orders) -> Galaxy:
    """The galaxy after the viewer's orders, if every other faction stands still."""
    galaxy = Galaxy(imagine(view), is_trial=True)
    if view.seat is not None:
        carry_out(galaxy, {view.seat: orders})
    return galaxy


def check(view: View, orders: Orders) -> list[Problem]:
    total = sum(map(len, astuple(orders)))
    if total > MAX_ORDERS:
        return [fault("galaxy.fault.too_many_orders", count=total, limit=MAX_ORDERS)]
    if view.seat is None or not total:
        return []
    if view.phase != "strategic":
        return [fault("play.not_asked", seat=view.seat)]
    galaxy = rehearse(view, orders)
    embarked = set()
    for index, embark in enumerate(orders.embarks):
        if embark.army in embarked:
            army = named(ForceId(view.seat, "army", embark.army))
            galaxy.refuse(
                view.seat, "galaxy.fault.embarks_twice", f"embarks.{index}", "C10", army=army
            )
        embarked.add(embark.army)
    _warn_of_contact(galaxy, view.seat, orders)
    return galaxy.problems


def _warn_of_contact(galaxy: Galaxy, seat: str, orders: Orders) -> None:
    refused = {problem.place for problem in galaxy.problems if problem.blocking}
    for index, move in enumerate(orders.moves):
        place = f"moves.{index}"
        if place not in refused and (fleets := galaxy.enemy_fleets(seat, move.to)):
            enemies = tuple(named(fleet.id) for fleet in fleets)
            galaxy.advise("galaxy.advice.contact", place, "C12", where=move.to, enemies=enemies)
    for index, landing in enumerate(orders.landings):
        place = f"landings.{index}"
        if place in refused:
            continue
        armies = galaxy.armies_on(landing.planet)
        owner = galaxy.planets[landing.planet].owner
        if enemies := tuple(named(a.id) for a in armies if galaxy.are_hostile(seat, a.id.seat)):
            galaxy.advise(
                "galaxy.advice.contact", place, "C12", where=landing.planet, enemies=enemies
            )
        elif owner and galaxy.treaty(seat, owner):
            galaxy.advise(
                "galaxy.advice.partners_planet", place, "C11", planet=landing.planet, faction=owner
            )
