import pytest
from django.core.management import call_command
from django.db import connection


@pytest.fixture
def folder(settings, tmp_path, monkeypatch, transactional_db):
    """The data folder of a portal with no Redis that has been served once."""
    monkeypatch.delenv("GM_PORTAL_SECRET_KEY", raising=False)
    settings.DATA_DIR, settings.REDIS_URL = tmp_path / "data", ""
    settings.SECRET_KEY = "the server's key"
    settings.DATA_DIR.mkdir()
    call_command("key", verbosity=0)
    return settings.DATA_DIR


@pytest.fixture
def empty(folder, settings):
    """Turns the portal into another one, which has a key of its own and nothing else."""

    def empty():
        call_command("flush", interactive=False, verbosity=0)
        settings.SECRET_KEY = "the new portal's key"
        (folder / "secret_key").write_text(settings.SECRET_KEY)
        call_command("key", verbosity=0)
        connection.close()

    return empty
