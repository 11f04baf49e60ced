"""Sent inside the game's transaction with ``sender=Game``, on the terms of ``turns.signals``."""

from django.dispatch import Signal

deadline_near = Signal()
"""``turn``: its present wave is due soon. Sent once for each deadline."""

deadline_missed = Signal()
"""``turn``: its deadline and grace have passed, and the game waits for the late seats."""
