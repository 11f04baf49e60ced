import json
import unicodedata

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.files.plain_data import MAX_BYTES, dump, load
from rules.phrases import LANGUAGES, say
from rules.problems import Refused


def test_unquoted_values_mean_what_a_gm_expects():
    loaded = load(
        "[10:05, 010, 08, NO, N, on, y, 2026-01-02, true, False, ~, -1.5, 0x1F, Infinity]"
    )
    assert loaded.value == [
        *("10:05", 10, 8, "NO", "N", "on", "y", "2026-01-02"),
        *(True, False, None, -1.5, "0x1F", "Infinity"),
    ]


def test_keys_stay_text_in_file_order():
    assert list(load("2: a\n01: b\ntrue: c").value) == ["2", "01", "true"]


def test_a_place_gives_its_line_or_the_nearest_around_it():
    loaded = load("a: 1\nships:\n  - name: X\n    hex: [1, 2]\nSt. Anna:\n  hits: 2\n")
    places = ["ships.0.hex.1", "ships.0.missing", "ships.7", "St. Anna.hits", "other"]
    assert [loaded.line_of(place) for place in places] == [4, 3, 2, 6, None]


def test_text_from_a_word_processor_gives_the_clean_result():
    typed = "a:\r\n\u00a0\u00a0b:\u00a0“10:05”\r\n  c: „7”\r\n  d: «X» and «Y»\r\n\x1a"
    assert load(typed.encode("utf-16")).value == {"a": {"b": "10:05", "c": "7", "d": "«X» and «Y»"}}


def test_a_code_fence_from_a_chat_is_ignored():
    loaded = load("```yaml\na: 1\n```\n")
    assert (loaded.value, loaded.line_of("a")) == ({"a": 1}, 2)


def test_aliases_are_copies_and_merge():
    value = load("a: &ship {hits: [1], speed: 2}\nb: {<<: *ship, speed: 3}").value
    assert value["b"] == {"hits": [1], "speed": 3}
    assert value["b"]["hits"] is not value["a"]["hits"]


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
BAD_FILES = {
    "duplicate_key": ("a: 1\nb: 2\na: 3", 3),
    "tab": ("a:\n\tb: 1", 2),
    "curly_quotes": ("a: 1\nb: “X: go”", 2),
    "open_quote": ('a: "x\nb: 1\n', 1),
    "open_bracket": ("a: [1, 2\nb: 1\nc: 2", 2),
    "stray_colon": ("a: X: go", 1),
    "missing_colon": ("a: 1\nb\nc: 1", 2),
    "bad_escape": ('a: "C:\\games"', 1),
    "syntax": ("a:\n    b: 1\n  c: 1", 3),
    "decimal_comma": ("a: {x: 12,5}", 1),
    "json_comment": ('// ships\n{\n "a": 1\n}', 1),
    "not_finite": ('{"a": NaN}', 1),
    "long_number": ("a: " + "9" * 5000, 1),
    "tag": ("a: !!python/name:len", 1),
    "unknown_alias": ("a: &a [*a]", 1),
    "complex_key": ("[a]: 1", 1),
    "bad_merge": ("<<: 1", 1),
    "control_character": ("a: 1\nb: \x07", 2),
    "several_documents": ("a: 1\n---\nb: 1", 2),
    "too_deep": ("[" * 500_000, 1),
    "too_many_values": ("[" + "1," * 200_001 + "1]", 1),
    "alias_expansion": (LAUGHS, 16),
    "alias_text": ("a: &a " + "x" * 100_000 + "\nb: [" + "*a," * 50 + "]", 2),
    "too_large": ("#" * (MAX_BYTES + 1), None),
    "empty": ("# nothing\n", None),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_line_and_cause(cause):
    text, line = BAD_FILES[cause]
    with pytest.raises(Refused) as refused:
        load(text)
    (problem,) = refused.value.problems
    assert (problem.message.code, problem.line) == (f"files.{cause}", line)
    assert len({say(problem.message, language) for language in LANGUAGES}) == 3


def test_json_is_read_as_json_with_its_lines():
    key = "k" * 2000
    loaded = load(f'{{"{key}"\n:\n[1.000,\n\t"\\ud83d\\ude00\x85\\/"],\n"b": {{}}}}')
    assert loaded.value == {key: [1.0, "😀\x85/"], "b": {}}
    assert [loaded.line_of(place) for place in (f"{key}.1", "b")] == [4, 5]


@pytest.mark.parametrize(
    ("text", "cause"), [('{"a": 1,\n"a": 2}', "duplicate_key"), ('[\n"\\ud800"]', "bad_escape")]
)
def test_bad_json_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(Refused) as refused:
        load(text)
    (problem,) = refused.value.problems
    assert (problem.message.code, problem.line) == (f"files.{cause}", 2)


TEXTS = st.one_of(
    st.sampled_from(["10:05", "08", "y", "1e3", "«X»", "a\u00a0b", "<<", "a\n b\n", "😀", "nULL"]),
    st.text(st.characters(exclude_categories=["Cs"]), max_size=8).map(
        lambda text: unicodedata.normalize("NFC", text)
    ),
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(VALUES)
def test_what_is_written_is_read_back_the_same_by_any_reader(inner):
    value = {"value": inner}
    assert load(dump(value).encode()).value == value
    assert yaml.safe_load(dump(value)) == value
    assert load(json.dumps(value, indent="\t")).value == value


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.text("a1:-[]{},&*!%|>?'\"\\#\n\t “<", max_size=20).map(str.encode) | st.binary(max_size=20)
)
def test_any_bytes_are_read_or_refused(data):
    try:
        value = load(data).value
    except Refused as refused:
        value = [say(problem.message, "pl") for problem in refused.problems]
    assert value is not None
