from datetime import timedelta

import pytest
from django.contrib.sessions.backends import db

from gm_portal.site.sessions import SessionStore

pytestmark = pytest.mark.django_db


def test_a_session_that_django_stored_is_read_until_it_expires(time_machine):
    stored = db.SessionStore()
    stored["tokens"] = ["mine"]
    stored.save()
    assert SessionStore(stored.session_key)["tokens"] == ["mine"]
    time_machine.move_to(stored.get_expiry_date() + timedelta(seconds=1))
    assert "tokens" not in SessionStore(stored.session_key)


def test_a_key_that_the_browser_made_up_is_not_adopted():
    session = SessionStore("a" * 32)
    session["tokens"] = ["mine"]
    session.save()
    assert session.session_key != "a" * 32
