import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from gm_portal import environment, secret_key
from gm_portal.logs import RedactingFormatter


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("", "http://127.0.0.1:8000"),
        (" HTTPS://Games.Example.org:443/ ", "https://games.example.org"),
        ("http://[::1]:81", "http://[::1]:81"),
        ("https://пример.example", "https://xn--e1afmkfd.example"),
    ],
)
def test_the_public_address_becomes_the_origin_that_browsers_send(monkeypatch, typed, origin):
    monkeypatch.setenv("GM_PORTAL_URL", typed)
    assert environment.public_url() == origin


@pytest.mark.parametrize("typed", ["example.org", "https://example.org/games", "http://a:port"])
def test_a_bad_public_address_is_refused_by_name(monkeypatch, typed):
    monkeypatch.setenv("GM_PORTAL_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="GM_PORTAL_URL"):
        environment.public_url()


def test_a_bad_database_address_is_refused_without_its_password(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgress://portal:hunter2@localhost/portal")
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as refusal:
        environment.database(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_all_who_start_together_get_the_same_secret_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        drafts = [secret_key.for_settings(tmp_path) for _ in range(16)]
        keys = set(pool.map(secret_key.keep, [tmp_path] * 16, drafts))

    assert keys == {(tmp_path / "secret_key").read_text()}
    assert len(keys.pop()) >= 50


@pytest.mark.parametrize(
    "text",
    [
        "Not Found: /join/SECRET/",
        "/accounts/login/?next=%2Fjoin%2FSECRET%2F",
        "/accounts/password/reset/key/1-SECRET/",
        "Authorization: Bearer SECRET",
        "/hook?token=SECRET&x=1",
        "redis://:SECRET@localhost:6379/0",
    ],
)
def test_a_secret_reaches_neither_a_log_line_nor_its_traceback(text):
    record = logging.makeLogRecord({"msg": text, "exc_info": (ValueError, ValueError(text), None)})
    line = RedactingFormatter().format(record)

    assert "SECRET" not in line
    assert line.count("[hidden]") == 2
