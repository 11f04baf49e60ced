from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from gm_portal.turns.clock.tasks import tick
from rules.adjudication import adjudicate
from rules.dice import Dice
from rules.gamefile import read_game_file
from rules.problems import Refused
from tests.cast import POSTS, host

pytestmark = pytest.mark.django_db


def test_a_failed_resolution_gives_a_game_file_that_fails_in_the_same_way(monkeypatch, caplog):
    hosted = host()
    roll = Dice.roll

    def roll_and_break(dice, purpose, *ids, **options):
        thrown = roll(dice, purpose, *ids, **options)
        if len([each for each in dice.rolls if each.purpose == "to_hit"]) == 3:
            raise ArithmeticError([each.faces for each in dice.rolls])
        return thrown

    monkeypatch.setattr(Dice, "roll", roll_and_break)
    failed = hosted.resolve(POSTS)
    logged = [record for record in caplog.records if record.exc_info][-1]
    assert logged.getMessage().endswith(f"gm-portal reproduce {failed.pk}")

    printed = StringIO()
    call_command("reproduce", failed.pk, stdout=printed)
    assert failed.turn.secret not in printed.getvalue()
    with pytest.raises(ArithmeticError) as again:
        adjudicate(read_game_file(printed.getvalue()))
    assert again.value.args == logged.exc_info[1].args
    with pytest.raises(Refused, match="cannot be hosted"):
        host(printed.getvalue())


def test_the_health_route_notices_a_dead_worker_or_clock(client, time_machine):
    time_machine.move_to(timezone.now() + timedelta(minutes=2), tick=False)
    reply = client.get("/healthz")
    assert (reply.status_code, reply.json()["checks"]["worker_and_clock"]) == (503, False)
    assert client.get("/healthz/web").status_code == 200
    tick()
    assert client.get("/healthz").status_code == 200


def test_a_tick_that_is_dated_ahead_is_no_sign_of_health(client, time_machine):
    now = timezone.now() + timedelta(minutes=2)
    time_machine.move_to(now + timedelta(days=1), tick=False)
    tick()
    time_machine.move_to(now, tick=False)
    assert client.get("/healthz").status_code == 503
    tick()
    assert client.get("/healthz").status_code == 200
