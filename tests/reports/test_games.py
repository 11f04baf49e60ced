"""Every game's reports, pictures and rules, through the one protocol."""

import json
import subprocess
import sys
from functools import cache
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image

from gm_portal.reports.bbcode import write_bbcode
from gm_portal.reports.commands.adjudicate import main
from gm_portal.reports.document import Line
from gm_portal.reports.forums import TARGETS, posts_for
from gm_portal.reports.labels import lay_out
from gm_portal.reports.markdown import write_markdown
from gm_portal.reports.offline import documents_of, last_scene
from gm_portal.reports.sheets import rulings_document
from gm_portal.reports.svg import write_svg
from gm_portal.reports.text import write_text
from rules.adjudication import OfflineGame
from rules.events import rolls_in
from rules.files import plain_data
from rules.phrases import LANGUAGES
from rules.registry import RULESETS, get_ruleset, scenario_files
from rules.ruleset import Ask
from tests.games.sparring import scenario
from tests.reports.samples import HOSTILE, Page, bbcode_tags, from_bbcode, from_markdown
from tests.reports.test_pictures import assert_labels_are_clear
from tools.rules_pages import FOLDER, rules_page

pytestmark = pytest.mark.parametrize("key", RULESETS)


def renamed(value, names):
    if isinstance(value, dict):
        return {renamed(key, names): renamed(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [renamed(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value


def piece_names(value):
    if isinstance(value, dict):
        own = [value["name"]] if isinstance(value.get("name"), str) else []
        return own + piece_names(list(value.values()))
    return [name for item in value for name in piece_names(item)] if isinstance(value, list) else []


@cache
def hostile_game(key):
    """The demo with markup in a seat's and a piece's names, after turns by default commanders."""
    demo = scenario(key)
    names = {demo.seats()[0].name: HOSTILE}
    names |= dict.fromkeys(piece_names(demo.setup["seats"])[:1], f"{HOSTILE} II")
    game = OfflineGame(key, replace(demo, setup=renamed(demo.setup, names)), "reports")
    for _ in range(3):
        if isinstance(game.awaiting, Ask):
            game.play_by_commanders()
    return game


def game_file(key, folder, **changes):
    data = plain_data.load(scenario_files(key)["demo"]).value | {"seed": "1", "turns": [{}]}
    path = folder / "game.json"
    path.write_text(json.dumps(data | changes, indent=1), encoding="utf-8")
    return str(path)


@pytest.mark.parametrize("language", LANGUAGES)
def test_independent_parsers_read_a_report_and_hostile_names_stay_text(key, language):
    document = documents_of(hostile_game(key), "A game", language)[-1]
    for page in (from_bbcode(write_bbcode(document)), from_markdown(write_markdown(document))):
        assert HOSTILE in page.text
        assert page.links == []
        assert "b" not in page.tags
        assert not any(mark in page.text for mark in ("[b]", "[/", "**", "\\"))


def test_reports_tell_every_event_and_show_every_roll(key):
    game = hostile_game(key)
    for turn, document in zip(game.log.turns, documents_of(game, "", "en"), strict=True):
        lines = [b for part in document.sections for b in part.blocks if isinstance(b, Line)]
        steps = {each.step for each in (*lines, *document.sections)} - {None}
        assert steps == set(range(len(turn.events)))
        shown = [throw.roll for line in lines for throw in line.throws]
        assert set(shown) == {roll for roll in rolls_in(turn.events) if roll.faces}


@pytest.mark.parametrize("target", TARGETS)
def test_a_report_and_the_rulings_fit_every_forum(key, target):
    report = documents_of(hostile_game(key), "", "ru")[-1]
    for post in posts_for(report, target) + posts_for(
        rulings_document(get_ruleset(key), "ru"), target
    ):
        assert TARGETS[target].length(post) <= TARGETS[target].limit
        assert "@everyone" not in post
        if target in ("phpbb", "mybb", "xenforo"):
            bbcode_tags(post)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_on_the_map_has_a_clear_place(key, language):
    scene = last_scene(hostile_game(key))
    assert_labels_are_clear(scene, language)
    assert lay_out(scene, language).left_out == 0
    assert ElementTree.fromstring(write_svg(scene, language)).find(".//{*}b") is None


def test_the_rulings_sheet_has_every_rule_and_shows_a_changed_switch(key):
    ruleset = get_ruleset(key)
    field = next(field for field in ruleset.switches if field.kind in ("flag", "integer"))
    changed = not field.value if field.kind == "flag" else field.value + 1
    text = write_text(rulings_document(ruleset, "en", house_rules={field.key: changed}))
    assert text.count("(default: ") == 1
    assert all(f"• {rule.number}. " in text for rule in ruleset.rulebook)


def test_an_offline_report_with_secrets_warns_against_posting_it(key):
    game = hostile_game(key)
    text = write_text(documents_of(game, "", "en")[-1])
    is_secret = any(each.audience != "public" for each in game.log.turns[-1].events)
    is_secret |= game.ruleset.holds_secrets(game.state)
    assert ("Private report: the GM." in text) == is_secret


def test_the_rules_page_is_current(key):
    page = (FOLDER / f"{key}.md").read_text(encoding="utf-8")
    assert page == rules_page(key), "run: python tools/rules_pages.py"


def test_adjudicate_prints_the_opening_and_each_turn_and_saves_the_map(key, tmp_path, capsys):
    path = game_file(key, tmp_path, language="pl")
    assert main([path, "--format", "html", "--map", str(tmp_path / "map.png")]) == 0
    page = Page(capsys.readouterr().out)
    assert page.tags.count("article") >= 2
    assert ("html", {"lang": "pl"}) in page.elements
    with Image.open(tmp_path / "map.png") as saved:
        assert saved.width == 690


@pytest.mark.parametrize("form", ["text", "bbcode", "markdown", "html", "json"])
def test_adjudicate_lists_a_refused_post_with_its_seat_and_line(key, form, tmp_path, capsys):
    seat = OfflineGame(key, scenario(key), "1").seats[0].name
    path = game_file(key, tmp_path, turns=[{seat: "x" * 50_001}])
    assert main([path, "--format", form, "--lang", "en"]) == 2
    out, errors = capsys.readouterr()
    place = errors.partition(f": error: {seat} (turns.")[0]
    assert place.removeprefix(f"{path}:").isdigit()
    if form == "json":
        assert json.loads(out)["refused"] == [seat]


def test_adjudicate_loads_neither_django_nor_picture_libraries(key, tmp_path):
    program = (
        "import sys; from gm_portal.cli import main; status = main(sys.argv[1:]);"
        "sys.exit(status or bool({'django', 'celery', 'PIL', 'resvg_py'} & set(sys.modules)))"
    )
    command = [
        sys.executable,
        "-c",
        program,
        "adjudicate",
        game_file(key, tmp_path),
        "--lang",
        "en",
    ]
    assert "Opening position" in subprocess.check_output(command, encoding="utf-8")


def test_adjudicate_says_when_the_map_cannot_be_saved(key, tmp_path, capsys):
    path = game_file(key, tmp_path)
    assert main([path, "--lang", "en", "--map", str(tmp_path / "no" / "map.png")]) == 2
    assert "The map cannot be saved" in capsys.readouterr().err
