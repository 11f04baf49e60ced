import pytest

from tests.cast import host
from tests.channels.mock import outside  # noqa: F401
from tests.channels.posting.forums import Forums


@pytest.fixture(autouse=True)
def forums(request, db):
    server = request.getfixturevalue("outside")
    server.answer = Forums()
    return server.answer


@pytest.fixture
def hosted():
    return host()
