"""Other people's servers, started on loopback for one test."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest


def program(name):
    if path := shutil.which(name):
        return path
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{name} is not on the path.")


def certificate(folder):
    """Return a certificate for 127.0.0.1 alone, which is its own authority, and its key."""
    pem, key = folder / "certificate.pem", folder / "key.pem"
    command = [program("openssl"), "req", "-x509", "-nodes", "-out", pem, "-keyout", key]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
    command += ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, check=True, capture_output=True)
    return pem, key


@contextmanager
def listening(port, folder, name, *arguments):
    with subprocess.Popen([program(name), *map(str, arguments)], cwd=folder) as server:
        try:
            deadline = time.monotonic() + 60
            while not _is_open(port):
                assert server.poll() is None, f"{name} stopped"
                assert time.monotonic() < deadline, f"{name} does not listen"
                time.sleep(0.05)
            yield
        finally:
            server.terminate()


def _is_open(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
