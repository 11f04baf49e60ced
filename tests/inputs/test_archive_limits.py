"""Archives and backups that are too large or damaged."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import transaction

from gm_portal.hosting import packing
from gm_portal.turns.models import Game
from tests.cast import POSTS, host
from tests.inputs.mutation import chances, mutated
from tests.operations.moving import exported, imported

MEMORY = 300 * 2**20
READ_UNDER_CAPS = f"""
import pathlib, resource, sys
from gm_portal.hosting import packing
from gm_portal.hosting.archive import layout
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY}))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for name in sys.argv[1:]:
    try:
        with packing.Reader(pathlib.Path(name), layout.KIND, packing.MAX_UNPACKED) as file:
            print(file.head(layout.Archive).game.title)
    except packing.CommandError as refusal:
        print(refusal)
"""


@pytest.mark.django_db
@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
def test_under_caps_a_usual_archive_is_read_and_a_huge_one_is_refused(tmp_path):
    ten_million = gzip.compress(b" " * 10**7)
    usual = gzip.compress(exported(host().game))
    files = {
        "usual": usual,
        "unpacked": gzip.decompress(usual),
        "past the limit": ten_million * (packing.MAX_UNPACKED // 10**7 + 1),
        "past the memory": ten_million * (MEMORY // 10**7 + 1),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-c", READ_UNDER_CAPS, *(tmp_path / name for name in files)]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout.replace(f"{tmp_path}/", "").splitlines() == [
        "Three captains",
        "Three captains",
        "past the limit unpacks to more than 2,000,000,000 bytes.",
        "There is not enough memory to read past the memory.",
    ], done.stderr


@pytest.mark.django_db
@pytest.mark.parametrize("limit", ["MAX_UNPACKED", "MAX_LINE"])
def test_no_file_is_written_that_could_not_be_read_back(monkeypatch, limit):
    archive = exported(host().game)
    monkeypatch.setattr(packing, limit, 100)
    with pytest.raises(CommandError, match="more than 100 bytes"):
        imported(archive)
    with pytest.raises(CommandError, match="could be read back"):
        exported(host().game)


@pytest.mark.django_db
def test_fuzz_a_damaged_archive_is_imported_or_refused():
    hosted = host()
    hosted.play(POSTS)
    lines = [json.loads(line) for line in exported(hosted.game).splitlines()]
    Game.objects.all().delete()
    for seed, chance in chances(40):
        at = chance.choice([at for at, line in enumerate(lines) if isinstance(line, dict)][1:])
        data = "\n".join(
            map(json.dumps, [*lines[:at], mutated(lines[at], chance), *lines[at + 1 :]])
        )
        with transaction.atomic():
            try:
                imported(data.encode())
            except CommandError:
                assert not Game.objects.exists()
            except Exception as error:
                raise AssertionError(f"seed {seed}") from error
            transaction.set_rollback(True)


@pytest.mark.django_db
def test_an_archive_with_a_number_that_no_column_holds_is_refused():
    archive = exported(host().game)
    Game.objects.all().delete()
    with pytest.raises(CommandError, match="is damaged"):
        imported(archive.replace(b'"colour":0', b'"colour":%d' % 10**40))
