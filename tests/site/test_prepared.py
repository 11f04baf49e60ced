from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from gm_portal.site.prepared import prepared
from gm_portal.turns.models import Seat
from tests.cast import host


def seats(game, *names):
    return Seat.objects.filter(name__in=names, number__gt=0, game=game).select_related("game")


@pytest.mark.django_db
def test_a_prepared_query_gives_what_the_plain_one_gives(django_assert_num_queries):
    fetch = prepared(seats)
    for game in (host(), host()):
        for names in (["G1"], ["G3"], ["G2", "G1"], ["G2", "G2"], ["%s' OR ''='"]):
            expected = [(seat, game.id) for seat in seats(game.id, *names)]
            with django_assert_num_queries(1):
                assert [(seat, seat.game.pk) for seat in fetch(game.id, *names)] == expected


@pytest.mark.django_db(transaction=True)
def test_it_sees_changes_and_serves_any_thread():
    def apart():
        try:
            return fetch(game, "G1")
        finally:
            connection.close()

    fetch, game = prepared(seats), host().id
    assert fetch(game, "G1")[0].team != "Red"
    Seat.objects.update(team="Red")
    with ThreadPoolExecutor() as pool:
        assert pool.submit(apart).result()[0].team == "Red"
