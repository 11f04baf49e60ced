"""What must hold for every ruleset."""

import os
import subprocess
import sys
from collections import Counter
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.amendments import house_rules_piece, make_edit
from rules.dice import throwaway_dice
from rules.events import GM, PUBLIC, Viewer, rolls_in, seen_by
from rules.fields import Edit
from rules.phrases import LANGUAGES, is_translated, message, say
from rules.play import TurnInputs, play_turn
from rules.posts import counts, read_back, read_orders, read_post
from rules.problems import Refused
from rules.record import hash_of
from rules.registry import RULESETS, get_ruleset
from rules.ruleset import Ask, Ruleset
from tests.games.installing import EXAMPLE_GAMES, the_example
from tests.games.sparring import open_states, random_orders, seat_views, spar, turns_of


@pytest.fixture(scope="module", params=list(dict.fromkeys([*RULESETS, *EXAMPLE_GAMES])))
def key(request):
    """Every installed game, and the example."""
    with the_example() as paths, pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", os.pathsep.join([*paths, "."]))
        yield request.param


def skip_unless(has_it):
    if not has_it:
        pytest.skip("the game does without this")


def said(problems):
    return [say(problem.message, "en") for problem in problems]


def with_keys_reversed(value):
    if isinstance(value, dict):
        return {key: with_keys_reversed(value[key]) for key in reversed(value)}
    return [with_keys_reversed(item) for item in value] if isinstance(value, list) else value


def digest_of_a_game(key):
    return hash_of([(turn.state, turn.events) for turn in spar(key, "demo", 1).log.turns])


def test_the_same_inputs_give_the_same_result_in_another_process(key):
    program = f"import {__name__} as here; print(here.digest_of_a_game({key!r}))"
    environment = os.environ | {"PYTHONHASHSEED": "4711"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == digest_of_a_game(key)


def test_a_state_plays_the_same_after_a_round_trip_that_reorders_keys(key):
    ruleset = get_ruleset(key)
    for state in open_states(key):
        plain = with_keys_reversed(msgspec.json.decode(msgspec.json.encode(state)))
        stored = msgspec.convert(plain, ruleset.state_type)
        assert stored == state
        orders = random_orders(ruleset, state, Random(0))
        stored_orders = with_keys_reversed(msgspec.json.decode(msgspec.json.encode(orders)))
        first = play_turn(ruleset, state, TurnInputs(orders=orders), throwaway_dice(0))
        again = play_turn(ruleset, stored, TurnInputs(orders=stored_orders), throwaway_dice(0))
        assert again == first
        assert stored == state, "resolving must leave the state that it was given alone"


def test_events_survive_a_round_trip_and_hold_every_roll_once(key):
    ruleset = get_ruleset(key)
    for state in open_states(key):
        dice = throwaway_dice(1)
        orders = random_orders(ruleset, state, Random(1))
        events = play_turn(ruleset, state, TurnInputs(orders=orders), dice).events
        assert Counter(rolls_in(events)) == Counter(dice.rolls)
        assert {roll.purpose for roll in dice.rolls} <= set(ruleset.dice_purposes)
        for event in events:
            assert msgspec.json.decode(msgspec.json.encode(event), type=type(event)) == event


def orders_of_each_kind(ruleset, view, seed):
    rng = Random(seed)
    return [ruleset.default_orders(view), ruleset.command(view), ruleset.random_orders(view, rng)]


def test_default_commanded_and_random_orders_are_legal(key):
    ruleset = get_ruleset(key)
    for seed, view in enumerate(seat_views(key)):
        for orders in orders_of_each_kind(ruleset, view, seed):
            reading = read_orders(ruleset, view, msgspec.to_builtins(orders))
            assert counts(reading), said(reading.problems)
            assert reading.orders == orders


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_read_back_parses_to_the_same_orders(key, language):
    ruleset = get_ruleset(key)
    skip_unless(ruleset.describe is not Ruleset.describe)
    for seed, view in enumerate(seat_views(key)):
        for orders in orders_of_each_kind(ruleset, view, seed):
            text = read_back(ruleset, view, orders, language)
            reading = read_post(ruleset, view, text)
            assert reading.orders == orders, text
            assert counts(reading), (text, said(reading.problems))
            assert [text[start:end] for start, end in reading.ignored] == [], text


def test_no_text_crashes_the_parser(key):
    ruleset = get_ruleset(key)
    views = seat_views(key)[::5]
    words = {
        word
        for seed, view in enumerate(views)
        for language in LANGUAGES
        for word in read_back(
            ruleset, view, ruleset.random_orders(view, Random(seed)), language
        ).split()
    }
    oddities = ["не", "nie", "0", "-1", "9" * 400, "0,5", "99:99", "\n", "[quote]", "(", "?"]
    word = st.sampled_from(sorted(words)) | st.sampled_from(oddities) | st.text(max_size=6)

    @settings(max_examples=200, derandomize=True, deadline=None, database=None)
    @given(st.sampled_from(range(len(views))), st.lists(word, max_size=25).map(" ".join))
    def read(index, text):
        reading = read_post(ruleset, views[index], text)
        assert all(said(reading.problems))
        spans = {each.span for each in reading.problems if each.span}
        assert set(reading.ignored) <= spans
        assert all(0 <= start <= end <= len(text) for start, end in spans)
        if reading.orders is not None:
            read_back(ruleset, views[index], reading.orders, "ru")
            ruleset.draw(views[index], (), reading.orders)

    read()


def test_orders_meant_for_another_seat_or_turn_never_crash_the_check(key):
    ruleset = get_ruleset(key)
    views = seat_views(key)
    rng = Random(2)
    for view in views:
        orders = ruleset.random_orders(rng.choice(views), rng)
        assert all(said(ruleset.check(view, orders)))
        read_back(ruleset, view, orders, "pl")
        ruleset.draw(view, (), orders)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_viewer_gets_events_status_and_a_picture_in_words(key, language):
    ruleset = get_ruleset(key)
    for turn in turns_of(key):
        first_seat = turn.game.seats[0].name
        for viewer in (PUBLIC, GM, Viewer(first_seat)):
            view = ruleset.view(turn.state, viewer, {})
            events = seen_by(viewer, turn.events)
            assert all(say(event.message, language) for event in events)
            assert say(ruleset.draw(view, events, None).title, language)
            assert msgspec.json.encode([ruleset.position(view), ruleset.strength(view)])
            for table in ruleset.status(view):
                assert say((table.title, *table.columns), language)
                assert all(len(row.cells) == len(table.columns) for row in table.rows)
                assert all(say(row.cells, language) for row in table.rows)
            say(tuple(ruleset.template(view, first_seat)), language)


def test_events_cite_only_rules_of_the_rulebook(key):
    cited = {event.rule for turn in turns_of(key) for event in turn.events}
    assert cited - {""} or not get_ruleset(key).rulebook
    assert cited - {""} <= {rule.number for rule in get_ruleset(key).rulebook}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_game_its_rules_dice_and_switches_have_words(key, language):
    ruleset = get_ruleset(key)
    codes = ["name", "about", *(["example"] if is_translated(key) else [])]
    codes += [f"dice.{purpose}" for purpose in ruleset.dice_purposes]
    codes += [
        f"rule.{rule.number}.{part}" for rule in ruleset.rulebook for part in ("title", "text")
    ]
    assert all(say(message(f"{key}.{code}"), language) for code in codes)
    assert all(say((field.label, field.help), language) for field in ruleset.switches)


def test_what_a_seat_imagines_can_be_played_and_gives_odds(key):
    ruleset = get_ruleset(key)
    skip_unless(ruleset.has_sandbox or ruleset.has_odds)
    for view in seat_views(key)[::7]:
        if ruleset.has_sandbox:
            state = ruleset.imagine(view)
            inputs = TurnInputs(commanded=ruleset.awaiting(state).seats)
            assert play_turn(ruleset, state, inputs, throwaway_dice(3)).events
        for odds in ruleset.odds(view, ruleset.command(view)):
            assert say(odds.label, "pl")
            assert odds.kind == "average" or 0 <= odds.value <= 1


def test_an_edit_that_changes_nothing_leaves_the_position_alone(key):
    ruleset = get_ruleset(key)
    skip_unless(ruleset.switches or ruleset.has_pieces)
    state = open_states(key)[1]
    view = ruleset.view(state, GM, {})
    for piece in (house_rules_piece(ruleset, view), *ruleset.pieces(view)):
        if piece.id:
            edit = Edit(action="change", kind=piece.kind, id=piece.id)
            edited = make_edit(ruleset, state, edit, throwaway_dice(4)).state
            assert ruleset.position(ruleset.view(edited, GM, {})) == ruleset.position(view)


def test_the_game_goes_on_after_any_piece_is_removed(key):
    ruleset = get_ruleset(key)
    skip_unless(ruleset.has_pieces)
    state = open_states(key)[1]
    view = ruleset.view(state, GM, {})
    removed = 0
    for piece in [piece for piece in ruleset.pieces(view) if piece.id and piece.removable][::3]:
        edit = Edit(action="remove", kind=piece.kind, id=piece.id)
        try:
            edited = make_edit(ruleset, state, edit, throwaway_dice(5)).state
        except Refused:
            continue
        removed += edited != state
        if isinstance(ask := ruleset.awaiting(edited), Ask) and not ask.battles:
            assert play_turn(ruleset, edited, TurnInputs(commanded=ask.seats), throwaway_dice(5))
    assert removed
