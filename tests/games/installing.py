"""Installing games for one test, as pip would, with nothing written outside its own folder."""

import sys
import tomllib
from contextlib import contextmanager
from importlib import invalidate_caches
from pathlib import Path
from tempfile import TemporaryDirectory

from gm_portal.site import game_pages
from rules import installed, phrases, registry

EXAMPLE = Path(__file__).parents[2] / "examples" / "fords"
_PROJECT = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXAMPLE_GAMES = _PROJECT["entry-points"][installed.GROUP]


def declare(folder, distribution, games):
    """Write what pip leaves of a package's entry points."""
    info = Path(folder) / f"{distribution}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n")
    lines = (f"{key} = {value}\n" for key, value in games.items())
    (info / "entry_points.txt").write_text(f"[{installed.GROUP}]\n{''.join(lines)}")


@contextmanager
def installing(files=None, **distributions):
    """Each keyword is a distribution with its entry points. Gives the folders for PYTHONPATH."""
    with TemporaryDirectory() as folder:
        for name, text in (files or {}).items():
            (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(folder) / name).write_text(text, encoding="utf-8")
        for distribution, games in distributions.items():
            declare(folder, distribution, games)
        paths = [folder, str(EXAMPLE)]
        sys.path += paths
        _restart()
        try:
            yield paths
        finally:
            for path in paths:
                sys.path.remove(path)
            own = {name.partition("/")[0] for name in files or {}}
            for module in [name for name in sys.modules if name.partition(".")[0] in own]:
                del sys.modules[module]
            _restart()


def the_example():
    return installing(three_fords=EXAMPLE_GAMES)


def the_barest_game():
    """The example's five functions, under the key `bare`, with nothing that is optional."""
    source = (EXAMPLE / "three_fords/ruleset.py").read_text(encoding="utf-8")
    files = {
        "bare/__init__.py": "",
        "bare/ruleset.py": source.partition("    # The rest is optional.")[0] + ")\n",
        "bare/text/bare.en.toml": (EXAMPLE / "three_fords/text/fords.en.toml").read_text("utf-8"),
        "bare/scenarios/demo.yaml": (EXAMPLE / "three_fords/scenarios/demo.yaml").read_text(
            "utf-8"
        ),
    }
    files["bare/ruleset.py"] = files["bare/ruleset.py"].replace('"fords', '"bare')
    files["bare/scenarios/demo.yaml"] = files["bare/scenarios/demo.yaml"].replace("fords", "bare")
    return installing(files, bare={"bare": "bare.ruleset:RULESET"})


def _restart():
    invalidate_caches()
    for module in (installed, registry, phrases, game_pages):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()
