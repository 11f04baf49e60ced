import pytest
from django.test import Client

from gm_portal.accounts.models import User
from rules.files.plain_data import dump
from tests.cast import host
from tests.games.cases import FOLDER, cases_in


@pytest.fixture
def campaign(db):
    """A campaign on the day after a landing, with one battle open."""
    landing = cases_in(FOLDER / "galaxy.yaml")[-1]
    return host(dump(landing | {"turns": landing["turns"][:1]}))


@pytest.fixture
def user(db):
    return User.objects.create_user("keeper", "keeper@example.org")


@pytest.fixture
def signed_in(user):
    client = Client()
    client.force_login(user)
    return client
