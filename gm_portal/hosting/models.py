from django.db import models


class Installation(models.Model):
    """The one row that says which secret key this database needs, and whether it is whole.

    It is read before migrating, so a new field must not be needed for that.
    """

    key_fingerprint = models.CharField(max_length=64, blank=True)
    is_restoring = models.BooleanField(default=False)
    restored_from = models.CharField(max_length=64, blank=True)
    """The digest of the backup that filled it, until it is next served."""

    def __str__(self) -> str:
        return self.key_fingerprint
