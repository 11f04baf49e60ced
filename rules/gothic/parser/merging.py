"""From what was said to one entry a ship. The narrower order beats the wider one."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.gothic.gunnery import weapons_for
from rules.gothic.orders import Fire, Launch, Move, Orders, Redirect, ShipOrders, Special, Target
from rules.gothic.parser.attacks import ITSELF
from rules.gothic.parser.moves import as_legs
from rules.gothic.parser.reader import NAMED, Reader, Said, Subject
from rules.gothic.parser.weapons import LAUNCHED, Arm
from rules.gothic.profiles import CRAFT, GUNS, TUBES
from rules.gothic.state import Ship, Wave
from rules.gothic.terms import special_name
from rules.phrases import Value
from rules.problems import Problem, Span, advice, fault

MAX_ORDERS = 60
"""The most legs, shots and other orders that one post may give one ship."""
_WIDER = {"guns": GUNS, "craft": CRAFT, "torpedoes": TUBES}


def merge(reader: Reader) -> tuple[Orders, dict[str, Span], list[Problem]]:
    """The orders, the words behind each place in them, and the contradictions."""
    problems = _address_the_unaddressed(reader)
    heard: dict[int, tuple[Ship, list[Said]]] = {}
    for said in reader.said:
        ships = said.subject.ships if said.subject else ()
        if len(ships) > 1:
            ships = tuple(ship for ship in ships if _is_able(ship, said)) or ships
        for ship in ships:
            heard.setdefault(ship.id, (ship, []))[1].append(said)
    spans: dict[str, Span] = {}
    entries: list[ShipOrders] = []
    for ship, saids in heard.values():
        if len(saids) > MAX_ORDERS:
            span = saids[MAX_ORDERS].span
            problems.append(
                fault("gothic.post.too_many", span=span, ship=ship.name, limit=MAX_ORDERS)
            )
            continue
        sheet = _OrderSheet(reader, ship, saids)
        entry = sheet.orders()
        for problem in sheet.problems:
            if problem not in problems:
                problems.append(problem)
        if not sheet.has_redirected or entry != ShipOrders(ship=ship.id):
            head = f"ships.{len(entries)}"
            spans |= {head + place: span for place, span in sheet.spans.items()}
            entries.append(entry)
    redirects = {each.ordnance: (each, span) for each, span in reader.redirects}.values()
    spans |= {f"ordnance.{index}": span for index, (_, span) in enumerate(redirects)}
    if not reader.problems:
        problems += _left_without_orders(reader, set(heard))
    orders = Orders(ships=tuple(entries), ordnance=tuple(each for each, _ in redirects))
    return orders, spans, problems


def _address_the_unaddressed(reader: Reader) -> list[Problem]:
    """Orders that name no ship are for the only one that could obey them, or are asked about."""
    unaddressed = [said for said in reader.said if said.subject is None]
    if not unaddressed:
        return []
    able = tuple(ship for ship in reader.own if all(_is_able(ship, said) for said in unaddressed))
    span = (unaddressed[0].span[0], unaddressed[-1].span[1])
    if len(able or reader.own) != 1:
        return [fault("gothic.post.which_ship", span=span, words=reader.words(span))]
    subject = Subject(able or reader.own, NAMED, span)
    for said in unaddressed:
        said.subject = subject
    return []


def _left_without_orders(reader: Reader, ordered: set[int]) -> Iterable[Problem]:
    """Ships that were addressed in words that gave no order."""
    for subject in reader.subjects:
        if subject.ships and ordered.isdisjoint([ship.id for ship in subject.ships]):
            words = reader.words(subject.span)
            yield advice("gothic.post.no_order_for", span=subject.span, words=words)


def _is_able(ship: Ship, said: Said) -> bool:
    """Whether a ship takes its share of a group's order: "all launch torpedoes"."""
    profile = ship.profile
    if said.topic == "fire":
        return bool(weapons_for(ship, said.value))
    if said.topic in ("launch", "send"):
        return profile.has(said.value.kind) or said.value.kind in profile.craft
    if said.topic == "special" and said.value == "reload":
        return profile.has("bays", *TUBES)
    return said.topic not in ("move", "special", "disengage") or profile.type != "station"


def _may_depend(said: Said) -> bool:
    """Whether an order can hang on the leadership test as it was said to."""
    if said.topic in ("ram", "special"):
        return said.when == "passed"
    return said.topic in ("move", "fire", "launch", "send", "hold")


def _rank(said: Said) -> int:
    return said.subject.rank if said.subject else NAMED


def _covers(wide: str, kind: str) -> bool:
    return kind == wide or kind in _WIDER.get(wide, ())


class _OrderSheet:
    """All that one ship was told."""

    def __init__(self, reader: Reader, ship: Ship, saids: list[Said]) -> None:
        self._reader = reader
        self._ship = ship
        self._saids = saids
        self._by_topic: dict[str, list[Said]] = {}
        for said in saids:
            self._by_topic.setdefault(said.topic, []).append(said)
        narrowest = max(saids, key=_rank)
        self.spans = {"": narrowest.subject.span if narrowest.subject else narrowest.span}
        self.problems: list[Problem] = []
        self.has_redirected = False

    def orders(self) -> ShipOrders:
        for said in self._saids:
            if said.when != "always" and not _may_depend(said):
                self._refuse("gothic.post.cannot_depend", said)
        special = self._special()
        return ShipOrders(
            ship=self._ship.id,
            special=special,
            move=self._move("move", special),
            fallback=self._move("fallback", None),
            ram=self._last("ram"),
            disengage=bool(self._last("disengage")),
            fire=self._fire(),
            launch=self._launch(special),
            teleport=self._listed("teleport"),
            brace=self._listed("brace"),
            priorities=self._listed("priorities"),
            repairs=self._listed("repairs"),
            auto_teleport=self._last("auto_teleport"),
        )

    def _about(self, topic: str) -> list[Said]:
        return self._by_topic.get(topic, [])

    def _narrowest(self, saids: list[Said], place: str) -> list[Said]:
        rank = max(map(_rank, saids))
        saids = [said for said in saids if _rank(said) == rank]
        self.spans[f".{place}"] = (saids[0].span[0], saids[-1].span[1])
        return saids

    def _refuse(self, code: str, said: Said, rule: str = "", **values: Value) -> None:
        self.problems.append(self._reader.question(code, said.span, rule, values))

    def _last(self, topic: str) -> Any:
        if topic not in self._by_topic:
            return None
        saids = self._narrowest(self._about(topic), topic)
        if saids[0].value != saids[-1].value:
            self._refuse("gothic.post.contradiction", saids[-1])
        return saids[-1].value

    def _listed(self, topic: str) -> tuple[Any, ...] | None:
        if topic not in self._by_topic:
            return None
        saids = self._narrowest(self._about(topic), topic)
        if len({bool(said.value) for said in saids}) > 1:
            self._refuse("gothic.post.contradiction", saids[-1])
        return tuple(each for said in saids for each in said.value)

    def _special(self) -> Special | None:
        if "special" not in self._by_topic:
            return None
        saids = self._narrowest(self._about("special"), "special")
        first: Special | None = saids[0].value
        self.spans[".special"] = saids[0].span
        for said in saids:
            if said.value == first:
                continue
            if first and said.value:
                both = (special_name(first), special_name(said.value))
                self._refuse("gothic.post.two_specials", said, "G8", orders=both)
            else:
                self._refuse("gothic.post.contradiction", said)
        return first

    def _move(self, place: str, special: Special | None) -> Move | None:
        if "move" not in self._by_topic:
            return None
        is_fallback = place == "fallback"
        saids = [said for said in self._about("move") if (said.when == "failed") == is_fallback]
        if special in ("ahead_full", "burn_retros"):
            # These set the distance themselves, so a wider order's move is not for this ship.
            rank = max(map(_rank, self._about("special")))
            saids = [said for said in saids if _rank(said) >= rank]
        if not saids:
            return None
        saids = self._narrowest(saids, place)
        latest = [said for said in saids if said.subject is saids[-1].subject]
        if len(latest) < len(saids) and latest[0].value.kind in ("forward", "full", "half", "stay"):
            saids = self._narrowest(latest, place)
            span = self.spans[f".{place}"]
            words = self._reader.words(span)
            self.problems.append(advice("gothic.post.later_move", span=span, words=words))
        legs = as_legs([(said.value, said.span) for said in saids], self._ship, special)
        self.spans |= {f".{place}.{index}": span for index, (_, span) in enumerate(legs)}
        return tuple([leg for leg, _ in legs])

    def _fire(self) -> tuple[Fire, ...] | None:
        holds = [said for said in self._about("hold") if said.value.kind not in LAUNCHED]
        saids = self._about("fire")
        if not (saids or holds):
            return None
        kept = []
        for said in saids:
            arm = Arm(said.value.weapon, said.value.mount)
            is_replaced = any(
                _rank(other) > _rank(said)
                and _covers(other.value.weapon, arm.kind)
                and other.value.mount in (None, arm.mount)
                and other.when in ("always", said.when)
                for other in saids
            )
            if not is_replaced and not self._is_held(said, arm, holds):
                kept.append(said)
        self.spans |= {f".fire.{index}": said.span for index, said in enumerate(kept)}
        return tuple([replace(said.value, when=said.when) for said in kept])

    def _launch(self, special: Special | None) -> tuple[Launch, ...] | None:
        holds = [said for said in self._about("hold") if said.value.kind in LAUNCHED]
        saids = [
            said
            for said in self._saids
            if said.topic in ("launch", "send") and not self._sends(said, special)
        ]
        if not (saids or holds):
            return None
        kept = []
        for said in saids:
            is_replaced = any(
                _rank(other) > _rank(said)
                and (other.value.kind in TUBES) == (said.value.kind in TUBES)
                for other in saids
            )
            if not is_replaced and not self._is_held(said, Arm(said.value.kind), holds):
                kept.append(said)
        self.spans |= {f".launch.{index}": said.span for index, said in enumerate(kept)}
        return tuple(
            replace(said.value, targets=self._targets(said), when=said.when) for said in kept
        )

    def _is_held(self, said: Said, arm: Arm, holds: list[Said]) -> bool:
        """Whether a narrower "hold" takes this order away. Any other overlap is asked about."""
        for hold in holds:
            held = hold.value
            if _rank(hold) < _rank(said) or (hold.when != said.when and said.when != "always"):
                continue
            is_covered = _covers(held.kind, arm.kind) and held.mount in (None, arm.mount)
            if is_covered and _rank(hold) > _rank(said) and hold.when == "always":
                return True
            shares_kind = _covers(held.kind, arm.kind) or _covers(arm.kind, held.kind)
            if shares_kind and (held.mount == arm.mount or None in (held.mount, arm.mount)):
                self._refuse("gothic.post.contradiction", hold)
        return False

    def _targets(self, said: Said) -> tuple[Target, ...]:
        targets: tuple[Target, ...] = said.value.targets
        return (Target("ship", self._ship.id),) if targets == (ITSELF,) else targets

    def _sends(self, said: Said, special: Special | None) -> bool:
        """With empty bays, "bombers at X" is for the ship's bombers that are in flight."""
        ship = self._ship
        if said.topic != "send" or ship.bays_loaded or special == "reload" or said.when != "always":
            return False
        waves = [wave for wave in self._reader.view.waves if _is_sent(wave, ship, said.value)]
        for wave in waves:
            redirect = Redirect(ordnance=wave.id, targets=self._targets(said))
            self._reader.redirects.append((redirect, said.span))
        self.has_redirected |= bool(waves)
        return bool(waves)


def _is_sent(wave: Wave, ship: Ship, launch: Launch) -> bool:
    return wave.launcher == ship.id and launch.kind in dict(wave.squadrons)
