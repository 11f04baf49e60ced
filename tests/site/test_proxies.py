import pytest
from django.test import Client

from gm_portal.accounts.models import User
from gm_portal.site import proxies

pytestmark = pytest.mark.django_db

LOGIN = "/accounts/login/"


@pytest.fixture(autouse=True)
def _nothing_advised_yet():
    proxies.advise.cache_clear()


def visitor(client, forwarded, peer="127.0.0.1"):
    reply = client.get("/healthz/web", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    return reply.wsgi_request.META["REMOTE_ADDR"]


def sign_in(name, password, forwarded):
    form = {"login": name, "password": password}
    return Client().post(LOGIN, form, HTTP_X_FORWARDED_FOR=forwarded)


@pytest.mark.parametrize("peer", ["127.0.0.1", "::1", "::ffff:127.0.0.1", ""])
def test_a_proxy_on_this_machine_is_believed_but_not_what_the_visitor_added(client, peer, caplog):
    assert visitor(client, "198.51.100.9, 192.0.2.7", peer) == "192.0.2.7"
    assert not caplog.messages


@pytest.mark.parametrize(
    ("forwarded", "address"),
    [
        ("192.0.2.7:5123", "192.0.2.7"),
        ("2001:DB8::7", "2001:db8::7"),
        ("[2001:db8::7]:5123", "2001:db8::7"),
        ("unknown", "127.0.0.1"),
        (",", "127.0.0.1"),
    ],
)
def test_a_forwarded_address_is_read_as_proxies_write_it(client, forwarded, address):
    assert visitor(client, forwarded) == address


def test_another_machine_is_believed_only_with_the_setting_that_the_log_names(
    client, settings, caplog
):
    assert visitor(client, "192.0.2.7", "10.0.0.2") == "10.0.0.2"
    assert "set GM_PORTAL_PROXIES=1" in caplog.text

    settings.TRUSTED_PROXIES = 1
    assert visitor(client, "192.0.2.7", "10.0.0.2") == "192.0.2.7"


def test_two_proxies_are_counted_from_the_nearest(client, settings):
    settings.TRUSTED_LOOPBACK_PROXIES = 2
    assert visitor(client, "198.51.100.9, 192.0.2.7, 10.0.0.2") == "192.0.2.7"


def test_failed_sign_ins_lock_out_only_the_visitor_who_made_them():
    User.objects.create_user("marek", password="right password")
    for attempt in range(10):
        sign_in(f"guess{attempt}", "wrong", "192.0.2.7")

    assert "Too many failed" in sign_in("marek", "right password", "192.0.2.7").text
    assert sign_in("marek", "right password", "192.0.2.8").status_code == 302


def test_too_high_a_proxy_count_still_signs_in_and_is_named_once(settings, caplog):
    settings.TRUSTED_LOOPBACK_PROXIES = 3
    User.objects.create_user("marek", password="right password")

    for address in ("192.0.2.7", "192.0.2.8"):
        assert sign_in("marek", "right password", address).status_code == 302
    assert caplog.text.count("GM_PORTAL_PROXIES is 3, but a request came through 1") == 1


def test_a_proxy_that_hides_its_visitors_is_named_but_a_local_visitor_is_not(
    client, settings, caplog
):
    client.post(LOGIN)
    assert not caplog.messages

    settings.PUBLIC_URL = "http://games.example.org"
    client.post(LOGIN)
    assert "without X-Forwarded-For" in caplog.text


def test_a_proxy_that_hides_the_scheme_is_named(client, settings, caplog):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/", HTTP_X_FORWARDED_FOR="192.0.2.7").status_code == 301
    assert "must set X-Forwarded-Proto" in caplog.text


def test_an_unknown_host_names_the_setting_on_the_page_and_in_the_log(client, caplog):
    reply = client.get("/", headers={"Host": "games.example.org"})

    assert reply.status_code == 400
    assert "set GM_PORTAL_URL" in reply.text
    assert "'games.example.org'" in caplog.text
    assert "set GM_PORTAL_URL" in caplog.text
    assert "ALLOWED_HOSTS" not in caplog.text


@pytest.mark.parametrize(
    ("origin", "advice"),
    [("https://games.example.org", "set GM_PORTAL_URL"), ("null", "copy what you wrote")],
)
def test_a_form_from_an_unknown_address_names_the_setting_if_that_would_help(origin, advice):
    reply = Client(enforce_csrf_checks=True).post(LOGIN, headers={"Origin": origin})

    assert reply.status_code == 403
    assert advice in reply.text
