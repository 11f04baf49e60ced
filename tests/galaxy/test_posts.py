"""Order posts as players type them. They are model-written and model-labelled."""

import pytest

from rules.galaxy.orders import Board, Build, Diplomacy, Disband, Embark, Land, Move, Regroup, Units
from rules.galaxy.ruleset import RULESET
from rules.phrases import LANGUAGES, say
from rules.posts import counts, read_back, read_post
from tests.galaxy.cast import ELDAR, GUARD, MARINES, ORKS, opening, post, start, view_of

CADIA, PRIME, HOLN, ABYSS = "Кадия", "Кадия Прайм", "Каср Холн", "Чёрная Бездна"
MEDUSA, FOUR, FIVE = "Медуза", "Медуза IV", "Медуза V"
ARMAGEDDON, HIVE = "Армагеддон", "Армагеддон Прайм"
FOOT, TANK, CRUISER = "Пехота", "Танк", "Крейсер"

FERRY = [Embark(1, 1), Move(1, MEDUSA), Land(1, FOUR)]
PACT = [Diplomacy("offer", ELDAR, "pact")]
RAID = [Move(2, MEDUSA), Board(2, ORKS, 1)]

UNDERSTOOD = {
    "1-й флот грузит первую армию, летит в Армагеддон и высаживает ее на Армагеддон Прайм": [
        Embark(1, 1), Move(1, ARMAGEDDON), Land(1, HIVE),
    ],
    "Флот №2 к Медузе, армию II на Медузу 4, третья сидит на борту. "
    "Эльдарам предлагаю пакт о ненападении 🤝": [*PACT, Move(2, MEDUSA), Land(2, FOUR)],
    "армия 1 грузится на флот 1; флот 1 в Медузу; армия 1 высаживается на Медузу IV": FERRY,
    "гружу армию 1 на флот 1, лечу в Медузу, высадка на Медузу 4": FERRY,
    "Флот 1:\n- забирает армию 1\n- идёт в Медузу\n- десант на Медузу IV": FERRY,
    "флот 1 с армией 1 летит в Медузу и высаживает её на Медузу IV": FERRY,
    "армия 1 на флот 1 флот 1 в Медузу армия 1 на Медузу IV": FERRY,
    "а1 на ф1, ф1 -> Медуза, а1 -> Медуза 4": FERRY,
    "первый флот берёт на борт первую армию, прыгает к Медузе и захватывает Медузу IV": FERRY,
    "флот 1 забирает армию 1 с Кадии Прайм, летит к Медузе IV и высаживает её": FERRY,
    "Fleet 1 picks up army 1, flies to Medusa and drops it on Medusa IV": FERRY,
    "army 1 boards fleet 1. 1st fleet to Medusa. land army 1 on Medusa 4": FERRY,
    "Load the first army onto the first fleet, then go to Medusa, then land on Medusa IV": FERRY,
    "Flota 1 ładuje armię 1, leci do Meduzy i wysadza ją na Meduzie IV": FERRY,
    "pierwsza armia wsiada na flote 1, flota 1 do Meduzy, desant na Meduze 4": FERRY,
    "Ход 3\nМой флот непобедим! Строю танк": [Build(TANK, planet=PRIME)],
    "флот 1 держит курс на Медузу": [Move(1, MEDUSA)],
    "fleet 1 goes to defend Medusa": [Move(1, MEDUSA)],
    "флот 1 остаётся в Кадии": [],
    "высадить армию 2 на Армагеддон Прайм, а третью оставить на борту": [Land(2, HIVE)],
    "create a new army from army 1 with 1 tank": [Regroup("army", 1, None, (Units(TANK),))],
    "1 флот в Медузу 2 флот в Кадию": [Move(1, MEDUSA), Move(2, CADIA)],
    "flot 1 letit v Meduzu": [Move(1, MEDUSA)],
    "ФЛОТ 1 В МЕДУЗУ!!!11": [Move(1, MEDUSA)],
    "в Медузу отправляю первый флот": [Move(1, MEDUSA)],
    "флот 1 из Кадии в Медузу": [Move(1, MEDUSA)],
    "перевожу флот 1 в Медузу": [Move(1, MEDUSA)],
    "флот 1 атакует флот орков": [Move(1, MEDUSA)],
    "флот 1 атакует орков в Медузе": [Move(1, MEDUSA)],
    "[quote]флот 1 в Армагеддон[/quote] флот 1 в Медузу. За Императора! Смерть оркам!": [
        Move(1, MEDUSA),
    ],
    "[s]флот 1 в Армагеддон[/s] UPD: флот 1 в Медузу": [Move(1, MEDUSA)],
    "флот 1 варпом в Бездну": [Move(1, ABYSS, "warp")],
    "fleet one jumps through the warp to the Black Abyss": [Move(1, ABYSS, "warp")],
    "flota 1 przez Osnowę do Czarnej Otchłani": [Move(1, ABYSS, "warp")],
    "флоты 1 и 2 в Медузу": [Move(1, MEDUSA), Move(2, MEDUSA)],
    "первый и второй флоты летят в Медузу": [Move(1, MEDUSA), Move(2, MEDUSA)],
    "флот 1 и флот 2 в Медузу": [Move(1, MEDUSA), Move(2, MEDUSA)],
    "оба флота в Медузу": [Move(1, MEDUSA), Move(2, MEDUSA)],
    "all fleets to Medusa": [Move(1, MEDUSA), Move(2, MEDUSA)],
    "fleets 1, 2 to Medusa": [Move(1, MEDUSA), Move(2, MEDUSA)],
    "флот 1 в Медузу, второй в Кадию": [Move(1, MEDUSA), Move(2, CADIA)],
    "флот 1 в Медузу флот 2 в Кадию": [Move(1, MEDUSA), Move(2, CADIA)],
    "флот 1 стоит, флот 2 в Кадию": [Move(2, CADIA)],
    "флот 1 не летит. флот 2 в Кадию": [Move(2, CADIA)],
    "флот 1 в Медузу, остальные стоят": [Move(1, MEDUSA)],
    "армия 1 на флот 1 и флот 2 в Медузу": [Embark(1, 1), Move(2, MEDUSA)],
    "высаживаю армии 2 и 3 на Армагеддон": [Land(2, HIVE), Land(3, HIVE)],
    "флот 2 высаживает все армии": [Land(2, HIVE), Land(3, HIVE)],
    "армия 2 высаживается, армию 3 не высаживаю": [Land(2, HIVE)],
    "флот 2 в Медузу, вторую на Медузу IV, третью на Медузу V": [
        Move(2, MEDUSA), Land(2, FOUR), Land(3, FIVE),
    ],
    "армия 1 грузится и высаживается на Каср Холн": [Embark(1, 1), Land(1, HOLN)],
    "армия 1 грузится на флот 1 Астартес": [Embark(1, 1, MARINES)],
    "army 1 boards the allied fleet": [Embark(1, 1, MARINES)],
    "флот 2 в Медузу, армия 2 берёт на абордаж флот 1 орков": RAID,
    "флот 2 в Медузу. Вторая армия идёт на абордаж вражеского флота": RAID,
    "fleet 2 to Medusa, army 2 boards Ork fleet 1": RAID,
    "flota 2 do Meduzy, armia 2 abordaż na flotę 1 Orków": RAID,
    "на Кадии Прайм строю пехоту": [Build(FOOT, planet=PRIME)],
    "строю танк": [Build(TANK, planet=PRIME)],
    "строю танк на Кадии Прайм в армию 1": [Build(TANK, planet=PRIME)],
    "строю крейсер в Кадии": [Build(CRUISER, planet=PRIME)],
    "строим пехоту и танк на Кадии Прайм": [Build(FOOT, planet=PRIME), Build(TANK, planet=PRIME)],
    "строю танк на Кадии Прайм, пехоту на Холне": [
        Build(TANK, planet=PRIME), Build(FOOT, planet=HOLN),
    ],
    "Производство:\nКадия Прайм: танк x1\nКаср Холн: 1 пехота": [
        Build(TANK, planet=PRIME), Build(FOOT, planet=HOLN),
    ],
    "build one Infantry at Kasr Holn and a cruiser": [
        Build(FOOT, planet=HOLN), Build(CRUISER, planet=PRIME),
    ],
    "buduję czołg na Cadii Prime": [Build(TANK, planet=PRIME)],
    "объединяю армии 2 и 3": [Regroup("army", 3, 2)],
    "армию 2 присоединяю к армии 3": [Regroup("army", 2, 3)],
    "merge army 3 with army 2": [Regroup("army", 3, 2)],
    "łączę armie 2 i 3": [Regroup("army", 3, 2)],
    "выделяю из флота 1 один крейсер в новый флот": [Regroup("fleet", 1, None, (Units(CRUISER),))],
    "split 1 cruiser from fleet 1 into fleet 3, fleet 3 to Medusa": [
        Regroup("fleet", 1, 3, (Units(CRUISER),)), Move(3, MEDUSA),
    ],
    "передаю танк и 1 пехоту из армии 2 в армию 3": [
        Regroup("army", 2, 3, (Units(TANK), Units(FOOT))),
    ],
    "move 2 infantry from army 2 to army 3": [Regroup("army", 2, 3, (Units(FOOT, 2),))],
    "распускаю армию 3": [Disband("army", 3)],
    "disband the tank in army 1": [Disband("army", 1, (Units(TANK),))],
    "распустить всю пехоту в армии 1": [Disband("army", 1, (Units(FOOT, 2),))],
    "пакт с Эльдарами": PACT,
    "Эльдары, предлагаем перемирие": PACT,
    "I offer the Eldar a non-aggression pact": PACT,
    "proponuję Eldarom pakt o nieagresji": PACT,
    "предлагаю союз Эльдарам и Оркам": [
        Diplomacy("offer", ELDAR, "alliance"), Diplomacy("offer", ORKS, "alliance"),
    ],
    "принимаю пакт": [Diplomacy("accept", ORKS, "pact")],
    "принимаю предложение орков": [Diplomacy("accept", ORKS, "pact")],
    "I accept the Orks' offer": [Diplomacy("accept", ORKS, "pact")],
    "отклоняю пакт с орками": [Diplomacy("decline", ORKS, "pact")],
    "разрываю союз с Астартес": [Diplomacy("break", MARINES, "alliance")],
    "объявляю войну Астартес": [Diplomacy("break", MARINES, "alliance")],
    "не принимаю пакт с орками": [],
    "не строю танк": [],
    "никакого союза с Эльдарами": [],
    "флот 1 в Медузу. флот 1 стоит": [],
    "флот 1 в Медузу чиниться": [Move(1, MEDUSA)],
    "флот 2 в Медузу без высадки": [Move(2, MEDUSA)],
    "все флоты в Медузу, кроме второго": [Move(1, MEDUSA)],
    "все стоят": [],
    "пропускаю ход": [],
    "nic nie robię": [],
}  # fmt: skip

REFUSED = {
    "армия 2 высаживается на Медузу V, захватывает и сразу грузится обратно": (
        "embarks_after_landing"
    ),
    "двойку на армагеддон": "fleet_or_army",
    "army 2 lands on Armageddon Prime and then re-embarks on fleet 2": "embarks_after_landing",
    "флот в Медузу": "which_fleet",
    "флот 1 чинится в Медузе": "unclear",
    "флот 1 летит": "which_sector",
    "флот 1 пролетает мимо Медузы": "stray_negation",
    "флот 1 без армии летит в Медузу": "stray_negation",
    "флот 1 в Медузу на следующем ходу": "nothing_understood",
    "maybe fleet 1 to Medusa": "stray_condition",
    "Орки, ваш флот 1 в Медузе обречён!": "nothing_understood",
    "armia 2 laduje": "unclear",
    "флот 1 в Макрагг": "unknown_word",
    "флот 1 избегает Медузы": "unknown_word",
    "флот 1 в Медузу или в Армагеддон": "stray_choice",
    "флот 1 не в Медузу": "stray_negation",
    "если орки уйдут, флот 1 в Медузу": "stray_condition",
    "не высаживаю армию 2 на Армагеддон Прайм, армию 3 на Армагеддон Прайм": "unclear",
    "флот 1 в Медузу. Отмена": "changed_mind",
    "флот 1 грузит армию 1. армия 1 стоит": "holds_and_moves",
    "флот 1 в Медузу, потом в Армагеддон": "second_move",
    "флот 1 через Медузу в Армагеддон": "one_link",
    "флот 2 в Медузу, армия 2 высаживается": "which_name",
    "флот 2 высаживает армию": "which_army",
    "высаживаю 2 армии на Армагеддон Прайм": "stray_number",
    "армия 1 летит в Медузу": "army_cannot_fly",
    "армия 1 на Каср Холн": "not_aboard",
    "армия 1 грузится на флот 1 орков": "not_an_ally",
    "строю пехоту": "which_name",
    "строю 2 танка": "building_busy",
    "строю титан на Кадии Прайм": "unknown_word",
    "пехоту на Медузу IV": "units_alone",
    "распускаю пехоту в армии 1": "how_many",
    "предлагаю пакт": "which_faction",
    "плевал я на союз с Эльдарами": "nothing_understood",
    "флот 1 орков летит в Кадию": "nothing_understood",
    "флот 7 в Медузу": "no_such_force",
    "флот 1 в Медузу по Паутине": "no_such_link",
    "За Императора!": "nothing_understood",
    "Кадия стоит!": "nothing_understood",
}


def read(text, seat=GUARD, state=None):
    return read_post(RULESET, view_of(state or opening(), seat), text)


def listed(orders):
    return [order for name in orders.__struct_fields__ for order in getattr(orders, name)]


def said(reading):
    return [say(problem.message, "en") for problem in reading.problems]


@pytest.mark.parametrize("text", UNDERSTOOD)
def test_a_post_means_what_its_writer_meant_and_reads_back(text):
    reading = read(text)
    assert counts(reading), said(reading)
    assert listed(reading.orders) == UNDERSTOOD[text]
    for language in LANGUAGES:
        again = read(read_back(RULESET, view_of(opening(), GUARD), reading.orders, language))
        assert (again.orders, again.ignored) == (reading.orders, ())


@pytest.mark.parametrize("text", REFUSED)
def test_a_doubtful_or_illegal_post_is_refused_with_its_cause(text):
    reading = read(text)
    causes = [each.message.code.rpartition(".")[2] for each in reading.problems if each.blocking]
    assert REFUSED[text] in causes, (reading.orders, said(reading))


def test_a_player_without_a_russian_keyboard_is_understood():
    state = post(start(), {GUARD: "Эльдарам предлагаю пакт"}).state
    text = (
        "Eldar here, sorry no russian keyboard. "
        "Fleet 1 via webway to Medusa, accept the pact with the Guard"
    )
    reading = read(text, ELDAR, state)
    assert counts(reading), said(reading)
    assert listed(reading.orders) == [Diplomacy("accept", GUARD, "pact"), Move(1, MEDUSA, "webway")]


def test_a_question_gives_no_order():
    assert read("А флот 1 может долететь до Медузы?").orders is None


def test_orks_build_in_the_only_force_that_fits():
    reading = read("строю бойзов и рок", ORKS)
    assert listed(reading.orders) == [Build("Бойзы", army=1), Build("Рок", fleet=1)]


def test_a_refused_post_keeps_its_clear_part_and_points_at_the_rest():
    text = "флот 1 в Медузу. Строю 2 танка. Двойку на армагеддон"
    reading = read(text)
    assert reading.orders.moves == (Move(1, MEDUSA),)
    faults = [text[slice(*each.span)] for each in reading.problems if each.blocking]
    assert set(faults) == {"Двойку на армагеддон", "Строю 2 танка"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_template_left_as_it_is_orders_nothing(language):
    lines = RULESET.template(view_of(opening(), None), GUARD)
    reading = read("\n".join(say(line, language) for line in lines))
    assert len(lines) == 5
    assert counts(reading)
    assert listed(reading.orders) == []


@pytest.mark.parametrize("name", ["Fleet 2", "Warp", "7", "не", "a, b", "[b]x", "Союз", "I"])
def test_a_read_back_survives_one_awkward_name_for_everything(name):
    state = start(
        {
            "sectors": {
                "Home": {"lanes": [name], "planets": {"Base": {"owner": "Us", "buildings": ["b"]}}},
                name: {"planets": {name: {"owner": name}}},
            },
            "seats": {
                "Us": {
                    "types": {
                        name: {"kind": "ground", "durability": 5, "limit": 5, "building": "b"},
                        "Boat": {"kind": "ship", "durability": 5, "limit": 1},
                    },
                    "fleets": {"1": {"sector": "Home", "units": {"Boat": 1}}},
                    "armies": {"1": {"planet": "Base", "units": {name: 2}}},
                },
                name: {},
            },
        }
    )
    orders = RULESET.orders_type(
        treaties=(Diplomacy("offer", name, "pact"),),
        disbands=(Disband("army", 1, (Units(name),)),),
        builds=(Build(name, planet="Base"),),
        embarks=(Embark(1, 1),),
        moves=(Move(1, name),),
        landings=(Land(1, name),),
    )
    for language in LANGUAGES:
        text = read_back(RULESET, view_of(state, "Us"), orders, language)
        reading = read(text, "Us", state)
        assert counts(reading), (text, said(reading))
        assert reading.orders == orders


def test_a_build_for_another_force_than_it_would_join_gets_a_question():
    assert listed(read("Build a tank on Кадия Прайм for army 1").orders) == [
        Build(TANK, planet=PRIME)
    ]
    reading = read("Build a tank on Кадия Прайм for army 2")
    assert [each.message.code for each in reading.problems] == ["galaxy.post.joins_lowest"]
