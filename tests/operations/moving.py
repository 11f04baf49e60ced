"""An archive as bytes, out of the portal and into it."""

import gzip
import tempfile
from pathlib import Path

from gm_portal.hosting.archive.exporting import export_archive
from gm_portal.hosting.archive.importing import import_archive


def exported(game):
    """The game's archive, unpacked."""
    with export_archive(game, Path(tempfile.gettempdir())) as file:
        return gzip.decompress(file.read())


def imported(data):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.json.gz")
        path.write_bytes(data)
        return import_archive(path)
