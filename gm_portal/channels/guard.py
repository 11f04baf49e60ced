"""Keeps HTTP to users' addresses off private networks, and bounds its time and size.

Apprise calls ``requests`` itself and takes no session, so three functions of ``requests`` and
``urllib3`` are wrapped. Outside ``guarded()`` the wrappers change nothing.
"""

import logging
import math
import os
import socket
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from email.utils import parsedate_to_datetime
from threading import Timer
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import connection

from gm_portal.channels.failures import Reason, Undelivered, reason_for
from gm_portal.channels.networks import is_allowed

MAX_SECONDS = 30
MAX_REPLY_BYTES = 1_000_000
MAX_WAIT = 24 * 3600.0

_CONNECT_SECONDS = 5.0


class Exchange:
    """One guarded block. ``failure`` tells what went wrong last, even if a library hid it."""

    def __init__(self) -> None:
        self.failure = Undelivered(Reason.REFUSED)
        self._ends_at = time.monotonic() + MAX_SECONDS
        self._sockets: list[socket.socket] = []

    @property
    def seconds_left(self) -> float:
        return self._ends_at - time.monotonic()

    def connect(self, host: str, port: int) -> socket.socket:
        """Look the name up once, and connect to the very address that was judged."""
        self.failure = Undelivered(Reason.UNREACHABLE)
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        allowed = [entry for entry in found if is_allowed(str(entry[4][0]))]
        if not allowed:
            self.failure = Undelivered(Reason.PRIVATE)
        for family, kind, protocol, _name, address in allowed:
            if (seconds := self.seconds_left) <= 0:
                break
            with suppress(OSError), socket.socket(family, kind, protocol) as opened:
                opened.settimeout(min(_CONNECT_SECONDS, seconds))
                opened.connect(address)
                # TLS takes over the socket that it is given, so the timer needs its own.
                self._sockets.append(opened.dup())
                if self.seconds_left > 0:
                    self.failure = Undelivered(Reason.NO_REPLY)
                    return opened.dup()
        raise OSError(self.failure.reason.value)

    def cut_off(self) -> None:
        """End every connection, however slowly its server drips."""
        while self._sockets:
            with suppress(OSError, IndexError), self._sockets.pop() as opened:
                opened.shutdown(socket.SHUT_RDWR)


_exchange: ContextVar[Exchange | None] = ContextVar("exchange", default=None)


@contextmanager
def guarded() -> Iterator[Exchange]:
    """Guard this thread's use of ``requests``. Any error leaves as a bare ``Undelivered``."""
    exchange = Exchange()
    timer = Timer(MAX_SECONDS, exchange.cut_off)
    timer.daemon = True
    timer.start()
    token = _exchange.set(exchange)
    try:
        yield exchange
    except Undelivered:
        raise
    except Exception:
        # A library's error quotes the address, which may be the secret.
        raise exchange.failure from None
    finally:
        _exchange.reset(token)
        timer.cancel()
        exchange.cut_off()


def seconds_in(value: object) -> float:
    """A server's "try again in", given in seconds or as an HTTP date; 0 when it is neither."""
    try:
        seconds = float(str(value))
    except ValueError:
        try:
            seconds = parsedate_to_datetime(str(value)).timestamp() - time.time()
        except (ValueError, OverflowError):
            return 0
    return 0 if math.isnan(seconds) else min(max(seconds, 0), MAX_WAIT)


_plain_connect = connection.create_connection
_plain_request = requests.Session.request
_plain_send = HTTPAdapter.send


def _connect(address: tuple[str, int], *args: Any, **options: Any) -> socket.socket:
    exchange = _exchange.get()
    return exchange.connect(*address) if exchange else _plain_connect(address, *args, **options)


def _request(session: requests.Session, *args: Any, **options: Any) -> requests.Response:
    if _exchange.get():
        # A proxy would connect on our behalf, unjudged, and .netrc would lend the host's passwords.
        session.trust_env = False
    return _plain_request(session, *args, **options)


def _send(
    adapter: HTTPAdapter, request: requests.PreparedRequest, *args: Any, **options: Any
) -> requests.Response:
    exchange = _exchange.get()
    if exchange is None:
        return _plain_send(adapter, request, *args, **options)
    trusted = os.environ.get("REQUESTS_CA_BUNDLE") or True
    # An adapter of its own has no open connection to use again.
    fresh = HTTPAdapter()
    try:
        response = _plain_send(fresh, request, stream=True, timeout=MAX_SECONDS, verify=trusted)
        with response:
            response._content = _bounded_body(response, exchange)
    except requests.exceptions.SSLError as error:
        if _is_distrust(error):
            exchange.failure = Undelivered(Reason.CERTIFICATE)
        raise
    finally:
        fresh.close()
    wait = seconds_in(response.headers.get("Retry-After"))
    exchange.failure = Undelivered(reason_for(response.status_code), wait=wait)
    return response


def _bounded_body(response: requests.Response, exchange: Exchange) -> bytes:
    body = b""
    for chunk in response.iter_content(65_536):
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            exchange.failure = Undelivered(Reason.ODD_REPLY)
            raise requests.ConnectionError
    if exchange.seconds_left <= 0:
        raise requests.Timeout
    return body


def _is_distrust(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__context__
    return error is not None


connection.create_connection = _connect
requests.Session.request = _request  # type: ignore[method-assign, assignment]
HTTPAdapter.send = _send  # type: ignore[method-assign, assignment]
# Both write whole addresses and replies into their log lines.
for _library in ("apprise", "urllib3"):
    logging.getLogger(_library).addHandler(logging.NullHandler())
    logging.getLogger(_library).propagate = False
    logging.getLogger(_library).setLevel(logging.CRITICAL + 1)
