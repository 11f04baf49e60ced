"""Keeps secret links, tokens and passwords out of the log."""

import logging
import re

from django.core.exceptions import PermissionDenied

# Each pattern matches what stands just before a secret, and then the secret.
_SECRETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"((?:/|%2F)(?:join|invite|key|confirm-email)(?:/|%2F))[^\s'\"]+",
        r"(\bBearer\s+)[^\s'\"]+",
        r"(\b(?:token|secret|password|key)=)[^\s&'\"]+",
        r"(://[^\s/:@]*:)[^\s/@]+(?=@)",
    )
]


class RedactingFormatter(logging.Formatter):
    """Hides secrets in the finished line, so that tracebacks are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for pattern in _SECRETS:
            line = pattern.sub(r"\1[hidden]", line)
        return line


class PlainRefusals(logging.Filter):
    """A 403 is no fault of the portal's, so its line needs no traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and isinstance(record.exc_info[1], PermissionDenied):
            record.exc_info = None
        return True
