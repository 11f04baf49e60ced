"""Ship classes (G2), and reading them from plain data."""

from functools import cache
from importlib.resources import files
from typing import Final, Literal, get_args

from msgspec import Struct

from rules.entries import Entry
from rules.files.plain_data import load
from rules.gothic.geometry import QUADRANTS, Quadrant

ShipType = Literal["battleship", "cruiser", "escort", "station"]
WeaponKind = Literal["battery", "lance", "nova_cannon", "torpedoes", "boarding_torpedoes", "bays"]
Mount = Literal["prow", "port", "starboard", "dorsal", "keel"]
Craft = Literal["fighters", "bombers", "assault_boats"]

CRAFT: Final[tuple[Craft, ...]] = get_args(Craft)
CRAFT_SPEED: Final[dict[Craft, float]] = {"fighters": 30, "bombers": 20, "assault_boats": 30}
GUNS: Final = ("battery", "lance")
TUBES: Final = ("torpedoes", "boarding_torpedoes")
MOUNT_ARC: Final[dict[Mount, Quadrant]] = {"prow": "front", "port": "left", "starboard": "right"}
NOVA_RANGE: Final = (30, 150)

MAX_CLASSES = 500
MAX_WEAPONS = 40
MAX_HITS = 200
MAX_STRENGTH = 200
MAX_RANGE = 1000


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: WeaponKind
    strength: int
    range: float
    """For torpedoes, their speed. Bays make no use of it."""
    arcs: tuple[Quadrant, ...]
    mount: Mount
    craft: tuple[Craft, ...] = ()
    name: str = ""


class Armour(Struct, frozen=True):
    front: int
    side: int
    rear: int

    def on(self, face: Quadrant) -> int:
        return self.front if face == "front" else self.rear if face == "rear" else self.side


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A class of ship, undamaged."""

    name: str
    type: ShipType
    points: int
    hits: int
    speed: float
    turn: float
    shields: int
    armour: Armour
    turrets: int
    weapons: tuple[Weapon, ...]
    shooter_shift: int = 0
    """Gunnery columns to the right when its own batteries fire; negative is better (G16)."""
    target_shift: int = 0
    """Gunnery columns to the right when batteries fire at it."""
    aliases: tuple[str, ...] = ()

    def has(self, *kinds: str) -> bool:
        return not {weapon.kind for weapon in self.weapons}.isdisjoint(kinds)

    @property
    def craft(self) -> tuple[Craft, ...]:
        """The kinds of squadron that it carries."""
        carried = {kind for weapon in self.weapons for kind in weapon.craft}
        return tuple(kind for kind in CRAFT if kind in carried)


@cache
def built_in_classes() -> tuple[Profile, ...]:
    entry = Entry(load((files("rules.gothic") / "profiles.yaml").read_bytes()).value)
    classes = read_classes(entry)
    entry.finish()
    return classes


def read_classes(entry: Entry) -> tuple[Profile, ...]:
    return tuple(read_class(name, each) for name, each in entry.named(limit=MAX_CLASSES))


def read_class(name: str, entry: Entry) -> Profile:
    """One class in the format of profiles.yaml. Faults are noted on ``entry``."""
    # An importer's notes are for the GM, and play no part.
    entry["notes"].items(limit=MAX_CLASSES)
    return Profile(
        name=name,
        type=entry["type"].choice(get_args(ShipType)),
        points=entry["points"].integer(0),
        hits=entry["hits"].integer(low=1, high=MAX_HITS),
        speed=float(entry["speed"].number(high=MAX_RANGE)),
        turn=float(entry["turn"].number(high=360)),
        shields=entry["shields"].integer(high=MAX_STRENGTH),
        armour=_read_armour(entry["armour"]),
        turrets=entry["turrets"].integer(high=MAX_STRENGTH),
        weapons=tuple(_read_weapon(each) for each in entry["weapons"].items(limit=MAX_WEAPONS)),
        shooter_shift=entry["shooter_shift"].integer(0, low=-4, high=4),
        target_shift=entry["target_shift"].integer(0, low=-4, high=4),
        aliases=entry["aliases"].texts(),
    )


def _read_armour(entry: Entry) -> Armour:
    if isinstance(entry.value, dict):
        return Armour(*(entry[face].integer(low=1, high=6) for face in ("front", "side", "rear")))
    all_round = entry.integer(low=1, high=6)
    return Armour(all_round, all_round, all_round)


def _read_weapon(entry: Entry) -> Weapon:
    kind: WeaponKind = entry["kind"].choice(get_args(WeaponKind))
    is_nova = kind == "nova_cannon"
    mount: Mount = entry["mount"].choice(get_args(Mount), "prow" if is_nova else "keel")
    arcs = {each.choice(QUADRANTS) for each in entry["arcs"].items(limit=len(QUADRANTS))}
    if not arcs:
        arcs = {MOUNT_ARC[mount]} if mount in MOUNT_ARC else set(QUADRANTS)
    craft = {each.choice(CRAFT) for each in entry["craft"].items(limit=len(CRAFT))} or set(CRAFT)
    usual_range = {"nova_cannon": NOVA_RANGE[1], "bays": 0}.get(kind)
    return Weapon(
        kind=kind,
        strength=entry["strength"].integer(1 if is_nova else None, low=1, high=MAX_STRENGTH),
        range=float(entry["range"].number(usual_range, high=MAX_RANGE)),
        arcs=tuple(arc for arc in QUADRANTS if arc in arcs),
        mount=mount,
        craft=tuple(each for each in CRAFT if each in craft and kind == "bays"),
        name=entry["name"].text("", limit=120),
    )
