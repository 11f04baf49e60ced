from django.db import models


class SentForm(models.Model):
    """One filling of one form that is being acted on, or lately was; see ``repeats``."""

    # Both are keyed hashes.
    key = models.CharField(primary_key=True, max_length=64)
    browser = models.CharField(max_length=64)
    # Encrypted with a key that only the same request gives. Empty until the view has answered.
    reply = models.TextField(blank=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
