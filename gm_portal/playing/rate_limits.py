"""Limits on the work that a visitor with no account can ask for."""

from gm_portal.site.rate_limits import HOUR, MINUTE, RateLimit

PRACTICE_STARTS = RateLimit("practice", 20, HOUR)
SANDBOX_TRIALS = RateLimit("sandbox", 40, MINUTE)
