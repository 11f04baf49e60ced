"""Each picture is drawn once, by the worker, and no reader is stuck behind it."""

import gzip
import subprocess
import time
from datetime import timedelta
from functools import partial
from threading import Semaphore

import pytest
from django.core.cache import caches
from django.core.management import call_command

from gm_portal.reports.easel import draw_apart
from gm_portal.results import drawing, pictures, tasks
from gm_portal.results.models import Picture
from gm_portal.turns import rollback
from gm_portal.turns.models import Game
from tests.cast import POSTS

FILES = ("map.png", "card.png", "card.png?width=320", "turn.gif")


@pytest.fixture
def painted(monkeypatch):
    """What the worker drew. Each picture is too large for a process to hold in memory."""
    looks = []

    def paint(resolution, look):
        looks.append(look)
        return f"{look} {len(looks)}".encode().ljust(700_000)

    monkeypatch.setattr(drawing, "_paint", paint)
    return looks


@pytest.fixture
def no_worker(played, monkeypatch):
    """The tasks that were sent, and that nobody runs."""
    sent = []
    monkeypatch.setattr("gm_portal.turns.dispatch.send_now", lambda *task: sent.append(task))
    return sent


@pytest.mark.parametrize("file", FILES)
def test_a_large_picture_is_drawn_once_for_every_reader_and_process(played, client, painted, file):
    first = client.get(f"{played.url}1/{file}")
    caches["rendered"].clear()
    again = played.browser("G1").get(f"{played.url}1/{file}")
    assert (again.status_code, again.content) == (200, first.content)
    assert (len(painted), len(first.content)) == (1, 700_000)


def test_made_up_variants_are_no_new_pictures(played, client, painted):
    for query in ("", "lang=xx", "theme=pink", "width=321", "v=1", "lang=en&theme=LIGHT"):
        assert client.get(f"{played.url}1/card.png?{query}").status_code == 200
    assert len(painted) == 1


def test_a_new_title_or_a_withdrawal_replaces_only_what_shows_it(played, client, painted):
    def read_both_twice():
        painted.clear()
        for file in ("map.png", "card.png") * 2:
            client.get(f"{played.url}1/{file}")
        return [look.kind for look in painted]

    assert read_both_twice() == ["map", "card"]
    Game.objects.update(title="Renamed")
    assert (read_both_twice(), painted[0].title) == (["card"], "Renamed")
    rollback.roll_back(played.game.latest.turn, "A slip", keep_orders=False)
    assert read_both_twice() == ["map", "card"]
    assert Picture.objects.count() == 2


def test_a_factions_own_picture_is_kept_apart_from_the_public_one(played, client, painted):
    own = played.browser("G1").get(f"{played.url}1/private/1/map.png")
    assert client.get(f"{played.url}1/map.png").content != own.content
    assert [look.seat for look in painted] == ["G1", None]
    assert own["Cache-Control"] == "private, no-cache"


def test_a_reader_with_no_place_to_wait_gets_a_stand_in_that_nobody_keeps(
    played, client, painted, no_worker, monkeypatch
):
    monkeypatch.setitem(pictures._PLACES, "image/gif", Semaphore(0))
    monkeypatch.setattr(time, "sleep", pytest.fail)
    reply = client.get(f"{played.url}1/turn.gif")
    assert (reply.status_code, reply["Cache-Control"]) == (503, "no-store")
    assert reply.content.startswith(b"\x89PNG")
    assert (painted, no_worker) == ([], [(drawing.DRAW, Picture.objects.get().pk)])

    tasks.sweep()
    assert client.get(f"{played.url}1/turn.gif").status_code == 200


def test_the_first_reader_waits_for_a_quick_drawing(played, client, no_worker, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: tasks.draw(no_worker[0][1]))
    assert client.get(f"{played.url}1/map.png").status_code == 200


def test_nobody_waits_for_a_slow_or_failed_drawing_and_it_is_tried_again_only_later(
    played, client, no_worker, monkeypatch, time_machine
):
    picture = drawing.order(played.game.latest, drawing.Look("map", "en"))
    with monkeypatch.context() as patch:
        patch.setattr(drawing, "write_png", None)
        with pytest.raises(TypeError):
            tasks.draw(picture.pk)
    monkeypatch.setattr(time, "sleep", pytest.fail)
    for minutes, tasks_sent in ((1, 0), (3, 1)):
        time_machine.move_to(picture.ordered_at + timedelta(minutes=minutes))
        assert client.get(f"{played.url}1/map.png").status_code == 503
        assert len(no_worker) == tasks_sent


@pytest.mark.parametrize(("is_practice", "kinds"), [(False, ["map"]), (True, [])])
def test_only_the_latest_map_of_a_real_game_is_drawn_ahead(hosted, painted, is_practice, kinds):
    Game.objects.update(is_practice=is_practice)
    hosted.play(POSTS)
    latest = hosted.play()
    assert painted == []
    tasks.sweep()
    tasks.sweep()
    assert [look.kind for look in painted] == kinds
    assert latest.pictures.count() == len(kinds)


def test_past_the_limit_the_oldest_picture_goes_and_comes_again_when_asked_for(
    played, client, painted, monkeypatch
):
    monkeypatch.setattr(drawing, "MAX_KEPT_BYTES", 2_000_000)
    for language in ("en", "ru", "pl", "ru", "en"):
        assert client.get(f"{played.url}1/map.png?lang={language}").status_code == 200
    assert [look.language for look in painted] == ["en", "ru", "pl", "en"]
    assert Picture.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_pictures_stay_out_of_backups_and_go_with_their_game(played, client, painted, tmp_path):
    client.get(f"{played.url}1/map.png")
    assert Picture.objects.count() == 1
    call_command("backup", tmp_path / "backup")
    with gzip.open(tmp_path / "backup") as saved:
        assert Picture.objects.get().variant.encode() not in saved.read()
    played.game.delete()
    assert not Picture.objects.exists()


def test_a_drawing_has_a_process_of_its_own_and_a_time_limit():
    assert draw_apart(partial(bytes, 3), 120) == b"\0\0\0"
    with pytest.raises(subprocess.TimeoutExpired):
        draw_apart(partial(time.sleep, 600), 0.2)
