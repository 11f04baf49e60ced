"""Input as people really save, type and paste it gives the same result as clean input."""

import json
import re
import unicodedata
from functools import cache
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gm_portal.accounts.models import User
from gm_portal.turns.records import record_file
from rules.adjudication import adjudicate
from rules.entries import Entry
from rules.files.plain_data import dump, load
from rules.gamefile import read_game_file
from rules.problems import Refused
from rules.registry import RULESETS
from rules.verification import verify
from tests.cast import POSTS, host

TYPED = {
    "mark": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "decimal commas": lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text),
}
IN_POSTS = TYPED | {
    "capitals": str.upper,
    "small letters": str.lower,
    "zero-width spaces": lambda text: text.replace(" ", " \u200b"),
    "soft hyphens": lambda text: re.sub(r"([^\W\d]{3})(?=[^\W\d]{3})", "\\1\u00ad", text),
}
IN_FILES = TYPED | {
    "unquoted hexes": lambda text: re.sub(r'"(\d+:\d+)"', r"\1", text),
    "capital keys": lambda text: re.sub(r"(?m)^[ -]*[a-z]+:", lambda key: key[0].upper(), text),
}


def sample(key):
    return (Path(__file__).parent / "samples" / f"{key}.yaml").read_text(encoding="utf-8")


def saved_files(key):
    text = sample(key)
    encodings = ("utf-16", "utf-16-be")
    encoded = {name: text.replace("\n", "\r\n").encode(name) for name in encodings}
    return encoded | {name: change(text).encode() for name, change in IN_FILES.items()}


def state_after(data):
    result = adjudicate(read_game_file(data)).json_result("en")
    assert result["refused"] == []
    return result["state"]


@cache
def before_the_posts(key):
    file = load(sample(key)).value
    return dump(file | {"turns": []}), file["turns"][0]


@pytest.mark.parametrize("key", RULESETS)
def test_a_game_file_plays_the_same_however_it_was_saved(key):
    clean = state_after(sample(key))
    assert clean != state_after(before_the_posts(key)[0])
    for name, data in saved_files(key).items():
        assert state_after(data) == clean, name


@pytest.mark.django_db
@pytest.mark.parametrize("key", ["hexfleet", "gothic"])
def test_an_uploaded_file_is_read_the_same_however_it_was_saved(key, client):
    client.force_login(User.objects.create_user("gm"))
    clean = state_after(sample(key))
    for name, data in saved_files(key).items():
        page = client.post("/new/file/", {"upload": SimpleUploadedFile("game.yaml", data)})
        assert page.status_code == 200, name
        assert state_after(page.context["text"]) == clean, name


@pytest.mark.django_db
@pytest.mark.parametrize("key", RULESETS)
def test_a_post_gives_the_same_orders_however_it_was_typed_or_pasted(key):
    text, posts = before_the_posts(key)
    hosted = host(text)
    seat = next(seat for seat in hosted.turn.asked if seat in posts)
    turn, gm = f"/api/v1/games/{hosted.id}/turns/1/", hosted.bot("gm")

    def understood(post):
        body = {"text": post, "dry_run": True}
        reply = gm.put(f"{turn}orders/{seat}/", body, content_type="application/json").json()
        return reply["orders"], reply["ignored"], reply["refused"]

    def pasted(thread):
        reply = gm.post(f"{turn}paste/", {"text": thread}, content_type="application/json")
        (post,) = reply.json()
        return post["seat"], understood(post["text"])

    clean = understood(posts[seat])
    assert clean[0]
    assert clean[1:] == ([], [])
    for name, change in IN_POSTS.items():
        assert understood(change(posts[seat])) == clean, name
        assert pasted(change(f"{seat}:\n{posts[seat]}")) == (seat, clean), name


@pytest.mark.django_db
def test_a_record_verifies_however_it_was_saved():
    data = record_file(host().play(POSTS))
    text = json.dumps(json.loads(data), ensure_ascii=False, indent=2, sort_keys=True)
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le"):
        assert verify(text.replace("\n", "\r\n").encode(encoding)) == verify(data), encoding
    assert verify(json.dumps(json.loads(data)).encode("utf-16-le")) == verify(data)


@pytest.mark.parametrize(("written", "number"), [("1,5", 1.5), ("0,125", 0.125), ("12,50", 12.5)])
def test_a_decimal_comma_is_a_point(written, number):
    assert Entry(written).number() == number


@pytest.mark.parametrize("written", ["1,000", "1.000", '"1.000"'])
def test_a_mark_that_may_be_of_thousands_gets_a_question(written):
    text = sample("army").replace("column: 1", f"durability: {written}", 1)
    with pytest.raises(Refused, match=r"Write 1000 or 1\.$") as refusal:
        state_after(text)
    assert refusal.value.problems[0].line == text[: text.index(written)].count("\n") + 1


def test_three_zeros_after_a_point_are_a_fraction_where_one_may_stand_and_in_json():
    assert Entry(load("a: 20.000").value)["a"].number() == 20
    assert Entry(load('{"a": 20.000}').value)["a"].integer() == 20
    file = read_game_file("ruleset: gothic\nturns: [{Red: {path: [{x: 20.000}]}}]")
    assert file.turns[0].posts == {"Red": {"path": [{"x": 20.0}]}}


@pytest.mark.parametrize("text", ["{1: null}", "{a: 2, 1: null}", "{a: 2, 1: ~}", "{2: , 1: }"])
def test_a_numbered_key_with_no_value_is_no_decimal_comma(text):
    assert load(text).value["1"] is None
