"""A unit type's figures outlive the columns that were named after games."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns.models import UnitType
from tests.campaigns.galaxies import THREE_POWERS, Editor


def migrated(targets):
    return MigrationExecutor(connection).migrate(targets).apps


@pytest.mark.django_db(transaction=True)
def test_a_galaxy_in_the_editor_is_the_same_after_a_trip_through_the_old_columns():
    editor = Editor()
    editor.upload(THREE_POWERS)
    before = editor.file
    try:
        old = migrated([("campaigns", "0001_initial")]).get_model("campaigns", "UnitType")
        assert list(old.objects.values_list("damage", "gothic", "hexfleet")[:3]) == [
            ("d10+1", "", ""),
            ("", "Lunar", "barge"),
            ("", "", ""),
        ]
    finally:
        migrated(MigrationExecutor(connection).loader.graph.leaf_nodes())
    assert [each.figures for each in UnitType.objects.all()[:3]] == [
        {"damage": "d10+1", "bonuses": {"storm": 1, "melee": 2, "against": {"Boyz": 3}}},
        {"gothic": "Lunar", "hexfleet": "barge"},
        {},
    ]
    assert editor.file == before
