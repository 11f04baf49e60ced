"""How much mail strangers can have the account pages send."""

from gm_portal.site.rate_limits import DAY, RateLimit

CONFIRMATIONS_TO_MAILBOX = RateLimit("account_confirm_to", 3, DAY)
CONFIRMATIONS_FROM_VISITOR = RateLimit("account_confirm_from", 20, DAY)
CONFIRMED_RESETS = RateLimit("confirmed_reset", 5, DAY)
# Anyone can put a stranger's address on an account, but its owner may need this one.
UNCONFIRMED_RESETS = RateLimit("unconfirmed_reset", 1, DAY)


def mailbox_of(email: str) -> str:
    """The same for every spelling of an address that reaches one mailbox."""
    name, _at, domain = email.lower().rpartition("@")
    return f"{name.partition('+')[0]}@{domain}"
