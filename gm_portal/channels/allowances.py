"""Limits on the messages that a person can cause at will."""

from dataclasses import dataclass

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from gm_portal.channels.sealing import mark_of

_HOUR = 3600
_DAY = 24 * _HOUR


@dataclass(frozen=True)
class Allowance:
    """At most so many uses by one holder in any period of so many seconds."""

    name: str
    most: int
    seconds: int

    def take(self, holder: object) -> str | None:
        """Occupy one of the holder's slots for the period, and give its key; or None.

        Only one caller can add a key, so requests that come together cannot overdraw.
        """
        slots = self._slots(holder)
        taken = cache.get_many(slots)
        free = (slot for slot in slots if slot not in taken)
        return next((slot for slot in free if cache.add(slot, True, self.seconds)), None)

    def give_back(self, holder: object) -> None:
        """Free one of the holder's slots, for a message that surely did not arrive."""
        cache.delete_many(sorted(cache.get_many(self._slots(holder)))[-1:])

    def _slots(self, holder: object) -> list[str]:
        stem = f"outbound:{self.name}:{mark_of(str(holder))}"
        return [f"{stem}:{number}" for number in range(self.most)]


TEST_NOTICES = Allowance("test_notice", 10, _HOUR)
TEST_POSTS = Allowance("test_post", 10, _HOUR)
CONFIRMATIONS_TO_MAILBOX = Allowance("confirm_to", 5, _DAY)
CONFIRMATIONS_BY_MEMBER = Allowance("confirm_by", 5, _DAY)
CONFIRMATIONS_FROM_ADDRESS = Allowance("confirm_from", 20, _DAY)


def spend(holders: dict[Allowance, object]) -> None:
    """Count a use of each allowance by its holder, or none and raise ``ValidationError``."""
    slots: list[str] = []
    for allowance, holder in holders.items():
        slot = allowance.take(holder)
        if slot is None:
            cache.delete_many(slots)
            raise ValidationError(
                _("Too many messages have been asked for. Try again later."), code="throttled"
            )
        slots.append(slot)
