"""Serves the portal with granian. `serve` and `demo` both start here."""

import errno
import gc
import os
import socket
from argparse import ArgumentParser
from collections.abc import Callable
from ipaddress import ip_address
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from gm_portal import environment
from gm_portal.site.embedded import start_worker_and_clock

_LOOPBACK = "127.0.0.1"
# Each thread keeps one database connection.
_THREADS = 8
_SECONDS_TO_FINISH_REQUESTS = 5


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=environment.DEFAULT_PORT, help="default: %(default)s"
    )
    parser.add_argument(
        "--host", default=_LOOPBACK, help="the address to listen on; default: %(default)s"
    )


def serve(
    *,
    host: str = _LOOPBACK,
    port: int = environment.DEFAULT_PORT,
    workers: int = 1,
    prepare: Callable[[], None] | None = None,
) -> None:
    """Migrate, and serve until Ctrl-C or SIGTERM. Raise CommandError when it cannot start.

    `prepare` runs once the database is ready and `settings.PUBLIC_URL` is final. No worker runs
    yet at that point.
    """
    if workers < 1:
        raise CommandError("--workers must be at least 1.")
    address = _free_address(host, port)
    if not environment.text("GM_PORTAL_URL"):
        _take_public_url_from(address, port)
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"Cannot use the database: {error}") from error
    if prepare:
        prepare()
    call_command("operator", if_needed=True)
    # A forked process must not share its parent's connection.
    connections.close_all()

    print(f"GM Portal is at {settings.PUBLIC_URL}/ (Ctrl-C stops it)")
    print(f"Data folder: {settings.DATA_DIR}", flush=True)
    Granian(
        "gm_portal",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=_THREADS,
        workers_kill_timeout=_SECONDS_TO_FINISH_REQUESTS,
        log_level=LogLevels.error,
        # Through the portal's own handler, which hides secrets.
        log_dictconfig={"loggers": {"_granian": {"propagate": True}}},
    ).serve(target_loader=_load_application, wrap_loader=False)


def _load_application() -> WSGIApplication:
    """Run in each serving process: the in-memory queue reaches only that process's threads."""
    from gm_portal.wsgi import application

    # What is loaded stays for good; a request's garbage may hold its body, and must go soon.
    gc.freeze()
    gc.set_threshold(700)
    if not settings.REDIS_URL:
        start_worker_and_clock()
    return application


def _free_address(host: str, port: int) -> str:
    """Return the IP address of `host`, having checked that nothing listens on the port.

    granian would share a taken port with another granian without a word.
    """
    if not 0 < port < 65536:
        raise CommandError(f"--port must be from 1 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error


def _take_public_url_from(address: str, port: int) -> None:
    if ip_address(address).is_unspecified:
        print("Set GM_PORTAL_URL to the address that players open; other names are refused.")
        address = _LOOPBACK
    host = f"[{address}]" if ":" in address else address
    # The variable is for systems that start the serving process afresh instead of forking.
    settings.PUBLIC_URL = os.environ["GM_PORTAL_URL"] = f"http://{host}:{port}"
    settings.ALLOWED_HOSTS = [host, *settings.ALLOWED_HOSTS]
    settings.CSRF_TRUSTED_ORIGINS = [settings.PUBLIC_URL]
