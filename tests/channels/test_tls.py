import ssl
from datetime import UTC, datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from gm_portal.channels.notices import messengers


@pytest.fixture(autouse=True)
def _trusted_mock(outside, tmp_path, monkeypatch):
    """The mock speaks TLS, with a certificate that the operator trusts."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=mock")
    hosts = [x509.DNSName("forum.example"), x509.DNSName("api.telegram.org")]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1)
        .not_valid_before(datetime(2020, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(2120, 1, 1, tzinfo=UTC))
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .sign(key, hashes.SHA256())
    )
    file = tmp_path / "mock.pem"
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    file.write_bytes(certificate.public_bytes(Encoding.PEM) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    accept = outside.get_request

    def accept_with_tls():
        opened, address = accept()
        return context.wrap_socket(opened, server_side=True), address

    outside.get_request = accept_with_tls
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(file))


def test_https_works_under_the_guard(outside, fetch):
    outside.answer = lambda call: (200, {"id": 1})
    assert fetch("https://forum.example/").json() == {"id": 1}


def test_a_certificate_for_another_name_means_that_nothing_was_sent(outside, failure_of):
    failure = failure_of("https://other.example/")
    assert (failure.reason, failure.may_have_arrived, outside.calls) == ("certificate", False, [])


def test_users_text_stays_text_in_telegram(outside):
    address = "tgram://123456789:abcdefghijklmnop/42"
    outside.answer = lambda call: (200, {"ok": True})
    title = messengers.escape_for(address, "<i>@everyone</i>")
    messengers.send(address, title, "Open: https://portal.example/g/a/")
    text = outside.calls[0].fields["text"]
    assert "<i>" not in text
    assert "@everyone" not in text
    assert "https://portal.example/g/a/" in text
