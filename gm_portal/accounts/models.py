from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from gm_portal.accounts.zones import validate_zone


class User(AbstractUser):
    """A GM or a player with an account. An empty preference means "as the browser says"."""

    language = models.CharField(_("Language"), max_length=8, blank=True, choices=settings.LANGUAGES)
    time_zone = models.CharField(
        _("Time zone"), max_length=64, blank=True, validators=[validate_zone]
    )
    # Empty means the portal's usual quota.
    most_games = models.PositiveSmallIntegerField(_("Quota of games"), null=True, blank=True)
    most_megabytes = models.PositiveSmallIntegerField(_("Quota in MB"), null=True, blank=True)
    delete_at = models.DateTimeField(_("To be deleted on"), null=True, editable=False)

    def make_operator(self) -> None:
        self.is_staff = self.is_superuser = self.is_active = True
        self.save(update_fields=["is_staff", "is_superuser", "is_active"])


class Invitation(models.Model):
    """The right to make one account. Only its link's hash is kept, and using it deletes it."""

    note = models.CharField(
        _("Whom it is for"), max_length=100, help_text=_("Only operators see this note.")
    )
    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    is_for_operator = models.BooleanField(default=False, editable=False)
    expires_at = models.DateTimeField(_("Valid until"), editable=False)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.note
