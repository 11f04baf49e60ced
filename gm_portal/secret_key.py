"""Where the secret key is kept: GM_PORTAL_SECRET_KEY, or else a file in the data folder."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from gm_portal import environment

VARIABLE = "GM_PORTAL_SECRET_KEY"
FILE = "secret_key"


def for_settings(folder: Path) -> str:
    """The key, or else a new one that is not saved: only the database knows if one is missing."""
    return find(folder) or secrets.token_urlsafe(50)


def find(folder: Path) -> str | None:
    if given := environment.text(VARIABLE):
        return given
    try:
        return (folder / FILE).read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        return None
    except (OSError, UnicodeDecodeError) as error:
        raise ImproperlyConfigured(f"Cannot read {folder / FILE}: {error}") from error


def keep(folder: Path, key: str) -> str:
    """Save the key unless there is one, and return the one that is there."""
    path = folder / FILE
    try:
        _create(path, key)
    except OSError as error:
        raise ImproperlyConfigured(f"GM_PORTAL_DATA: cannot keep a secret key: {error}") from error
    if kept := find(folder):
        return kept
    raise ImproperlyConfigured(f"{path} is empty. Put the key back, or delete the file.")


def _create(path: Path, key: str) -> None:
    # Web, worker and beat start together. A hard link appears whole and never replaces a file,
    # so all of them read the winner's key.
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / path.name
        draft.touch(mode=0o600)
        draft.write_text(key, encoding="utf-8")
        try:
            os.link(draft, path)
        except OSError:
            # Either another process won, or this file system has no hard links.
            if not path.exists():
                draft.rename(path)
