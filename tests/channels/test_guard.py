import gzip
import itertools
import os
import socket
import subprocess
import sys
import time
import traceback
from ipaddress import ip_network
from threading import Event, current_thread

import pytest
import requests
from django.core.exceptions import ImproperlyConfigured

from gm_portal import environment
from gm_portal.channels import guard
from gm_portal.channels.failures import Undelivered
from gm_portal.channels.networks import is_allowed
from gm_portal.channels.sealing import seal, unseal
from gm_portal.site import background
from tests.channels.mock import HANG_UP

NOT_PUBLIC = """
    127.0.0.1 127.8.8.8 0.0.0.0 0.1.2.3 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1
    192.0.0.9 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 168.63.129.16
    :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd12::1 fec0::1 ff02::1 ff0e::1 ::ffff:127.0.0.1
    ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1
"""


IMPORT_EVERYTHING = """
import django, requests, urllib3
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection

def functions():
    owners = (requests, requests.Session, HTTPAdapter, HTTPConnection, urllib3.util.connection)
    return [dict(vars(owner)) for owner in owners]

before = functions()
django.setup()
import gm_portal.urls, gm_portal.channels.notices.tasks, gm_portal.channels.posting.tasks
assert functions() == before
"""


def test_importing_the_portal_patches_nothing():
    variables = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    subprocess.run([sys.executable, "-c", IMPORT_EVERYTHING], env=variables, check=True)


def test_only_public_addresses_are_allowed(settings):
    settings.PRIVATE_NETWORKS = ()
    assert [address for address in NOT_PUBLIC.split() if is_allowed(address)] == []
    assert all(map(is_allowed, ["8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::8.8.8.8"]))


def test_the_operator_opens_only_the_networks_that_they_name(settings, monkeypatch):
    monkeypatch.setenv("NETWORKS", "192.168.1.0/24, fd12::/16")
    settings.PRIVATE_NETWORKS = environment.networks("NETWORKS")
    opened = [address for address in NOT_PUBLIC.split() if is_allowed(address)]
    assert opened == ["192.168.1.1", "fd12::1"]
    monkeypatch.setenv("NETWORKS", "yes")
    with pytest.raises(ImproperlyConfigured, match="NETWORKS must list"):
        environment.networks("NETWORKS")


def test_a_name_that_resolves_to_a_private_address_is_never_connected_to(
    outside, settings, failure_of
):
    settings.PRIVATE_NETWORKS = ()
    assert failure_of().reason == "private"
    assert outside.connections == []


def test_a_connection_uses_the_one_answer_that_was_judged(outside, fetch):
    assert fetch().status_code == 200
    assert outside.looked_up == ["forum.example"]


def test_a_redirect_is_judged_afresh(outside, settings, failure_of):
    def redirect(call):
        settings.PRIVATE_NETWORKS = (ip_network("192.0.2.0/24"),)
        return 302, {}, {"Location": "http://inner.example/"}

    outside.answer = redirect
    assert failure_of().reason == "private"
    assert len(outside.connections) == 1


def test_the_hosts_proxy_and_passwords_are_not_used(outside, monkeypatch, tmp_path, fetch):
    (tmp_path / "netrc").write_text("default login host password hunter2")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("http_proxy", "http://proxy.example")
    fetch()
    assert outside.looked_up == ["forum.example"]
    assert "Authorization" not in outside.calls[0].headers


def test_requests_outside_the_guard_are_left_alone(outside, settings):
    with guard.guarded_requests():
        requests.get("http://forum.example/")
    settings.PRIVATE_NETWORKS = ()
    assert requests.get(f"http://{outside.host}/").ok


@pytest.mark.parametrize(
    "reply",
    [
        (200, itertools.repeat(b"x" * 65_536)),
        (200, [gzip.compress(b"x" * 20_000_000)], {"Content-Encoding": "gzip"}),
    ],
)
def test_a_huge_reply_is_cut_off(outside, reply, failure_of):
    outside.answer = lambda call: reply
    assert failure_of().reason == "odd_reply"


def test_a_reply_that_drips_for_ever_is_cut_off(outside, monkeypatch, failure_of):
    monkeypatch.setattr(guard, "MAX_SECONDS", 0.5)
    outside.answer = lambda call: (200, (time.sleep(0.02) or b"x" for _ in itertools.count()))
    assert failure_of().reason == "no_reply"


def test_only_a_message_that_left_may_have_arrived(outside, monkeypatch, failure_of):
    outside.answer = lambda call: HANG_UP
    assert failure_of().may_have_arrived

    def no_such_name(*_, **__):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", no_such_name)
    assert failure_of().may_pass


def test_an_error_does_not_quote_the_address(outside, failure_of):
    outside.answer = lambda call: HANG_UP
    secret = "s3cret"
    error = failure_of(f"http://forum.example/{secret}")
    assert secret not in "".join(traceback.format_exception(error))


def test_a_servers_wait_is_read_within_bounds():
    given = ["1.5", 7, None, "soon", "nan", "-3", "inf", "Wed, 21 Oct 2015 07:28:00 GMT"]
    assert list(map(guard.seconds_in, given)) == [1.5, 7, 0, 0, 0, 0, guard.MAX_WAIT, 0]


def test_a_sealed_secret_needs_the_portals_key(settings):
    sealed = seal("hunter2")
    assert "hunter2" not in sealed
    assert unseal(sealed) == "hunter2"
    settings.SECRET_KEY = "another"
    with pytest.raises(Undelivered, match="unreadable"):
        unseal(sealed)


def test_a_stuck_delivery_holds_up_neither_its_task_nor_the_next_delivery(settings):
    settings.CELERY_TASK_ALWAYS_EAGER = False
    release, second_done = Event(), Event()
    threads = []

    def deliver(row_id):
        threads.append(current_thread())
        release.wait(60) if row_id == 1 else second_done.set()

    lane = background.Lanes(deliver)
    lane.add(1, "slow.example")
    lane.add(2, "quick.example")
    assert second_done.wait(60)
    assert current_thread() not in threads
    release.set()


def test_many_messages_to_a_stuck_server_hold_one_thread(settings):
    settings.CELERY_TASK_ALWAYS_EAGER = False
    release, other_done, last_done = Event(), Event(), Event()
    rows = list(range(1, 3 * background.THREADS))
    begun = []

    def deliver(row_id):
        if row_id == 0:
            return other_done.set()
        begun.append(row_id)
        release.wait(60)
        return row_id == rows[-1] and last_done.set()

    lanes = background.Lanes(deliver)
    for row_id in rows:
        lanes.add(row_id, "slow.example")
    lanes.add(0, "quick.example")
    assert other_done.wait(60)
    assert begun in ([], [1])
    release.set()
    assert last_done.wait(60)
    assert begun == rows
