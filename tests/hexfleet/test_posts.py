"""Posts as players type them, in the demo's position. The posts are model-written.

Orders are compared in a short form: `4/4/4` is the energy split, `f2` two hexes forward, `l60`
and `r60` turns, `>Name[weapons]@when` an attack.
"""

import pytest

from rules.hexfleet.hexes import SIDES
from rules.hexfleet.orders import Attack, Energy, Face, Forward, Go, Turn
from rules.hexfleet.ruleset import RULESET
from rules.phrases import LANGUAGES, message, say
from rules.posts import read_back, read_post

MAREK = {
    "na 03:03 z atakiem na Excelsiora (04:03) gracza 2": "03:03 >Excelsior@best",
    "Energia: silniki 4, bron 4, oslony 4\n"
    "2 hexy do przodu, zwrot o 60 stopni w prawo, hex do przodu\n"
    "po ostatnim ruchu atakuje z dziobowych fazerow Blyskawice": "4/4/4 f2 r60 f1 >Błyskawica[bow]",
    "atakuję gracza 2 z rufowych i prawych fazerów\nrobię zwrot o 180 stopni\n"
    "atakuję gracza 2 dziobowych i lewoburtowych fazerów oraz wszystkich wyrzutni torped": (
        ">Excelsior[stern,starboard] r180 >Excelsior[bow,port,torpedoes]"
    ),
    '[quote="Kasia"]lecę na 05:05 i atakuję Orła torpedami[/quote]\nno chyba nie xD\n'
    "stoje w miejscu, cala energia w oslony dziobowe": "-/-/12 bow12",
    "atakuję gracza 2, 02:02, 02:03, atakuję Błyskawicę": ">Excelsior 02:02 02:03 >Błyskawica",
    "NA O3:O2!!! OGNIA DO KAŚKI Z LEWEJ BURTY": "03:02 >Excelsior[port]",
    "E: 3 naped; 3 fazery; 6 oslony (dziob 4, lewa 2)\n1 do przodu; prawo 120st; fazery -> G2": (
        "3/3/6 bow4 port2 f1 r120 >Excelsior[phasers]"
    ),
    "power 3 engines/5 weapons/4 shields. fwd two, hard to port 60, "
    "then fwd phasers + torps at Excelsior's ugly face lol": (
        "3/5/4 f2 l60 >Excelsior[bow,torpedoes]"
    ),
    "hex do przodu, zwrot o 60 stopni, dwa hexy do przodu": "f1 r60 f2",
    "01:02, 02:02, 03:03": "02:02 03:03",
    # English
    "I move to 3:3 and fire at Excelsior": "03:03 >Excelsior",
    "Move to hex 0303, then attack player 2 with everything": "03:03 >Excelsior",
    "To 03:03 with an attack on Excelsior": "03:03 >Excelsior@best",
    "go to 03:03 via 02:02": "02:02 03:03",
    "via 02:02 to 03:03": "02:02 03:03",
    "from 01:02 to 03:03": "03:03",
    "to 03:03, attack Excelsior from 02:02": "02:02 >Excelsior 03:03",
    "02:02, 03:03. Fire at Kasia from 02:02": "02:02 >Excelsior 03:03",
    "fly to 03:03 facing north": "03:03 N",
    "3:3 NE": "03:03 NE",
    "move 2, turn left, move 1": "f2 l60 f1",
    "Move 3 / weapons 3 / shields 6 (bow 4, port 2); forward 1": "3/3/6 bow4 port2 f1",
    "4/4/4, ahead 3": "4/4/4 f3",
    "engines: 2\nweapons: 5\nshields: 5\nforward 2": "2/5/5 f2",
    "2 to engines, 5 to weapons, the rest to shields. 2 hexes ahead": "2/5/- f2",
    "engines 0, weapons 8, rest to bow shield": "0/8/4 bow4",
    "shields: 4 bow, 2 stern": "-/-/- bow4 stern2",
    "front shields 3, rear shields 2": "-/-/- bow3 stern2",
    "6 shields bow 4": "-/-/6 bow4",
    "all power to shields": "-/-/12",
    "turn around": "r180",
    "turn right twice": "r120",
    "right 60, forward 2": "r60 f2",
    "2 hexes south": "S f2",
    "phasers at Excelsior, torpedoes at Burza": ">Excelsior[phasers] >Burza[torpedoes]",
    "attack Excelsior with phasers and Burza with torpedoes": (
        ">Excelsior[phasers] >Burza[torpedoes]"
    ),
    "phasers at Excelsior and torpedoes at Excelsior": ">Excelsior[phasers,torpedoes]",
    "fire a torpedo at Excelsior": ">Excelsior[torpedo]",
    "2 torpedoes at Excelsior": ">Excelsior[torpedoes]",
    "broadside at Excelsior": ">Excelsior[broadside]",
    "port broadside at Excelsior": ">Excelsior[port]",
    "fire everything except torpedoes at Excelsior": ">Excelsior[phasers]",
    "fire at 04:03": ">Excelsior",
    "attack player 3 (06:06)": ">Burza",
    "forward 2. Before moving, fire at Excelsior": ">Excelsior f2",
    "after moving attack Excelsior. forward 2": "f2 >Excelsior",
    "forward 3, attack Excelsior after the second move": "f3 >Excelsior@2",
    "forward 2, don't shoot": "f2",
    "hold position and hold fire": "",
    "Turn 1: forward 1": "f1",
    "retreat": "withdraw",
    "fire at Excelsior, not with torpedoes": ">Excelsior[phasers]",
    "forward 2, fire at Excelsior. Save the torpedoes.": "f2 >Excelsior[phasers]",
    "по Буре фазерами, торпеды пока придержу": ">Burza[phasers]",
    "Lecę na 03:03. Albo nie, na 02:02.": "02:02",
    "forward 1, left 60. Sorry, right 60.": "f1 r60",
    "Burza mnie wkurza. Atakuję go torpedami.": ">Burza[torpedoes]",
    "Turn 1 orders: forward 2. Stop hiding, Kasia!": "f2",
    "no shields, forward 2": "-/-/0 f2",
    "Nothing this turn, we hold": "",
    "fire at Excelsior, left 60, forward 1": ">Excelsior l60 f1",
    "turn to port and fire port phasers at Excelsior": "l60 >Excelsior[port]",
    "turn left, phasers at Excelsior": "l60 >Excelsior[phasers]",
    "all right, forward 2": "f2",
    "engines 2, weapons 4, 6 left for shields": "2/4/6",
    "after turning right, fire at Excelsior": "r60 >Excelsior",
    "attack Excelsior while moving to 03:03": ">Excelsior@best 03:03",
    "bow phasers at Excelsior, port at Burza": ">Excelsior[bow] >Burza[port]",
    "stay at 01:02": "",
    # Russian
    "лечу на 03:03 и стреляю по Эксельсиору": "03:03 >Excelsior",
    "на 3:3 с атакой на второго игрока": "03:03 >Excelsior@best",
    "двигатели 3, оружие 5, щиты 4. два гекса вперёд, поворот налево": "3/5/4 f2 l60",
    "2 в движки, 5 в оружие, остальное в щиты; вперед на 2": "2/5/- f2",
    "всю энергию в носовой щит, стою": "-/-/12 bow12",
    "щиты 6 (нос 3, корма 1)": "-/-/6 bow3 stern1",
    "щиты 4 на нос": "-/-/4 bow4",
    "разворот на 120 градусов вправо": "r120",
    "огонь по Молнии носовыми фазерами и торпедами": ">Błyskawica[bow,torpedoes]",
    "залп левым бортом по Касе": ">Excelsior[port]",
    "фазерами по Эксельсиору, торпедами по Буре": ">Excelsior[phasers] >Burza[torpedoes]",
    "Эксельсиора атакую торпедой": ">Excelsior[torpedo]",
    "через 02:02 на 03:03, не стреляю": "02:02 03:03",
    "иду на 03:03, по пути бью Бурю": "03:03 >Burza@best",
    "не двигаюсь, огонь из всех орудий по игроку 2": ">Excelsior",
    "курс на юг, 3 клетки прямо": "S f3",
    "Орёл: 1 вперёд, направо, 1 вперёд": "f1 r60 f1",
    "выхожу из боя": "withdraw",
    # Polish
    "lecę na 03:03 przez 02:02": "02:02 03:03",
    "Ruch: 2 pola prosto\nAtak: Excelsior": "f2 >Excelsior",
    "Marek określa ruch:\n- przelot na hex 03:03": "03:03",
    "dwa zwroty w lewo": "l120",
    "na 03:03 zamiast 02:02": "03:03",
    "na 03:03. Następną turę zaatakuję Burzę": "03:03",
    "hex do przodu i 2 hexy do przodu": "f1 f2",
    "w prawo i dziobowe fazery w Burzę": "r60 >Burza[bow]",
    "skręcam w prawo o 60 i lecę 2 heksy": "r60 f2",
    "fazery dziobowe i lewoburtowe w Excelsiora": ">Excelsior[bow,port]",
    "strzelam torpedą w Burzę, potem na 02:02": ">Burza[torpedo] 02:02",
    "atakuję Excelsiora bez torped": ">Excelsior[phasers]",
    "atakuję Burzę gracza 3": ">Burza",
    "nie ruszam się i nie strzelam": "",
    "3 na silniki, 4 na broń, 5 na osłony. na 3.3": "3/4/5 03:03",
    "silniki 2, fazery 2, torpedy 4, osłony 4": "2/6/4",
    "z 02:02 atakuję Excelsiora, z 03:03 atakuję Burzę": "02:02 >Excelsior 03:03 >Burza",
    "na 01:03 i wycofuję się": "01:03 withdraw",
    "Kasia, zaraz oberwiesz! na 03:03": "03:03",
    "fazery w Excelsiora, czekam, torpedy w Burzę": ">Excelsior[phasers] wait1 >Burza[torpedoes]",
}

ZBYSZEK = {
    "[b]Błyskawica[/b]: przelot na hex 5:4, fazery w Orla\n[b]Burza[/b]: na 6.5, nie strzela": (
        "Błyskawica 05:04 >Orzeł[phasers] | Burza 06:05"
    ),
    "Burza na 6:5 Błyskawica na 5:4": "Burza 06:05 | Błyskawica 05:04",
    "na 5:4 Błyskawicą, na 6:5 Burzą": "Błyskawica 05:04 | Burza 06:05",
    "move Burza to 6:5 and fire at Excelsior": "Burza 06:05 >Excelsior",
    "strzelam Burzą w Orła": "Burza >Orzeł",
    "Молния и Буря: 2 вперёд": "Błyskawica f2 | Burza f2",
    "both ships forward 1. Burza attacks Kasia": "Błyskawica f1 | Burza f1 >Excelsior",
    "Cześć!\nBurza\nsilniki 1\nhex do przodu": "Burza 1/-/- f1",
    "Błyskawica atakuje Orła, Burza atakuje Excelsiora": "Błyskawica >Orzeł | Burza >Excelsior",
}

QUESTIONS = {
    "na 02:03 i atakuje gracza 3": ("read.which_target", "gracza 3"),
    "silniki 6, bron 5, oslony 4. na 03:02": ("check.overspent", "silniki 6, bron 5, oslony 4"),
    "podlatuje troche blizej i strzelam w tego co ostatnio": ("read.where_to", "podlatuje"),
    "strzelam w tego co ostatnio": ("read.no_target", "strzelam w tego co ostatnio"),
    "atakuję Excelsiora (05:05)": ("read.disagree", "Excelsiora (05:05"),
    "atakuję Excelsiora gracza 3": ("read.disagree", "Excelsiora gracza 3"),
    "attack player 7": ("read.no_ship_there", "player 7"),
    "nie strzelam w Burzę": ("stray_negation", "nie"),
    "не лечу на 03:03": ("stray_negation", "не"),
    "if Excelsior moves, fire at Burza": ("stray_condition", "if"),
    "na 03:03 albo 02:03": ("stray_choice", "albo"),
    "attack Excelsior and Burza": ("read.one_target", "attack Excelsior and Burza"),
    "2 hexy do tyłu": ("read.no_reverse", "2 hexy do tyłu"),
    "2 гекса влево": ("read.sidestep", "2 гекса влево"),
    "turn left 90": ("check.degrees", "turn left 90"),
    "face east": ("read.no_such_facing", "face east"),
    "na 13:01": ("check.off_board", "na 13:01"),
    "na 12:12": ("check.too_far", "na 12:12"),
    "Excelsior: na 03:03": ("read.stray_name", "Excelsior"),
    "2 hexes towards Excelsior": ("read.stray_name", "Excelsior"),
    "fire at Orzeł": ("check.target", "fire at Orzeł"),
    "engines 2, engines 3": ("read.energy_twice", "engines 3"),
    "hold fire. attack Excelsior": ("contradiction", "hold fire"),
    "stoję w miejscu, na 03:03": ("read.hold_and_move", "na 03:03"),
    "osłony na dziób": ("read.how_much", "osłony na dziób"),
    "avoid 02:02, go to 03:03": ("stray_negation", "avoid"),
    "go to 03:03 xyzzying 02:02": ("unknown_word", "xyzzying"),
    "fire at Excelsior after turning left": ("read.out_of_order", "after"),
    "right, I move to 03:03": ("read.which_way", "right"),
    "good luck everybody": ("nothing_understood", "good luck everybody"),
}


def short(view, orders):
    names = {ship.id: ship.name for ship in view.ships}
    return " | ".join(" ".join(words(each, names)) for each in orders.ships)


def words(orders, names):
    yield names[orders.ship]
    energy = orders.energy
    if energy != Energy():
        parts = (energy.movement, energy.weapons, energy.shields)
        yield "/".join("-" if part is None else str(part) for part in parts)
        yield from (f"{side}{n}" for side, n in zip(SIDES, energy.sides, strict=True) if n)
    yield from (word(step, names) for step in orders.steps)
    if orders.withdraw:
        yield "withdraw"


def word(step, names):
    match step:
        case Go(text) | Face(text):
            return text
        case Forward(hexes):
            return f"f{hexes}"
        case Turn(degrees, side):
            return f"{'l' if side == 'port' else 'r'}{degrees}"
        case Attack(target, weapons, when):
            named = f"[{','.join(weapons)}]" if weapons else ""
            return f">{names[target]}{named}" + ("" if when == "here" else f"@{when}")
    return f"wait{step.points}"


def faults(reading):
    return [say(problem.message, "en") for problem in reading.problems if problem.blocking]


def codes(reading):
    return {problem.message.code.partition(".")[2] for problem in reading.problems}


def assert_means(view, post, meaning):
    reading = read_post(RULESET, view, post)
    assert faults(reading) == []
    assert short(view, reading.orders) == meaning
    for language in LANGUAGES:
        again = RULESET.parse(view, read_back(RULESET, view, reading.orders, language))
        assert (again.orders, again.problems) == (reading.orders, ())


@pytest.mark.parametrize("post", MAREK)
def test_a_post_for_one_ship_means_what_its_writer_meant(marek, post):
    assert_means(marek, post, f"Orzeł {MAREK[post]}".strip())


@pytest.mark.parametrize("post", ZBYSZEK)
def test_each_ship_gets_the_orders_that_follow_its_name(zbyszek, post):
    assert_means(zbyszek, post, ZBYSZEK[post])


@pytest.mark.parametrize("post", QUESTIONS)
def test_an_unclear_or_illegal_post_is_refused_at_its_words(marek, post):
    problems = read_post(RULESET, marek, post).problems
    found = [
        (problem.message.code.partition(".")[2], post[slice(*problem.span)])
        for problem in problems
        if problem.blocking
    ]
    assert QUESTIONS[post] in found


def test_a_refused_attack_keeps_the_move(marek):
    reading = read_post(RULESET, marek, "na 02:03 i atakuje gracza 3")
    assert short(marek, reading.orders) == "Orzeł 02:03"


def test_overspending_is_refused_with_the_sum_and_not_trimmed(marek):
    reading = read_post(RULESET, marek, "silniki 6, bron 5, oslony 4. na 03:02")
    assert faults(reading) == ["Orzeł: 15 energy is assigned, but only 12 is available."]
    assert short(marek, reading.orders) == "Orzeł 6/5/4 03:02"


def test_a_question_for_the_gm_is_no_order(marek):
    post = "MG, a gdybym poleciał na 03:03 to dosięgnę Burzy torpedą? jeszcze nie deklaruję"
    assert read_post(RULESET, marek, post).orders is None


def test_energy_over_a_shields_cap_is_noted_as_unspent(marek):
    problems = read_post(RULESET, marek, "cala energia w oslony dziobowe").problems
    (note,) = (p.message.values for p in problems if p.message.code.endswith("unspent"))
    assert (note["unspent"], note["bow"], note["port"]) == (8, 8, 0)


def test_a_turn_with_no_side_gets_a_warning(marek):
    assert "read.no_side" in codes(read_post(RULESET, marek, "zwrot o 60 stopni"))


def test_a_player_with_two_ships_must_say_which(zbyszek):
    assert "read.which_ship" in codes(read_post(RULESET, zbyszek, "na 05:04"))


def test_ignored_words_are_shown(marek):
    post = "gracefully to 03:03"
    assert [post[slice(*span)] for span in RULESET.parse(marek, post).ignored] == ["gracefully"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sample_post_is_legal_and_wholly_understood(marek, language):
    post = say(message("hexfleet.example"), language)
    assert_means(marek, post, "Orzeł 3/5/4 f2 l60 >Excelsior")
    assert RULESET.parse(marek, post).problems == ()
