import pytest

from gm_portal.site.game_pages import Pages
from gm_portal.turns import locking
from gm_portal.turns.opening import end_game
from tests.cast import POSTS, THREE_CAPTAINS, host, host_demo


def steps(hosted, *people):
    return [hosted.browser(who).get(hosted.url).context["situation"].step for who in people]


def test_each_viewer_gets_their_own_next_step(hosted):
    assert steps(hosted, "G3", "G1", "gm", None) == ["order", "ahead", "wait", "wait"]
    hosted.post("G2", POSTS["G2"])
    assert steps(hosted, "G2") == ["change"]
    hosted.resolve(POSTS)
    assert steps(hosted, "G1", "gm", None) == ["approval", "review", "approval"]


def test_progress_shows_while_the_worker_runs(hosted, monkeypatch):
    monkeypatch.setattr("gm_portal.turns.dispatch.send", lambda *_: None)
    locking.lock(hosted.turn)
    assert "Working out the turn" in hosted.browser().get(hosted.url).text


def test_an_open_declaration_is_shown_and_ready_to_copy(hosted):
    hosted.post("G3", POSTS["G3"])
    page = hosted.browser().get(f"{hosted.url}?forum=discord")
    assert "<p>Burza: 1 hex forward" in page.text
    assert "Burza" in page.context["copy"]["posts"][0]["text"]
    assert hosted.turn.commitment in page.text
    assert hosted.turn.secret not in page.text


def test_a_rival_learns_only_that_a_seat_has_posted_ahead_of_its_slot(hosted):
    rival = hosted.browser("G3")
    hosted.post("G1", "na 03:03")
    first = rival.get(hosted.url).text
    hosted.post("G1", "fire at Burza")
    assert "Orders in" in first
    assert rival.get(hosted.url).text == first


def test_the_pulse_changes_when_the_page_does(hosted, client):
    def pulse():
        return client.get(f"{hosted.url}pulse/").json()["version"]

    first = pulse()
    assert first == pulse() == client.get(hosted.url).context["situation"].version
    hosted.post("G3", POSTS["G3"])
    assert pulse() != first


def test_the_page_owns_up_to_given_dice_and_a_gm_who_plays(db, client):
    page = client.get(host(played_by_gm=["G2"]).url).text
    assert "The GM also plays, as G2." in page
    assert "dice that the GM gave" in page


def test_a_finished_game_names_its_winner(db, client):
    hosted = host_demo("hexfleet", seed="a")
    while hosted.turn:
        hosted.play()
    page = client.get(hosted.url)
    assert "Winner:" in page.text
    assert len(page.context["winners"]) == 1


def test_a_game_that_the_gm_ended_asks_for_no_more_orders(played, client):
    assert "Order template" in client.get(f"{played.url}1/report.txt").text
    end_game(played.game)
    assert "The game is over" in client.get(played.url).text
    assert "Order template" not in client.get(f"{played.url}1/report.txt").text


@pytest.mark.parametrize(("who", "has_tab"), [("gm", True), ("G1", False), (None, False)])
def test_only_the_gm_has_the_gms_tabs(hosted, who, has_tab):
    assert (
        f"{hosted.url}clock/" in hosted.browser(who).get(f"{hosted.url}history/").text
    ) == has_tab


def test_a_registered_panel_is_included(hosted, client, monkeypatch):
    pages = Pages(panel="results/files.html")
    monkeypatch.setattr("gm_portal.site.game_pages._loaded", lambda key: pages)
    assert "Public files" in client.get(hosted.url).text


def test_names_stay_text_on_every_page(db):
    name = "</textarea><b>x"
    hosted = host(THREE_CAPTAINS.replace("Burza", f'"{name}"').replace("Three captains", name))
    hosted.play()
    gm = hosted.browser("gm")
    for path in ("", "1/", "1/copy/?forum=vk", "history/", "rules/", "1/scene.svg"):
        assert "<b>x" not in gm.get(hosted.url + path).text
    assert "<b>x" not in gm.get("/").text
