"""The score on corpus.yaml, which may rise and never fall."""

from collections import Counter
from pathlib import Path

import pytest
import yaml

from tools.score_posts import classify, game_file

CORPUS = yaml.safe_load(Path(__file__).with_name("corpus.yaml").read_text(encoding="utf-8"))
# Of each game's 30 posts: the fewest read rightly, and the most accepted under another meaning.
SCORES = {
    "hexfleet": (30, 0),
    "gothic": (30, 0),
    "army": (30, 0),
    "galaxy": (30, 0),
}


@pytest.mark.parametrize("game", SCORES)
def test_the_corpus_is_read_as_well_as_recorded(game):
    verdicts = {
        post["id"]: classify(game_file(CORPUS["positions"], post["position"]), post)[0]
        for post in CORPUS["posts"]
        if post["id"].startswith(game)
    }
    counts = Counter(verdicts.values())
    misses = {id_: verdict for id_, verdict in verdicts.items() if verdict != "right"}
    fewest_right, most_misread = SCORES[game]
    assert counts["right"] >= fewest_right, misses
    assert counts["flagged"] + counts["silent"] <= most_misread, misses
