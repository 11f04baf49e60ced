"""Bulky JSON is stored compressed, and comes back byte for byte."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from gm_portal.turns.models import Resolution, Turn
from gm_portal.turns.records import is_intact
from tests.cast import POSTS, host

COLUMNS = ("frozen_json", "state_json", "events_json", "record_json")
AWKWARD = '{"b": "Orzeł \\u0000 \\\\x41 ёж 🚀",\r\n "a": 1.50}'


def as_stored():
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(COLUMNS)} FROM turns_resolution ORDER BY id")
        return cursor.fetchall()


def texts():
    return list(Resolution.objects.values_list(*COLUMNS))


@pytest.mark.django_db
def test_text_comes_back_as_it_was_given_and_can_be_found_when_empty():
    turn = host().turn
    Turn.objects.filter(pk=turn.pk).update(start_json=AWKWARD)
    assert Turn.objects.exclude(start_json="").get().start_json == AWKWARD
    assert Turn.objects.get(start_json="").number == 0


@pytest.mark.django_db(transaction=True)
def test_the_migration_compresses_stored_results_and_changes_no_byte_of_them():
    hosted = host()
    published = hosted.play(POSTS)
    hosted.resolve()
    Turn.objects.filter(pk=hosted.turn.pk).update(start_json=AWKWARD)
    before = texts()

    try:
        MigrationExecutor(connection).migrate([("turns", "0002_corrected_and_withdrawn_turns")])
        assert as_stored() == before
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())

    assert (texts(), hosted.turn.start_json) == (before, AWKWARD)
    assert is_intact(Resolution.objects.get(pk=published.pk))
    assert 2 * sum(map(len, as_stored()[1])) < sum(map(len, before[1]))
