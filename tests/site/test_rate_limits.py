from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from gm_portal.site.rate_limits import RateLimit, take_all

pytestmark = pytest.mark.django_db

ONE = RateLimit("one", 1, 60)
TWO = RateLimit("two", 2, 60)


@pytest.mark.parametrize("per_process", [False, True])
def test_each_use_comes_back_a_period_after_it_was_made(per_process, time_machine):
    two = RateLimit("two", 2, 60, per_process=per_process)
    start, granted = timezone.now(), []
    for second in (0, 30, 40, 62, 70, 92):
        time_machine.move_to(start + timedelta(seconds=second), tick=False)
        granted.append(two.take("anna"))
    assert granted == [True, True, False, True, False, True]


def test_a_refused_message_costs_none_of_its_limits():
    assert [take_all({TWO: "club", ONE: "anna"}) for _ in range(3)] == [True, False, False]
    assert take_all({TWO: "club", ONE: "marek"})


def test_requests_that_all_looked_before_any_was_counted_cannot_overdraw(monkeypatch):
    monkeypatch.setattr(cache, "get_many", lambda keys: {})
    assert [take_all({TWO: "anna"}) for _ in range(3)] == [True, True, False]


def test_the_use_that_is_given_back_is_the_latest(time_machine):
    start = timezone.now()
    for second in (0, 30, 62):
        time_machine.move_to(start + timedelta(seconds=second), tick=False)
        assert TWO.take("anna")
    TWO.give_back("anna")
    time_machine.move_to(start + timedelta(seconds=92), tick=False)
    assert [TWO.take("anna") for _ in range(3)] == [True, True, False]


def test_forms_and_api_requests_are_counted_without_the_shared_cache(client, monkeypatch):
    monkeypatch.setattr("gm_portal.site.rate_limits.cache", None)
    assert client.post("/accounts/logout/").status_code == 302
    assert client.get("/api/v1/games/none/").status_code == 404
