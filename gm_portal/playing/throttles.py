"""Limits on the work that a visitor with no account can ask for."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from typing import cast

from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle, SimpleRateThrottle
from rest_framework.views import APIView


def visitor_of(request: HttpRequest) -> str:
    """A mark that stands for the sender's address, and from which the address cannot be read."""
    address = BaseThrottle().get_ident(cast(Request, request))
    with suppress(ValueError):
        # One household has a whole /64.
        six = IPv6Address(address)
        address = str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
    return salted_hmac("visitor", address, algorithm="sha256").hexdigest()


class _ByAddress(SimpleRateThrottle):
    def get_cache_key(self, request: Request, view: APIView) -> str:
        return f"{self.scope}:{visitor_of(request)}"

    @classmethod
    def allows(cls, request: HttpRequest) -> bool:
        """Count a page's request, as an API route does by itself."""
        return cls().allow_request(Request(request), APIView())


class PracticeStarts(_ByAddress):
    scope = "practice"
    rate = "20/hour"


class SandboxTrials(_ByAddress):
    scope = "sandbox"
    rate = "40/min"
