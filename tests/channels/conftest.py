import pytest
import requests

from gm_portal.channels import guard
from gm_portal.channels.failures import Undelivered
from tests.channels.mock import outside  # noqa: F401


def by_session(url):
    with guard.guarded_session() as session:
        return session.get(url)


def by_library(url):
    with guard.guarded_requests():
        return requests.get(url)


@pytest.fixture(params=[by_session, by_library])
def fetch(request):
    return lambda url="http://forum.example/": request.param(url)


@pytest.fixture
def failure_of(fetch):
    def failure(*url):
        with pytest.raises(Undelivered) as caught:
            fetch(*url)
        return caught.value

    return failure
