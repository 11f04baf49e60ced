"""Which posts of a real thread are ticked, and with which orders."""

from html import escape
from pathlib import Path

import pytest

from tests.cast import host, host_demo
from tests.channels.threads.test_html import MOTTO, page
from tests.running.pages import thread
from tests.running.test_paste import confirm, paste, ticks

pytestmark = pytest.mark.django_db

PASTES = Path(__file__).parents[1] / "channels" / "threads" / "pastes"
FIRST = "Agrippa: forward 15 mm; all guns at Unclean"
LATER = "Agrippa: forward 10 mm; all guns at Plagueclaw"
HAMMER = "Hammer of Faith: forward 12 mm; all guns at Plagueclaw"
CHAOS = "Plagueclaw: forward 20 mm; all guns at Agrippa"
MEANT = {
    "discord-app": {"Imperium": FIRST},
    "mybb-merged": {"Imperium": LATER},
    "phpbb-code": {"Chaos": CHAOS},
    "phpbb-edited-signature": {"Chaos": CHAOS},
    "phpbb-en-quote": {"Imperium": LATER},
    "phpbb-pl-quote": {"Imperium": FIRST},
    "phpbb-ru-fresh": {"Imperium": FIRST},
    "phpbb-signature": {"Chaos": CHAOS},
}


@pytest.fixture
def battle():
    hosted = host_demo("gothic")
    for seat, nickname in (("Imperium", "Voidhawk"), ("Chaos", "Grimtallow")):
        hosted.game.members.filter(seat__name=seat).update(nickname=nickname)
    return hosted


def read(hosted, **body):
    route = f"/api/v1/games/{hosted.game.pk}/turns/{hosted.turn.number}/paste/"
    return hosted.bot("gm").post(route, body, "application/json").json()


def ticked(hosted, **body):
    return {post["seat"]: post["read_back"] for post in read(hosted, **body) if post["ticked"]}


def plainly(hosted, **texts):
    return {seat: ticked(hosted, text=text, sender=seat)[seat] for seat, text in texts.items()}


@pytest.mark.parametrize("path", sorted(PASTES.iterdir()), ids=lambda path: path.stem)
def test_a_paste_of_text_gives_what_its_players_meant(battle, path):
    meant = MEANT.get(path.stem, {"Imperium": FIRST, "Chaos": CHAOS})
    assert ticked(battle, text=path.read_text(encoding="utf-8")) == plainly(battle, **meant)


def test_a_signature_that_reads_as_an_order_is_asked_about_in_text_and_dropped_in_html(battle):
    (post,) = read(battle, text=thread(("Grimtallow", f"{CHAOS}\nAll ahead full!")))
    assert not post["ticked"]
    assert "“All ahead full!” gives an order, but it may be a signature" in post["notes"][0]
    html = page(("Grimtallow", CHAOS)).replace(MOTTO, "All ahead full!")
    assert ticked(battle, html=html) == plainly(battle, Chaos=CHAOS)


def test_a_quote_with_no_known_end_leaves_the_post_unticked(battle):
    (post,) = read(battle, text=thread(("Voidhawk", f"Voidhawk wrote:\n{HAMMER}\n\n{FIRST}")))
    assert not post["ticked"]
    assert "where the quote" in post["notes"][0]


@pytest.mark.parametrize(
    "talk",
    [
        "Wait for me, I am away for 2 days",
        "Good luck, and may your guns jam",
        "Подождите меня, буду завтра в 18:00",
        "Agrippa will fire at Plagueclaw next turn",
        "Good luck everyone!",
        "Kiedy następna tura?",
    ],
)
def test_later_talk_leaves_the_tick_on_the_orders(battle, talk):
    posts = read(battle, text=thread(("Voidhawk", FIRST), ("Voidhawk", talk)))
    assert [post["ticked"] for post in posts] == [True, False]
    assert posts[0]["notes"] == []


def test_a_later_post_that_mends_one_ship_keeps_the_others_orders(battle):
    text = thread(("Voidhawk", f"{FIRST}\n{HAMMER}"), ("Voidhawk", LATER))
    assert ticked(battle, text=text) == plainly(battle, Imperium=f"{LATER}\n{HAMMER}")


def test_a_mend_pasted_on_another_day_keeps_the_saved_orders_and_pasting_again_adds_nothing(battle):
    battle.post("Imperium", f"{FIRST}\n{HAMMER}")
    confirm(battle, paste(battle, thread(("Voidhawk", LATER))))
    saved = battle.turn.standing()["Imperium"].text
    assert saved == f"{FIRST}\n{HAMMER}\nEDIT:\n{LATER}"
    whole = thread(("Voidhawk", f"{FIRST}\n{HAMMER}"), ("Voidhawk", LATER))
    assert read(battle, text=whole)[1]["text"] == saved


@pytest.mark.parametrize("frame", ["<blockquote>{}</blockquote>Good luck", "{}"])
def test_a_template_filled_in_inside_the_report_counts_and_an_untouched_one_does_not(battle, frame):
    report = battle.browser().get(f"{battle.url}0/report.txt").text
    line = next(line for line in report.splitlines() if line.strip().startswith("Agrippa: forward"))
    untouched = frame.format(escape(report).replace("\n", "<br>"))
    filled = untouched.replace(line, FIRST)
    html = page(("Warden", untouched), ("Grimtallow", untouched), ("Voidhawk", filled))
    assert ticked(battle, html=html) == plainly(battle, Imperium=FIRST)


def test_a_quoted_template_that_the_gm_had_altered_gives_no_order(battle):
    report = battle.browser().get(f"{battle.url}0/report.txt").text
    altered = escape(report.replace("Star Warden: forward 10", "Star Warden: forward 11"))
    assert altered != escape(report)
    altered = altered.replace("\n", "<br>")
    html = page(("Warden", altered), ("Voidhawk", f"<blockquote>{altered}</blockquote>{FIRST}"))
    assert ticked(battle, html=html) == plainly(battle, Imperium=FIRST)


def test_a_gm_who_plays_is_shown_nothing_of_a_rivals_saved_orders(battle):
    battle.game.seats.filter(name="Chaos").update(is_played_by_gm=True)
    battle.post("Imperium", HAMMER)
    assert "Hammer" not in str(read(battle, text=thread(("Voidhawk", LATER))))


def test_the_gm_moves_and_removes_a_remembered_name():
    hosted = host()
    text, gm = thread(("Storm", "forward 1")), hosted.browser("gm")
    hosted.game.seats.filter(name="G3").update(aliases=["Zbyszek", "Storm"])
    gm.post(f"{hosted.url}people/seats/2/", {"action": "names", "names": "Kasia\r\n storm \r\n"})
    assert (hosted.seat("G2").aliases, hosted.seat("G3").aliases) == (
        ["Kasia", "storm"],
        ["Zbyszek"],
    )
    route = f"/api/v1/games/{hosted.game.pk}/seats/G2/"
    body = {"played_by": "players", "aliases": []}
    assert hosted.bot("gm").put(route, body, "application/json").json()["aliases"] == []
    assert ticks(paste(hosted, text)) == [False]
    refused = gm.post(f"{hosted.url}people/seats/2/", {"action": "names", "names": "x" * 61})
    assert "up to 60 characters" in refused.text


def test_replacing_a_player_drops_their_names_and_keeps_the_game_files():
    hosted = host()
    hosted.game.seats.filter(name="G3").update(aliases=["Zbyszek", "Storm"])
    member = hosted.game.members.get(seat__name="G3")
    route = f"/api/v1/games/{hosted.game.pk}/members/{member.pk}/replace/"
    hosted.bot("gm").post(route, {"keep_orders": False, "nickname": "Ola"}, "application/json")
    text = thread(("Storm", "forward 1"), ("Ola", "forward 2"))
    assert [post["seat"] for post in read(hosted, text=text)] == ["", "G3"]
    assert hosted.seat("G3").aliases == ["Zbyszek"]
