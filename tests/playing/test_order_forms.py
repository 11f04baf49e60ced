"""What every game's order form must do."""

from itertools import pairwise
from random import Random

import msgspec
import pytest

from gm_portal.playing.drafting import Sheet
from gm_portal.playing.form_rows import with_row_raised, without_row
from gm_portal.site.game_pages import pages_of
from proofs.controls import controls_in
from rules.posts import counts
from rules.problems import is_blocked
from rules.registry import RULESETS, get_ruleset
from tests.games.sparring import seat_views

MOST_VIEWS = 12

each_form = pytest.mark.parametrize("key", [key for key in RULESETS if pages_of(key).order_form])


def some_views(key):
    views = seat_views(key)
    return Random(0).sample(views, min(MOST_VIEWS, len(views)))


def posted_back(form):
    return type(form).posted(form.view, controls_in(form.render()))


@each_form
def test_orders_come_back_from_the_forms_html_as_they_went_in(key):
    ruleset, form_class, rng = get_ruleset(key), pages_of(key).order_form, Random(1)
    for view in some_views(key):
        for orders in (ruleset.command(view), ruleset.random_orders(view, rng)):
            form = posted_back(form_class.showing(view, orders))
            assert form.orders() == form_class.normalised(view, orders)
            assert form.errors == {}
            assert not is_blocked(ruleset.check(view, form.orders()))


@each_form
def test_the_blank_form_gives_legal_orders(key):
    for view in some_views(key):
        form = posted_back(pages_of(key).order_form.showing(view, None))
        assert not is_blocked(get_ruleset(key).check(view, form.orders()))
        assert form.errors == {}


@each_form
def test_the_form_and_the_maps_choices_cope_with_another_seats_orders(key):
    views = some_views(key)[:6]
    for view, other in pairwise(views):
        orders = get_ruleset(key).random_orders(other, Random(2))
        form = pages_of(key).order_form.showing(view, orders)
        assert isinstance(posted_back(form).orders(), get_ruleset(key).orders_type)
        assert msgspec.json.encode(form.choices(orders))


@each_form
@pytest.mark.parametrize("rubbish", ["", "-1", "99999999999999999999999", "<b>\x00", "nan"])
def test_rubbish_in_any_field_gives_orders_or_an_error_and_never_a_crash(key, rubbish):
    ruleset, view, rng = get_ruleset(key), some_views(key)[0], Random(3)
    form = pages_of(key).order_form.showing(view, ruleset.random_orders(view, rng))
    data = controls_in(form.render())
    sheet = Sheet(ruleset, view, "", "en")
    for name in rng.sample(sorted(data), min(12, len(data))):
        checked = sheet.posted(data | {name: [rubbish], "source": ["form"]})
        assert counts(checked.reading) or checked.reading.problems


def test_a_row_is_removed_or_raised_with_the_rows_inside_it():
    data = {"a-0-x": ["p"], "a-1-x": ["q"], "a-1-b-0-y": ["r"], "a-10-x": ["s"], "ab-1-x": ["t"]}
    assert without_row(data, "a-0") == {
        "a-0-x": ["q"],
        "a-0-b-0-y": ["r"],
        "a-9-x": ["s"],
        "ab-1-x": ["t"],
    }
    assert with_row_raised(data, "a-1")["a-0-b-0-y"] == ["r"]
    assert with_row_raised(data, "a-0") == without_row(data, "no row") == data
