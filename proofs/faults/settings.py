"""The product's settings, in processes whose time of day the run can move."""

from gm_portal.settings import *  # noqa: F403
from gm_portal.settings import DATA_DIR
from proofs.faults import wrong_clock

wrong_clock.follow(DATA_DIR)
