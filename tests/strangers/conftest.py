import pytest

from tests.strangers.cast import account, signed_in


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def public(settings):
    settings.PUBLIC_URL = "https://games.example.org"


@pytest.fixture
def with_email(settings):
    settings.EMAIL_ENABLED = True
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"


@pytest.fixture
def operator():
    """The operator's browser."""
    user = account("operator")
    user.make_operator()
    return signed_in(user)


@pytest.fixture
def ania():
    return account("Ania")
