from pathlib import Path
from random import Random

import pytest

from rules.army.orders import Losses, Order, Orders, TypeOrder, UnitOrder
from rules.army.ruleset import RULESET
from rules.files import plain_data
from rules.phrases import LANGUAGES, message, say
from rules.posts import counts, read_back, read_post
from tests.army.battles import play, seen, start, unit

POSTS = plain_data.load((Path(__file__).parent / "posts.yaml").read_bytes()).value
LABELS = {"1-1": "G1", "1-2": "G2", "1-3": "G3", "1-4": "Tank", "1-5": "Gun", "1-6": "Ogryns"}
LABELS |= {"Бойзы 1": "B1", "Бойзы 2": "B2", "Нобы": "Nobz", "Дредноут": "Dread"}
GUARD = [
    *(unit(f"Гвардейцы {number}") for number in (1, 2, 3)),
    unit("Леман Русс", aliases=["танк", "tank", "czołg", "техника"]),
    unit("Василиск", aliases=["арта", "artillery", "artyleria", "техника"]),
    unit("Огрины", aliases=["Ogryns", "Ogryni"]),
]
ORKS = [
    unit("Бойзы 1"),
    unit("Бойзы 2"),
    unit("Нобы", aliases=["Nobz"]),
    unit("Дредноут", aliases=["Dread"]),
]


def views():
    state = start({"Гвардия": {"units": GUARD}, "Орки": {"units": ORKS}})
    deployment = seen(state, "Гвардия")
    cells = "wedge. Vanguard: Гвардейцы, tank, Ogryns. Rearguard: artillery"
    state = play(play(state, Гвардия=cells).state).state
    return {"deployment": deployment, "round": seen(state, "Гвардия")}


VIEWS = views()


def order_meaning(order):
    targets = (f">{LABELS[name]}" for name in order.prefer)
    words = (order.key, order.flank, order.column, order.melee and "melee", *targets)
    return " ".join(str(word) for word in words if word)


def meaning(orders):
    parts = [orders.formation]
    parts += (f"{LABELS[c.unit]}@{(c.line or '')[:1]}{c.column or ''}" for c in orders.cells)
    parts.append(orders.army and f"all={order_meaning(orders.army)}")
    parts += (f"{LABELS[each.unit]}={order_meaning(each.order)}" for each in orders.units)
    parts += (orders.finale, {True: "keep", False: "each round"}.get(orders.keep))
    losses = orders.retreat_at
    parts.append(f"at {losses.amount} {losses.measure}" if isinstance(losses, Losses) else losses)
    return "; ".join(filter(None, parts))


@pytest.mark.parametrize(
    ("phase", "post", "expected"), [(phase, *row) for phase in POSTS for row in POSTS[phase]]
)
def test_a_post_means_what_its_writer_meant_or_is_asked_about(phase, post, expected):
    reading = read_post(RULESET, VIEWS[phase], post)
    said = [say(problem.message, "en") for problem in reading.problems]
    if not expected.startswith("? "):
        assert counts(reading), said
        assert meaning(reading.orders) == expected, said
        return
    code, _, kept = expected.removeprefix("? ").partition(" keeps ")
    faults = [problem for problem in reading.problems if problem.blocking]
    assert code in [fault.message.code.rpartition(".")[2] for fault in faults], said
    assert all(say(fault.message, language) for fault in faults for language in LANGUAGES)
    assert not kept or meaning(reading.orders) == kept


def test_a_fault_points_at_its_words():
    post = "прочим штурм, огринам контратака с ближним боем"
    (fault,) = read_post(RULESET, VIEWS["round"], post).problems
    assert post[slice(*fault.span)] == "огринам контратака с ближним боем"


def test_a_question_gives_no_order():
    assert read_post(RULESET, VIEWS["round"], "а можно штурм с ближним боем?").orders is None


def test_unknown_words_in_an_order_are_shown_and_talk_is_not():
    post = "Огрины штурмуют холм за Императора! Смерть еретикам"
    reading = read_post(RULESET, VIEWS["round"], post)
    assert [post[slice(*span)] for span in reading.ignored] == ["холм"]


def mirror(names):
    seats = {
        seat: {"formation": "line", "units": [unit(f"{seat} {n}", type=t) for n, t in names]}
        for seat in ("Red", "Blue")
    }
    return seen(start(seats), "Red")


def test_a_type_that_both_sides_field_is_read_by_its_place_in_the_sentence():
    view = mirror([("one", "пехота"), ("two", "пехота"), ("three", "танки")])
    orders = read_post(RULESET, view, "пехота штурм по танкам, танки прорыв, цель пехота").orders
    assert orders.types == (
        TypeOrder("пехота", Order("storm", prefer=("танки",))),
        TypeOrder("танки", Order("breakthrough", prefer=("пехота",))),
    )


def test_a_unit_named_after_an_order_can_still_be_ordered():
    seats = {
        "Red": {"formation": "line", "units": [unit("Storm"), unit("Штурмовики", count=2)]},
        "Blue": {"formation": "line", "units": [unit("Wolf")]},
    }
    orders = read_post(RULESET, seen(start(seats), "Red"), "Storm: rear. штурмовики в штурм").orders
    assert orders == Orders(
        types=(TypeOrder("Штурмовики", Order("storm")),), units=(UnitOrder("1-1", Order("rear")),)
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_read_back_parses_back_whatever_the_names(language):
    own = ["Storm", "all", "3", "не", "Left Flank", "[b]x[/b]", "Клин 2", "Клин 3", "a, b", "Red"]
    enemy = [
        "retreat",
        "Колонна 1",
        "Stormy",
        "1-й",
        "kto?",
        "Z",
        "with",
        "Formation",
        "Szyk",
        "Keep",
    ]
    seats = {
        "Red": {"units": [unit(name) for name in own] + [unit("Spare", type="retreat")]},
        "Blue": {"units": [unit(name) for name in enemy] + [unit("Other", type="Storm")]},
    }
    state = start(seats)
    for view in (seen(state, "Red"), seen(play(state).state, "Red")):
        for seed in range(25):
            orders = RULESET.random_orders(view, Random(seed))
            text = read_back(RULESET, view, orders, language)
            reading = read_post(RULESET, view, text)
            assert counts(reading), [text[slice(*p.span)] for p in reading.problems if p.span]
            assert reading.orders == orders, text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_example_and_every_decision_are_read_whole(language):
    view = VIEWS["deployment"]
    reading = read_post(RULESET, view, say(message("army.example"), language))
    expected = "wedge; all=breakthrough; Tank=flank left melee; at 50 percent_of_units"
    assert (meaning(reading.orders), reading.ignored) == (expected, ())
    for orders in (Orders(keep=False, retreat_at="never"), Orders(keep=True, finale="continue")):
        reading = RULESET.parse(view, read_back(RULESET, view, orders, language))
        assert (reading.orders, reading.problems) == (orders, ())
