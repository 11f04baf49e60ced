import json

import pytest

from gm_portal.reports.commands.adjudicate import main


@pytest.mark.parametrize("content", [None, b"", b"ruleset: [", b"ruleset: chess\nlanguage: de\n"])
def test_a_bad_file_exits_with_2_and_still_prints_json(content, tmp_path, capsys):
    path = tmp_path / "game.yaml"
    if content is not None:
        path.write_bytes(content)
    assert main([str(path), "--format", "json"]) == 2
    result = json.loads(capsys.readouterr().out)
    assert result["state"] is None
    assert result["problems"][0]["blocking"]


def test_every_problem_of_a_file_is_listed_with_its_line_and_place(tmp_path, capsys):
    path = tmp_path / "game.yaml"
    path.write_text("ruleset: chess\nlanguage: de\n")
    assert main([str(path), "--lang", "pl"]) == 2
    out, errors = capsys.readouterr()
    assert out == ""
    assert f"{path}:1: błąd: ruleset: " in errors
    assert f"{path}:2: błąd: language: " in errors
