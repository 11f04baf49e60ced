from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.utils import timezone

from gm_portal.channels.allowances import Allowance, spend

pytestmark = pytest.mark.django_db

ONE = Allowance("one", 1, 60)
TWO = Allowance("two", 2, 60)


def is_granted(holders):
    try:
        spend(holders)
    except ValidationError:
        return False
    return True


def test_each_use_comes_back_a_period_after_it_was_made(time_machine):
    start, granted = timezone.now(), []
    for second in (0, 30, 40, 62, 70, 92):
        time_machine.move_to(start + timedelta(seconds=second), tick=False)
        granted.append(is_granted({TWO: "anna"}))
    assert granted == [True, True, False, True, False, True]


def test_a_refused_message_costs_none_of_its_allowances():
    assert [is_granted({TWO: "club", ONE: "anna"}) for _ in range(3)] == [True, False, False]
    assert is_granted({TWO: "club", ONE: "marek"})


def test_requests_that_all_looked_before_any_was_counted_cannot_overdraw(monkeypatch):
    monkeypatch.setattr(cache, "get_many", lambda keys: {})
    assert [is_granted({TWO: "anna"}) for _ in range(3)] == [True, True, False]
