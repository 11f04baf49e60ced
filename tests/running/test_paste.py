import pytest

from gm_portal.turns import locking
from rules.posts import read_back
from rules.registry import RULESETS
from tests.cast import POSTS, host, host_demo
from tests.running.pages import form_with, thread

pytestmark = pytest.mark.django_db


def paste(hosted, text, **more):
    return hosted.browser("gm").post(f"{hosted.url}paste/", {"thread": text, **more})


def confirm(hosted, page, **typed):
    form = form_with("turn", page) | {"action": "confirm"} | typed
    return hosted.browser("gm").post(f"{hosted.url}paste/", form)


def ticks(page):
    return [row["checked"].post.is_ticked for row in page.context["rows"]]


def texts(hosted):
    return {seat: row.text for seat, row in hosted.turn.standing().items()}


def test_a_thread_is_entered_in_posting_order_whatever_its_own():
    hosted = host()
    page = paste(
        hosted, thread(("Kasia", POSTS["G2"]), ("Marek", POSTS["G1"]), ("G3", "forward 1"))
    )
    assert texts(hosted) == {}
    confirm(hosted, page)
    assert list(texts(hosted).items()) == list(POSTS.items())
    assert hosted.preview.status == "ready"


@pytest.mark.parametrize("key", RULESETS)
def test_a_private_message_gives_orders_in_any_game(key):
    hosted = host_demo(key)
    seat, ruleset = hosted.turn.asked[0], hosted.game.ruleset
    view = hosted.view(seat)
    confirm(
        hosted, paste(hosted, read_back(ruleset, view, ruleset.command(view), "en"), sender=seat)
    )
    assert hosted.turn.standing()[seat].author == "gm"


def test_only_a_seats_last_orders_are_ticked_and_talk_does_not_displace_them():
    posts = (("Zbyszek", "forward 1"), ("Zbyszek", "forward 2"), ("Zbyszek", "Can I ram?"))
    assert ticks(paste(host(), thread(*posts))) == [False, True, False]


@pytest.mark.parametrize("ending", ["txt", "bbcode", "md"])
def test_posts_from_before_the_last_report_are_not_ticked(ending):
    hosted = host()
    hosted.play(POSTS)
    report = hosted.browser().get(f"{hosted.url}1/report.{ending}").text
    text = thread(("Marek", "forward 1"), ("Keeper", report), ("Kasia", "forward 1"))
    assert ticks(paste(hosted, text)) == [False, False, True]
    hosted.play()
    assert ticks(paste(hosted, text)) == [False, False, False]


def test_an_unknown_nickname_is_asked_about_once():
    hosted = host()
    text = thread(("xX_Storm_Xx", "forward 1"), ("Marek", POSTS["G1"]))
    page = paste(hosted, text)
    assert "Choose the seat" in page.text
    page = confirm(hosted, page, **{"seat-0": "G3", "take-0": "on"})
    assert "Check the new read-back" in page.text
    assert texts(hosted) == {}
    confirm(hosted, page)
    assert hosted.seat("G3").aliases == ["Zbyszek", "xX_Storm_Xx"]
    hosted.play({"G2": POSTS["G2"]})
    assert ticks(paste(hosted, text))[0]


def test_a_members_nickname_names_their_seat():
    hosted = host()
    hosted.game.members.filter(seat__name="G3").update(nickname="Storm")
    assert ticks(paste(hosted, thread(("Storm", "forward 1")))) == [True]


def test_one_faulty_post_enters_none_and_loses_none():
    hosted = host()
    reply = confirm(hosted, paste(hosted, thread(("G3", "forward 1"), ("G1", "forward 40"))))
    assert (reply.status_code, texts(hosted)) == (400, {})
    assert form_with("turn", reply)["text-1"] == ["forward 40"]


def test_new_orders_replace_saved_ones_before_the_turn_can_lock():
    hosted = host()
    hosted.post("G1", "forward 1")
    hosted.post("G2", "forward 1")
    confirm(hosted, paste(hosted, thread(("G3", "forward 1"), ("G2", "forward 2"))))
    assert (texts(hosted)["G2"], hosted.turn.status) == ("forward 2", "locked")


@pytest.mark.parametrize("move_on", [lambda h: h.play({}), lambda h: locking.lock(h.turn)])
def test_posts_read_for_a_closed_turn_are_kept_and_not_entered(move_on):
    hosted = host()
    page = paste(hosted, thread(("G3", "forward 2")))
    move_on(hosted)
    reply = confirm(hosted, page)
    assert (reply.status_code, texts(hosted), ticks(reply)) == (409, {}, [False])
    assert form_with("turn", reply)["text-0"] == ["forward 2"]


def test_too_long_a_thread_is_refused_with_the_limit_and_kept():
    text = "\n".join(["Marek: forward 1", "Kasia: forward 1"] * 60)
    reply = paste(host(), text)
    assert "at most 100" in reply.text
    assert form_with("thread", reply)["thread"] == [text]
