"""What an operator installs: the bounds, the lock files, the version and the compose file."""

import re
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.version import Version

import gm_portal
from gm_portal import cli
from gm_portal.celery import app

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = PYPROJECT["project"]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text(encoding="utf-8"))["services"]
LOCKS = ["base", *PROJECT["optional-dependencies"]]


def lock(name):
    return (ROOT / "requirements" / f"{name}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", LOCKS)
def test_every_lower_bound_is_the_locked_version(name):
    pins = re.findall(r"^([\w-]+)==(\S+)", lock(name), re.MULTILINE)
    declared = PROJECT["dependencies"] + PROJECT["optional-dependencies"].get(name, [])
    bounds, locked = {}, {}
    for wanted in map(Requirement, declared):
        bounds[wanted.name] = [part.version for part in wanted.specifier if part.operator == ">="]
        # A package may be locked at one version for each Python.
        versions = [version for package, version in pins if package == wanted.name]
        locked[wanted.name] = [min(versions, key=Version)]

    assert bounds == locked


@pytest.mark.parametrize("name", LOCKS)
def test_a_lock_file_names_no_registry(name):
    assert not re.search(r"://|index-url|trusted-host|find-links", lock(name))


def test_the_command_prints_the_version_that_the_wheel_is_built_with(capsys):
    assert cli.main(["--version"]) == 0
    assert capsys.readouterr().out == f"{Version(gm_portal.__version__)}\n"
    assert "version" not in PROJECT
    assert PYPROJECT["tool"]["hatch"]["version"]["path"] == "gm_portal/__init__.py"


def test_the_containers_do_not_start_without_a_database_password_of_the_operators():
    password = SERVICES["postgres"]["environment"]["POSTGRES_PASSWORD"]

    assert password.startswith("${POSTGRES_PASSWORD:?")
    for name in ("web", "worker", "beat"):
        assert SERVICES[name]["environment"]["PGPASSWORD"] == password
        assert SERVICES[name]["environment"]["DATABASE_URL"].startswith("postgres://portal@")


def test_a_worker_has_two_children_whatever_the_hosts_cores():
    assert app.conf.worker_concurrency == 2
    assert SERVICES["worker"]["command"].endswith("--concurrency ${WORKER_PROCESSES:-2}")
