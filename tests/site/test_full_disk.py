import sqlite3
from contextlib import contextmanager
from functools import partial
from urllib.parse import urlencode

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection, transaction
from django.utils.html import escape

from gm_portal.site import disk
from gm_portal.site.views import HEALTH_CHECKS
from tests.cast import host

pytestmark = pytest.mark.django_db

TEXT = "forward 1\n</textarea><b>& hold"


@pytest.fixture(autouse=True)
def _a_process_that_has_seen_nothing(monkeypatch, settings):
    monkeypatch.setattr(disk, "writes", disk._Writes())
    monkeypatch.setitem(HEALTH_CHECKS, "writes", disk.writes.work)
    table = {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "site_cache"}
    settings.CACHES = settings.CACHES | {"default": table}
    call_command("createcachetable")


@contextmanager
def full_disk(**code):
    def refuse_writes(execute, sql, *rest):
        if not sql.startswith(("INSERT", "UPDATE")):
            return execute(sql, *rest)
        cause = Exception("the driver's")
        vars(cause).update(code or {"sqlite_errorcode": sqlite3.SQLITE_FULL})
        raise OperationalError from cause

    with transaction.atomic(), connection.execute_wrapper(refuse_writes):
        yield


def writes_work(client):
    return client.get("/healthz").json()["checks"]["writes"]


def test_a_refused_order_comes_back_with_the_cause_and_can_be_sent_again():
    hosted = host()
    player = hosted.browser("G3")
    player.raise_request_exception = False
    url = f"{hosted.url}orders/3/"
    form = {"turn": 1, "source": "text", "text": TEXT, "action": "check"}
    send = partial(player.post, url, urlencode(form), "application/x-www-form-urlencoded")
    with full_disk():
        page, for_script = send(), send(headers={"Accept": "application/json"})
    assert page.status_code == 503
    assert "disk is full" in page.text
    assert escape(TEXT) in page.text
    assert "kept on this device" in for_script.json()["detail"]
    assert send().status_code == 200
    assert hosted.turn.drafts.get().text == TEXT


@pytest.mark.parametrize("code", [{"sqlite_errorcode": sqlite3.SQLITE_FULL}, {"pgcode": "53100"}])
def test_the_api_names_the_cause_and_the_health_route_fails_at_once(client, code):
    hosted = host()
    bot = hosted.bot("G3")
    bot.raise_request_exception = False
    assert writes_work(client)
    with full_disk(**code):
        url = f"/api/v1/games/{hosted.id}/turns/1/orders/G3/"
        reply = bot.put(url, {"text": "forward 1"}, "application/json")
    assert (reply.status_code, reply.json()["code"]) == (503, "disk_full")
    assert not writes_work(client)
    assert client.get("/healthz/web").status_code == 200


def test_the_health_route_notices_before_any_order_is_refused_and_recovers(client, monkeypatch):
    monkeypatch.setattr(disk, "_SECONDS_BETWEEN_TRIALS", 0)
    with full_disk():
        reply = client.get("/healthz")
    assert (reply.status_code, reply.json()["checks"]["writes"]) == (503, False)
    assert writes_work(client)
