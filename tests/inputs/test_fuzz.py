"""Seeded fuzzing. Anything may be refused, but only with a cause that can be said."""

import json
from contextlib import contextmanager

import pytest

from gm_portal.battlescribe import read_fleet_files
from gm_portal.channels.threads import split_thread
from gm_portal.turns.records import record_file
from rules.gamefile import read_game_file
from rules.phrases import say
from rules.problems import Refused
from rules.registry import RULESETS, scenario_files
from rules.verification import Difference, verify
from tests.battlescribe import synthetic as made
from tests.cast import POSTS, host
from tests.channels.threads.pages import PAGES
from tests.inputs import trials
from tests.inputs.mutation import FRACTIONS, NAMES, NUMBERS, chances, mutated, spliced

TRIALS = {
    trials.damaged_file: 20,
    trials.odd_names: 4,
    trials.damaged_post: 4,
    trials.typed_orders: 12,
    trials.gm_edit: 10,
}
CRUISER = {"profiles": [made.unit(), made.weapon("Port Lance")], "points": 180}
FLEET_FILES = [
    made.catalogue(
        made.entry("Heron", made.required_group("Prow", made.entry("Ram", id="r")), **CRUISER)
    ),
    made.roster(made.selection("Heron", number="2", **CRUISER)),
]


@contextmanager
def refusals_in_words(seed):
    try:
        yield
    except Refused as refusal:
        said = [say(problem.message, "ru") for problem in refusal.problems]
    except Difference as difference:
        said = [say(difference.message, "pl")]
    except Exception as error:
        raise AssertionError(f"seed {seed}") from error
    else:
        return
    assert said
    assert all(said)


def flipped(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data[: chance.choice((None, None, chance.randrange(len(data))))])


@pytest.mark.parametrize("key", RULESETS)
@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.__name__)
def test_what_a_game_accepts_can_be_played_reported_and_drawn(key, trial):
    for seed, chance in chances(TRIALS[trial]):
        try:
            trial(key, chance)
        except Exception as error:
            raise AssertionError(f"seed {seed}") from error


def test_damaged_yaml_is_read_or_refused():
    marks = [*NAMES, *"&*!|>%@`[]{},?'\"\t", "<<: ", "\n---\n", "!!", "\\x", "\\ud800", "\u2028"]
    for seed, chance in chances(200):
        text = scenario_files(chance.choice(RULESETS))["demo"].decode()[:900]
        data = spliced(text, chance, marks).encode(chance.choice(("utf-8", "utf-16")))
        with refusals_in_words(seed):
            assert read_game_file(chance.choice((data, flipped(data, chance)))).ruleset in RULESETS


def test_a_damaged_thread_splits_into_posts_of_known_seats():
    extras = [*NAMES, "[quote]", "[/quote]", "\n> ", "\nKasia wrote:\n", "\nMarek: ", "\n-- \n"]
    for seed, chance in chances(150):
        page = spliced(chance.choice(list(PAGES.values())), chance, extras)
        nicknames = {"Red": ["Kasia", chance.choice(NAMES)], "Blue": ["Marek"]}
        with refusals_in_words(seed):
            for post in split_thread(page, nicknames, unit_names=[chance.choice(NAMES)]):
                assert set(post.seats) <= set(nicknames)


def test_a_damaged_fleet_file_is_read_or_refused():
    odd = [*NAMES, *map(str, NUMBERS + FRACTIONS), "nan", "inf", "9" * 5000]
    for seed, chance in chances(200):
        parts = chance.choice(FLEET_FILES).decode().replace(">", '>"').replace("<", '"<').split('"')
        text = chance.choice(FLEET_FILES).decode()
        value = chance.choice([part for part in parts if part and not set(part) & set("<>=")])
        text = chance.choice((text.replace(value, chance.choice(odd)), spliced(text, chance)))
        data = text.encode()
        data = chance.choice((data, data, flipped(made.zipped("a.cat", data), chance)))
        with refusals_in_words(seed):
            assert json.dumps(read_fleet_files([("a.cat", data)]).plain("en"), allow_nan=False)


@pytest.mark.django_db
def test_a_damaged_record_is_checked_or_refused():
    data = record_file(host().play(POSTS))
    record = json.loads(data)
    assert "details" in record
    for seed, chance in chances(100):
        changed = chance.choice(
            (json.dumps(mutated(record, chance)).encode(), flipped(data, chance))
        )
        with refusals_in_words(seed):
            assert verify(changed)
