"""Whether this process may use this database: the secret key is its own, and no restore is due.

The key signs sessions and encrypts credentials, so with another one both are lost in silence.
"""

import logging
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.crypto import salted_hmac

from gm_portal import environment, secret_key
from gm_portal.hosting.models import Installation
from gm_portal.hosting.packing import refusal

logger = logging.getLogger(__name__)

_SIGNS_OF_USE = ("accounts_user", "turns_game")
# The first three see to the key themselves.
_UNCHECKED_COMMANDS = ("backup", "restore", "key", "help", "check", "makemigrations", "dbshell")
_WAY_OUT = (
    "Set GM_PORTAL_SECRET_KEY as it is for the server, or unset it and put the key back in {path}. "
    "The key is the `secret_key` field in the second line of an unpacked backup.\n"
    "If it is lost, or you are changing it on purpose, run `gm-portal key --accept-new`: that "
    "signs everyone out, and forum keys and notice addresses must be added again."
)


def check(*, may_create_key: bool = True) -> None:
    """Raise ``CommandError`` with the way out. A key is created only if the database needs none."""
    if noted("is_restoring"):
        raise refusal(
            "A restore of this database has not finished. Run `gm-portal restore FILE` again, "
            "or `gm-portal key --accept-new` to give it up and start empty."
        )
    if _fits(settings.SECRET_KEY):
        return
    path = settings.DATA_DIR / secret_key.FILE
    way_out = _WAY_OUT.format(path=path)
    key = secret_key.find(settings.DATA_DIR)
    fits = _fits(key or settings.SECRET_KEY)
    if not key and (fits is False or not may_create_key):
        raise refusal(f"The secret key of this database is missing.\n{way_out}")
    if fits is False:
        place = secret_key.VARIABLE if environment.text(secret_key.VARIABLE) else path
        raise refusal(f"The secret key in {place} is not this database's.\n{way_out}")
    if not key and is_in_use():
        logger.warning("This database has no secret key. A new one goes into %s.", path)
    settings.SECRET_KEY = key or secret_key.keep(settings.DATA_DIR, settings.SECRET_KEY)


def check_for_command(arguments: list[str]) -> None:
    """Before any `gm-portal` command. One that needs a database that is down says so itself."""
    if arguments[0] not in _UNCHECKED_COMMANDS and not {"-h", "--help"} & set(arguments):
        with suppress(OperationalError):
            check()


def record_key() -> None:
    """For the server alone: a command from cron may lack its environment, and so its key."""
    check()
    if _has_table(Installation._meta.db_table):
        note(key_fingerprint=_fingerprint(settings.SECRET_KEY), restored_from="")


def accept_new_key() -> None:
    """Make the present key, or else a new one, this database's."""
    folder = settings.DATA_DIR
    settings.SECRET_KEY = secret_key.find(folder) or secret_key.keep(folder, settings.SECRET_KEY)
    note(key_fingerprint=_fingerprint(settings.SECRET_KEY), is_restoring=False)


def noted(field: str) -> Any:
    """A field of the installation's row, or None where there is no such row yet."""
    if not _has_table(Installation._meta.db_table):
        return None
    return Installation.objects.values_list(field, flat=True).first()


def note(**fields: object) -> None:
    """Write to the installation's row, also before the rest of the database is migrated."""
    if not _has_table(Installation._meta.db_table):
        MigrationExecutor(connection).migrate([("operations", "0001_initial")])
    Installation.objects.update_or_create(pk=1, defaults=fields)


def is_in_use() -> bool:
    """Whether the database has an account or a game, whichever release made it."""
    with connection.cursor() as cursor:
        for table in filter(_has_table, _SIGNS_OF_USE):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _fits(key: str) -> bool | None:
    """None when nothing tells. Until a fingerprint is recorded, the newest session does."""
    if recorded := noted("key_fingerprint"):
        return bool(recorded == _fingerprint(key))
    session = _has_table(Session._meta.db_table) and Session.objects.order_by("expire_date").last()
    if not session:
        return None
    try:
        signing.Signer(key=key, salt=SessionStore().key_salt).unsign(session.session_data)
    except signing.BadSignature:
        return False
    return True


def _fingerprint(key: str) -> str:
    return salted_hmac("gm_portal.hosting.key", "", secret=key, algorithm="sha256").hexdigest()


def _has_table(name: str) -> bool:
    return name in connection.introspection.table_names()
