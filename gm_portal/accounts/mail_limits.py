"""How much mail strangers can have the account pages send."""

from hashlib import sha256

from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle
from rest_framework.views import APIView


class ToMailbox(SimpleRateThrottle):
    duration: int

    def __init__(self, email: str) -> None:
        super().__init__()
        name, _at, domain = email.lower().rpartition("@")
        self._mailbox = f"{name.partition('+')[0]}@{domain}"

    def holder(self, request: Request) -> str:
        return self._mailbox

    def get_cache_key(self, request: Request, view: APIView) -> str:
        return f"mail:{type(self).__name__}:{sha256(self.holder(request).encode()).hexdigest()}"

    def allows(self, request: HttpRequest) -> bool:
        return self.allow_request(Request(request), APIView())

    def give_back(self) -> None:
        """Stop counting the mail that ``allows`` has just let through."""
        assert self.key is not None
        others = [moment for moment in self.cache.get(self.key, []) if moment != self.now]
        self.cache.set(self.key, others, self.duration)


class Confirmations(ToMailbox):
    rate = "3/day"


class ConfirmedResets(ToMailbox):
    rate = "5/day"


class UnconfirmedResets(ToMailbox):
    """Anyone can put a stranger's address on an account, but its owner may need this one."""

    rate = "1/day"


class FromOneVisitor(ToMailbox):
    rate = "20/day"

    def holder(self, request: Request) -> str:
        return self.get_ident(request)
