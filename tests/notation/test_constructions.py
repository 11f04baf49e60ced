"""The same constructions, through every game and in every language.

constructions/GAME.yaml names a position and a seat of corpus.yaml. For each construction it has
a post in each language, and a plain post that means the same, or `ask`.
"""

from functools import cache
from pathlib import Path

import pytest
import yaml

from gm_portal.reports.bbcode import write_bbcode
from gm_portal.reports.offline import documents_of
from gm_portal.reports.text import write_text
from rules.adjudication import adjudicate
from rules.gamefile import game_file_from
from rules.phrases import LANGUAGES, say
from rules.play import view_of_seat
from rules.posts import read_back
from tests.notation.test_corpus import CORPUS
from tools.score_posts import game_file

CONSTRUCTIONS = {
    *("all", "the rest", "all but", "the same", "too", "pronoun"),
    *("edit", "not X but Y", "second thought", "later line", "denial", "condition"),
    *("words to a rival", "last turn", "next turn", "time of day", "story"),
    *("slip", "broken line", "left over"),
}
TABLES = {
    path.stem: yaml.safe_load(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).with_name("constructions").glob("*.yaml"))
}
ROWS = [(game, name) for game, table in TABLES.items() for name in table["constructions"]]


@cache
def played(game):
    return adjudicate(game_file_from(game_file(CORPUS["positions"], TABLES[game]["position"])), "a")


def read(game, text):
    """The read-back's lines, or `ask`; and the words shown as ignored."""
    ruleset = played(game).ruleset
    view = view_of_seat(ruleset, played(game).state, TABLES[game]["seat"], {})
    reading = ruleset.parse(view, text)
    if any(problem.blocking for problem in reading.problems):
        return "ask", []
    lines = read_back(ruleset, view, reading.orders, "en").splitlines()
    return sorted(lines), [text[start:end] for start, end in reading.ignored]


def meaning(game, plain):
    lines, ignored = read(game, plain)
    assert (lines != "ask", ignored) == (plain != "ask", [])
    return lines, []


@pytest.mark.parametrize("game", TABLES)
def test_every_game_has_every_construction(game):
    assert set(TABLES[game]["constructions"]) >= CONSTRUCTIONS


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("game", "name"), ROWS)
def test_a_construction_means_its_plain_post_and_nothing_is_ignored(game, name, language):
    row = TABLES[game]["constructions"][name]
    assert read(game, row[language]) == meaning(game, row["means"])


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize(
    "talk",
    [
        "Wait for me, I am away for 2 days",
        "I'll be back in 10",
        "Death before retreat",
        "+1",
        "Сделаю ход завтра в 18:00",
        "Я в отпуске до 15.07",
        "Ruch zrobię jutro o 18:00",
        "Czekamy na MG",
    ],
)
def test_a_post_of_talk_gives_no_order_and_no_question(game, talk):
    ruleset = played(game).ruleset
    view = view_of_seat(ruleset, played(game).state, TABLES[game]["seat"], {})
    reading = ruleset.parse(view, talk)
    faults = [problem.message.code for problem in reading.problems if problem.blocking]
    assert (reading.orders, faults) == (None, ["notation.nothing_understood"])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize("write", [write_text, write_bbcode])
def test_our_report_around_the_orders_gives_no_order(game, language, write):
    report = write(documents_of(played(game), "War", language)[-1])
    orders = TABLES[game]["filled"][language]
    for post in (
        f"{orders}\n\n{report}",
        f"{report}\n\n{orders}",
        f"[quote]{report}[/quote]{orders}",
    ):
        assert read(game, post) == meaning(game, orders)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", TABLES)
def test_the_template_may_be_filled_in_inside_a_quote_of_the_report(game, language):
    """`filled` stands in place of the template's line that begins as it does."""
    ruleset, seat = played(game).ruleset, TABLES[game]["seat"]
    orders = TABLES[game]["filled"][language]
    template = ruleset.template(view_of_seat(ruleset, played(game).state, seat, {}), seat)
    lines = [say(line, language) for line in template]
    blank = next(line for line in lines if line.startswith(orders.partition(":")[0]))
    report = write_text(documents_of(played(game), "War", language)[-1])
    start = report.rindex(seat + "\n")
    report = report[:start] + report[start:].replace(blank, orders, 1)
    for post in (report, f"[quote=GM]{report}[/quote]", "> " + report.replace("\n", "\n> ")):
        assert read(game, post) == meaning(game, orders)
