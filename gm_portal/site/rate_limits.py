"""How often one visitor, member or mailbox may do a thing. docs/limits.md lists the limits."""

import time
from bisect import bisect
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from ipaddress import IPv6Address, IPv6Network

from django.core.cache import cache, caches
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


@dataclass(eq=False)
class RateLimit:
    """At most so many uses by one holder in any period of so many seconds."""

    name: str
    most: int
    seconds: int
    _: KW_ONLY
    per_process: bool = False
    """For cheap and frequent requests: each process counts alone, with no database write."""

    def take(self, holder: object) -> bool:
        """Count one use, unless the holder has none left."""
        if self.per_process:
            return self._take_in_memory(self._key(holder))
        uses = self._uses(holder)
        taken = cache.get_many(uses)
        # Only one caller can add a key, so requests that come together cannot overdraw.
        return any(cache.add(use, time.time(), self.seconds) for use in uses if use not in taken)

    def give_back(self, holder: object) -> None:
        """Forget the holder's latest use of a limit that all processes share."""
        if taken := cache.get_many(self._uses(holder)):
            cache.delete(max(taken, key=lambda use: float(taken[use])))

    def _take_in_memory(self, key: str) -> bool:
        now = time.time()
        moments: list[float] = caches["local"].get(key, [])
        del moments[: bisect(moments, now - self.seconds)]
        if len(moments) >= self.most:
            return False
        caches["local"].set(key, [*moments, now], self.seconds)
        return True

    def _uses(self, holder: object) -> list[str]:
        key = self._key(holder)
        return [f"{key}:{number}" for number in range(self.most)]

    def _key(self, holder: object) -> str:
        return f"rate:{self.name}:{_mark(str(holder))}"


def take_all(holders: Mapping[RateLimit, object]) -> bool:
    """Count a use of each limit by its holder, or else of none."""
    taken: list[RateLimit] = []
    for limit, holder in holders.items():
        if not limit.take(holder):
            for each in taken:
                each.give_back(holders[each])
            return False
        taken.append(limit)
    return True


def visitor_of(request: HttpRequest) -> str:
    """A mark that stands for the sender's address, and from which the address cannot be read."""
    address: str = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        # One household has a whole /64.
        six = IPv6Address(address)
        address = str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
    return _mark(address)


def _mark(text: str) -> str:
    return salted_hmac("visitor", text, algorithm="sha256").hexdigest()
