import json

import pytest

from gm_portal.reports.commands import verify as command
from gm_portal.turns.opening import end_game
from gm_portal.turns.records import record_file
from rules.record import hash_of, record_hash
from rules.registry import RULESETS
from tests.cast import POSTS, host, host_demo

pytestmark = pytest.mark.django_db


@pytest.fixture
def verify(tmp_path, capsys):
    def run(record, encoding="utf-8"):
        path = tmp_path / "record.json"
        path.write_text(json.dumps(record, ensure_ascii=False), encoding=encoding)
        status = command.main([str(path)])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def record():
    return json.loads(record_file(host().play(POSTS)))


def rehashed(record):
    """What a careful forger would do."""
    record["details_hash"] = hash_of(record["details"])
    return record | {"hash": record_hash(record)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_honest_record_verifies_however_it_was_saved(record, verify, encoding):
    status, words = verify(record, encoding)
    assert status == 0
    assert "running the rules again gives the same result" in words


def test_a_forged_die_is_named(record, verify):
    roll = record["rolls"][0]
    roll["faces"][0] = roll["faces"][0] % roll["sides"] + 1
    status, words = verify(rehashed(record))
    assert status == 1
    assert f"The die {roll['name']} no. 1" in words


def test_another_secret_does_not_match_the_commitment(record, verify):
    status, words = verify(rehashed(record | {"secret": "0" * 64}))
    assert (status, "does not match the commitment" in words) == (1, True)


def test_a_forged_result_is_found_by_running_the_rules(record, verify):
    record["state"]["ships"]["Burza"]["hull"] = 1
    status, words = verify(rehashed(record))
    assert (status, "state.ships.Burza.hull" in words) == (1, True)


def test_orders_that_no_player_sent_match_no_receipt(record, verify):
    orders = record["details"]["inputs"]["orders"]
    orders["G1"] = orders["G3"]
    status, words = verify(rehashed(record))
    assert (status, "match no receipt" in words) == (1, True)


def test_any_other_change_breaks_the_hash(record, verify):
    status, words = verify(record | {"next_commitment": "0" * 64})
    assert (status, "difference is at hash" in words) == (1, True)


def test_changed_rules_are_told_apart_from_tampering(record, verify):
    status, words = verify(rehashed(record | {"rules_version": "0"}))
    assert (status, "The rules have changed since" in words) == (0, True)


def test_a_file_that_is_no_record_is_refused(verify):
    status, words = verify({"hello": 1})
    assert (status, "not a turn's record.json" in words) == (2, True)


def test_a_record_with_hidden_forces_becomes_whole_with_the_same_hash_at_the_end(verify):
    hosted = host_demo("galaxy")
    hosted.play()
    during = json.loads(record_file(hosted.game.latest))
    assert during["details"] is None
    assert "only its public dice were checked" in verify(during)[1]
    end_game(hosted.game)
    after = json.loads(record_file(hosted.game.latest))
    assert after["hash"] == during["hash"]
    assert "The record is whole" in verify(after)[1]


@pytest.mark.parametrize("key", RULESETS)
def test_each_games_records_form_a_chain_that_verifies(key, verify):
    hosted = host_demo(key)
    chain = [hosted.game.latest.pk, hosted.play({}).pk, hosted.play().pk]
    end_game(hosted.game)
    resolutions = type(hosted.game.latest).objects.filter(pk__in=chain)
    records = [json.loads(record_file(resolution)) for resolution in resolutions]
    assert [each["previous"] for each in records] == [None, records[0]["hash"], records[1]["hash"]]
    for each in records:
        status, words = verify(each)
        assert (status, "The record is whole" in words) == (0, True), words
