"""A game that is broken, claimed twice or gone says why, and stops nothing else."""

import gzip
import os
import subprocess
import sys
from datetime import timedelta

import pytest
from django.core import checks
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from gm_portal.accounts.models import User
from gm_portal.channels.notices import tasks as notices
from gm_portal.channels.posting import tasks as posting
from gm_portal.cli import main
from gm_portal.results import tasks as pictures
from gm_portal.site.game_pages import Pages, pages_of
from gm_portal.turns import locking
from gm_portal.turns import tasks as turns
from gm_portal.turns.clock import deadlines
from gm_portal.turns.clock import tasks as clock
from gm_portal.turns.clock.models import Countdown
from gm_portal.turns.models import Game, Resolution
from rules.installed import Unavailable
from rules.registry import RULESETS, get_ruleset, playable
from tests.cast import POSTS, host, host_demo
from tests.games.installing import EXAMPLE_GAMES, installing, the_example

_COPY = """
from dataclasses import replace
from three_fords.ruleset import RULESET
RULESET = replace(RULESET, key="odd", {})
"""
_TEXT = 'name = "Odd"\nabout = "An odd game."'


def odd_game(source, text=_TEXT, init="", **more):
    files = {"odd/__init__.py": init, "odd/ruleset.py": source, "odd/text/odd.en.toml": text}
    files |= {f"odd/{name}.py": code for name, code in more.items()}
    return installing(files, odd={"odd": "odd.ruleset:RULESET"})


def warnings():
    return " ".join(each.msg for each in checks.run_checks() if each.id == "site.W002")


@pytest.mark.parametrize(
    ("package", "cause"),
    [
        ({"source": "import no_such_library"}, "No module named 'no_such_library'"),
        ({"source": "", "init": "1 / 0"}, "ZeroDivisionError"),
        ({"source": "RULESET = 1"}, "names no Ruleset"),
        ({"source": "from three_fords.ruleset import RULESET"}, "no Ruleset with this key"),
        ({"source": _COPY.format("pieces=list")}, "needs amend"),
        ({"source": _COPY.format("pages='odd.gone'")}, "odd.gone"),
        ({"source": _COPY.format(""), "text": "name = "}, "TOMLDecodeError"),
        ({"source": _COPY.format(""), "text": 'name = "Odd"'}, "has no about"),
    ],
)
def test_a_broken_package_is_named_and_left_out(package, cause, db, client):
    with odd_game(**package):
        assert cause in warnings()
        assert tuple(playable()) == RULESETS
        assert "/rules/odd/" not in client.get("/").text
        assert client.get("/rules/odd/").status_code == 404


@pytest.mark.parametrize(("key", "cause"), [("play", "portal's own texts"), ("Odd-1", "a-z")])
def test_a_key_that_cannot_work_is_refused(key, cause):
    with installing(odd={key: "three_fords.ruleset:RULESET"}):
        assert cause in warnings()


def test_neither_of_two_games_with_one_key_is_played(tmp_path, capsys):
    (tmp_path / "game.yaml").write_text("ruleset: fords")
    with installing(first=EXAMPLE_GAMES, second=EXAMPLE_GAMES):
        with pytest.raises(Unavailable, match="first and second claim the same key"):
            get_ruleset("fords")
        assert main(["adjudicate", str(tmp_path / "game.yaml")]) == 2
    assert "first and second claim the same key" in capsys.readouterr().err


@pytest.mark.parametrize(
    "pages",
    ["import no_such_library", "from gm_portal.site.game_pages import *\nPAGES = Pages(urls='no')"],
)
def test_a_game_whose_pages_are_broken_is_played_without_them(pages):
    with odd_game(_COPY.format("pages='odd'"), pages=pages):
        assert pages_of("odd") == Pages()
        assert "without its own pages" in warnings()


def test_a_game_with_no_scenario_is_listed_without_any(db, client):
    with odd_game(_COPY.format("")):
        client.force_login(User.objects.create_user("gm"))
        assert "An odd game." in client.get("/new/").text


_ASK_FOR_ITS_PAGES = """
import django
django.setup()
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.urls import reverse
print(reverse("odd"), render_to_string("odd/panel.html"), bool(finders.find("odd.css")))
"""


def test_a_portal_starts_with_one_games_own_pages_beside_a_broken_game():
    files = {
        "odd/__init__.py": "",
        "odd/ruleset.py": _COPY.format("pages='odd'"),
        "odd/text/odd.en.toml": _TEXT,
        "odd/pages.py": "from gm_portal.site.game_pages import *\nPAGES = Pages(urls='odd.urls')",
        "odd/urls.py": "from django.urls import path\nurlpatterns = [path('odd/', id, name='odd')]",
        "odd/templates/odd/panel.html": "panel",
        "odd/static/odd.css": "",
    }
    with installing(files, odd={"odd": "odd.ruleset:RULESET", "bad": "gone:RULESET"}) as paths:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join([*paths, "."])}
        command = [sys.executable, "-c", _ASK_FOR_ITS_PAGES]
        assert subprocess.check_output(command, env=environment, text=True) == "/odd/ panel True\n"


def test_an_offline_command_loads_only_the_game_that_it_plays():
    program = (
        "import sys; from gm_portal.cli import main;"
        "main(['adjudicate', 'examples/fords/three_fords/scenarios/demo.yaml']);"
        "print(sorted(name for name in sys.modules if name.endswith('.ruleset')))"
    )
    with the_example() as paths:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join([*paths, "."])}
        printed = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert printed.decode().endswith("['rules.ruleset', 'three_fords.ruleset']\n")


@pytest.fixture
def orphan(db):
    """A public game with one result, whose package has been uninstalled."""
    with the_example():
        hosted = host_demo("fords", gm=User.objects.create_user("gm"), visibility="public")
        hosted.play({"Duke": "north 6"})
        deadlines.configure(hosted.game, mode="period", missed="default")
    return hosted


def test_an_uninstalled_games_pages_say_why(orphan, client):
    client.force_login(User.objects.get())
    for path in ("", "1/", "orders/1/", "review/", "history/"):
        reply = client.get(orphan.url + path)
        assert reply.status_code == 503, path
        assert "“fords”: no installed package provides it" in reply.text
    reply = orphan.bot("gm").get(f"/api/v1/games/{orphan.id}/")
    assert (reply.status_code, reply.json()["code"]) == (503, "rules_unavailable")
    assert "Its rules are missing" in client.get("/").text
    for path in (reverse("running:desk"), reverse("running:deletion", args=[orphan.id])):
        assert client.get(path).status_code == 200, path
    client.logout()
    assert orphan.url not in client.get("/").text


def test_the_sweeps_go_on_and_its_turn_waits_for_the_package(orphan):
    other = host()
    other.resolve(POSTS)
    Countdown.objects.update(act_at=timezone.now() - timedelta(minutes=1))
    clock.tick()
    assert orphan.turn.status == "open"
    with the_example():
        locking.lock(orphan.turn)
    unpublished = Resolution.objects.filter(status="ready")
    unpublished.update(status="queued", sent_at=timezone.now() - timedelta(hours=1))
    turns.resolve(orphan.preview.pk)
    for tasks in (turns, pictures, notices, posting):
        tasks.sweep()
    assert (other.preview.status, orphan.preview.status) == ("ready", "queued")
    with the_example():
        turns.sweep()
    assert orphan.preview.status == "ready"


def test_it_is_exported_and_imported_only_where_its_rules_are(orphan, tmp_path):
    call_command("export", orphan.id, str(tmp_path / "game.archive"))
    Game.objects.all().delete()
    with pytest.raises(CommandError, match="no installed package provides it"):
        call_command("import", str(tmp_path / "game.archive"))
    with the_example():
        call_command("import", str(tmp_path / "game.archive"))
        assert orphan.game.latest.state.day == 2


def test_a_backup_holds_it(orphan, transactional_db, tmp_path):
    call_command("backup", str(tmp_path / "portal.backup"))
    assert orphan.id.encode() in gzip.decompress((tmp_path / "portal.backup").read_bytes())
