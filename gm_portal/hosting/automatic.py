"""The backups that a portal with no Redis makes by itself, in its data folder."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from gm_portal.hosting import installation, packing
from gm_portal.hosting.backup import applied_migrations, back_up


def is_daily_due() -> bool:
    return _is_wanted() and not _path("daily", timezone.now().date()).exists()


def back_up_daily() -> None:
    _keep("daily", timezone.now().date())


def back_up_before_migrating() -> None:
    """Named by the schema, so that a migration that fails at every start displaces no other."""
    if not _is_wanted():
        return
    try:
        _keep("before-migration", len(applied_migrations()))
    except CommandError as error:
        raise packing.refusal(
            f"The database was not migrated, because it could not be backed up first. {error}\n"
            "Mend that, or set GM_PORTAL_KEPT_BACKUPS=0 to go without."
        ) from None


def _is_wanted() -> bool:
    return settings.KEPT_BACKUPS > 0 and not settings.REDIS_URL and installation.is_in_use()


def _path(series: str, name: object) -> Path:
    return Path(settings.DATA_DIR, "backups", f"{series}-{name}.json.gz")


def _keep(series: str, name: object) -> None:
    """Older ones go only once the new one is whole."""
    path = _path(series, name)
    with packing.writing(path):
        path.parent.mkdir(mode=0o700, exist_ok=True)
        back_up(path)
        others = set(path.parent.glob(_path(series, "*").name)) - {path}
        newest_first = sorted(others, key=lambda each: each.stat().st_mtime, reverse=True)
        for old in newest_first[settings.KEPT_BACKUPS - 1 :]:
            old.unlink(missing_ok=True)
