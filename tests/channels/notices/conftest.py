import pytest

from tests.channels.mock import outside  # noqa: F401


@pytest.fixture(autouse=True)
def _with_email(settings, db):
    settings.EMAIL_ENABLED = True
