"""How many posts of the corpus are read as their writers meant them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import yaml

from proofs.benchmark.figures import Figure
from tools.score_posts import classify, game_file

_CORPUS = Path(__file__).parents[2] / "tests/notation/corpus.yaml"


def reading(quick: bool) -> Iterator[Figure]:
    corpus = yaml.safe_load(_CORPUS.read_text(encoding="utf-8"))
    posts = corpus["posts"][:: 4 if quick else 1]
    verdicts = Counter(
        classify(game_file(corpus["positions"], post["position"]), post)[0] for post in posts
    )
    right, misread = verdicts["right"], verdicts["flagged"] + verdicts["silent"]
    total = len(posts)
    yield Figure(
        "Corpus: read rightly", f"{right} posts", f"{total} posts", right / total, at_least=0.9
    )
    work = "Corpus: accepted under another meaning"
    yield Figure(work, f"{misread} posts", f"{total} posts", misread / total, at_most=0)
