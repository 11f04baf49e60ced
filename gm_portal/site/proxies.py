"""Finds the visitor behind the operator's proxies, and logs what is wrong with their set-up."""

import logging
from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

_View = Callable[[HttpRequest], HttpResponse]

_log = logging.getLogger(__name__)


@lru_cache(maxsize=100)
def advise(advice: str) -> None:
    """Tell the operator once, not at every request."""
    _log.warning("%s", advice)


def visitor_address(get_response: _View) -> _View:
    """Put the visitor's address into REMOTE_ADDR, where every rate limit reads it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        peer = request.META.get("REMOTE_ADDR", "")
        if forwarded := request.META.get("HTTP_X_FORWARDED_FOR"):
            request.META["REMOTE_ADDR"] = _visitor(peer, forwarded.split(","))
            if settings.SECURE_SSL_REDIRECT and "HTTP_X_FORWARDED_PROTO" not in request.META:
                advise("The proxy must set X-Forwarded-Proto, or every page redirects to itself.")
        elif request.method == "POST" and _hides_visitors(peer):
            advise(
                "A request came without X-Forwarded-For. The proxy must set that header, "
                "or all visitors share one rate limit."
            )
        return get_response(request)

    return middleware


def _visitor(peer: str, hops: list[str]) -> str:
    """Each proxy adds the address that it heard from; what stands before those may be forged."""
    proxies = _proxies_before(peer)
    if not proxies:
        advise(
            f"X-Forwarded-For from {peer} was ignored. If that is your proxy, "
            "set GM_PORTAL_PROXIES=1, or all visitors share one rate limit."
        )
        return peer
    if proxies > len(hops):
        advise(
            f"GM_PORTAL_PROXIES is {proxies}, but a request came through {len(hops)}. "
            "Lower it, or visitors can forge their addresses."
        )
    return str(_address(hops[-proxies:][0]) or peer)


def _hides_visitors(peer: str) -> bool:
    is_public = not _is_loopback(urlsplit(settings.PUBLIC_URL).hostname or "")
    return is_public and _proxies_before(peer) > 0


def _proxies_before(peer: str) -> int:
    return settings.TRUSTED_LOOPBACK_PROXIES if _is_loopback(peer) else settings.TRUSTED_PROXIES


def _is_loopback(host: str) -> bool:
    address = _address(host)
    # A Unix socket's peer has no address.
    return address.is_loopback if address else host in ("", "localhost")


def _address(text: str) -> IPv4Address | IPv6Address | None:
    """Read an IP address, to which some proxies add a port."""
    text = text.strip()
    try:
        address = ip_address(split_domain_port(text)[0].strip("[]") or text)
    except ValueError:
        return None
    return (address.version == 6 and address.ipv4_mapped) or address
