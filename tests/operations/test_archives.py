import gzip
import tracemalloc

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from gm_portal.turns import rollback
from gm_portal.turns.models import Game, Turn
from tests.cast import POSTS, host, host_demo
from tests.operations import history
from tests.operations.moving import exported, imported
from tests.secrecy.routes import differences
from tests.turns.test_battles import after_the_landing, fight, owner

pytestmark = pytest.mark.django_db


def move(hosted):
    reply = hosted.browser("gm").get(hosted.url + "archive.json.gz")
    assert (reply.streaming, reply["Content-Type"]) == (True, "application/gzip")
    data = reply.getvalue()
    Game.objects.all().delete()
    imported(data)


@pytest.mark.parametrize("make", [history.with_a_rollback, history.with_a_finished_battle])
def test_every_published_page_and_record_is_the_same_after_a_move(make, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    hosted = make()
    before = history.published_pages()
    move(hosted)
    assert differences(before, history.published_pages()) == {}


def test_an_archive_has_no_unpublished_secret_order_or_link():
    hosted = host_demo("army")
    hosted.post(hosted.turn.asked[0], "wedge. Comrades, remember Kryptonite")
    turn, token = hosted.turn, hosted.member("gm").token
    text = exported(hosted.game).decode()
    assert [secret for secret in (turn.secret, "Kryptonite", token) if secret in text] == []
    move(hosted)
    assert (hosted.turn.number, hosted.turn.standing()) == (turn.number, {})
    assert hosted.turn.secret != turn.secret
    assert "play.note.imported" in {event.code for event in hosted.play().events}


def test_a_campaign_goes_on_in_the_battle_that_was_being_fought():
    hosted = after_the_landing()
    [battle] = hosted.battles
    move(hosted)
    assert [each.id for each in hosted.battles] == [battle.id]
    fight(battle)
    assert owner(hosted) == "Гвардия"


def test_an_imported_turn_can_be_replayed_with_its_orders():
    hosted = history.with_a_rollback()
    move(hosted)
    head = hosted.game.latest
    rollback.roll_back(head.turn, "once more", keep_orders=True)
    assert hosted.preview.state == head.state


def test_a_gm_who_plays_cannot_export_a_running_game():
    hosted = host(played_by_gm=["G1"])
    assert hosted.bot("gm").get(f"/api/v1/games/{hosted.id}/archive/").status_code == 403


def test_an_edited_archive_is_refused_whole():
    text = exported(history.with_a_rollback().game)
    Game.objects.all().delete()
    with pytest.raises(CommandError, match=r"Turn 3 .* does not match its record"):
        imported(text.replace(b"Kometa", b"Planeta"))
    assert not Game.objects.exists()


def test_a_game_is_not_imported_over_itself():
    with pytest.raises(CommandError, match="already has"):
        imported(exported(host().game))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"ruleset: army", "is no GM Portal archive"),
        (gzip.compress(b'{"kind": "GM Portal archive", "format": 1}')[:-9], "is damaged"),
        (b'{"kind": "GM Portal archive", "format": 99}', "needs a newer GM Portal"),
        (b'{"kind": "GM Portal backup", "format": 1}', "is a GM Portal backup, not"),
    ],
    ids=["other", "cut short", "newer", "backup"],
)
def test_a_file_that_is_no_archive_is_refused_with_the_cause(data, cause):
    with pytest.raises(CommandError, match=cause):
        imported(data)


def test_an_archive_that_ends_between_two_lines_is_refused_whole():
    lines = exported(history.with_a_finished_battle().game).splitlines(keepends=True)
    Game.objects.all().delete()
    for kept in (2, 3, -2, -1):
        with pytest.raises(CommandError, match="is cut short"):
            imported(b"".join(lines[:kept]))
    assert not Game.objects.exists()


def test_export_and_import_hold_only_a_few_turns_at_a_time(tmp_path):
    hosted = host()
    turn = hosted.play(POSTS).turn
    Turn.objects.filter(pk=hosted.turn.pk).update(number=500)
    Turn.objects.bulk_create(
        Turn(
            game=hosted.game,
            number=number,
            status="void",
            title_json=turn.title_json,
            notes_json="[]" + " " * 100_000,
        )
        for number in range(2, 400)
    )

    def peak(*command):
        tracemalloc.start()
        try:
            call_command(*command)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak("export", hosted.id, tmp_path / "game") < 20_000_000
    assert [each.name for each in tmp_path.iterdir()] == ["game"]
    Game.objects.all().delete()
    assert peak("import", tmp_path / "game") < 20_000_000
    assert Turn.objects.count() > 400
