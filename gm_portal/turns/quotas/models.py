from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gm_portal.turns.models import Game, Member, Submission


class Standing(models.Model):
    """How a game and its battles stand with the portal.

    The operator's pages name a game by this row's number, because the game's id is its address.
    """

    game = models.OneToOneField(Game, models.CASCADE, related_name="standing")
    # Whose quota it counts in. This stays when the GM's link leaves the account.
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="standings",
        verbose_name=_("Account"),
    )
    # The same for a practice game: a mark of the address that started it.
    visitor = models.CharField(max_length=64, blank=True, db_index=True)

    size = models.PositiveBigIntegerField(default=0)
    # What it weighed when the day of ``weighed_at`` began, in UTC.
    size_at_midnight = models.PositiveBigIntegerField(default=0)
    weighed_at = models.DateTimeField(default=timezone.now)
    has_changed = models.BooleanField(default=True)
    # Since when it has had no room to grow. The worker resolves none of its turns meanwhile.
    held_back_at = models.DateTimeField(null=True)

    # None leaves it to the portal's rule; see results.views.home.
    is_listed = models.BooleanField(null=True)
    suspended_at = models.DateTimeField(null=True)
    # Whether ending the suspension starts the clock again.
    resumes_clock = models.BooleanField(default=False)
    delete_at = models.DateTimeField(null=True)
    # Its GM's account was deleted, and there was no co-GM to take over.
    has_no_gm = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")

    def __str__(self) -> str:
        return self.game.title

    def has_others(self, own: Q) -> bool:
        """Whether anyone but the members in ``own`` has joined, or plays through the GM's paste."""
        joined = Q(joined_at__isnull=False) | Q(user__isnull=False)
        others = Member.objects.filter(joined, game=self.game_id, revoked_at=None).exclude(own)
        pasted = Submission.objects.filter(turn__game=self.game_id, author=Submission.Author.GM)
        return others.exists() or pasted.exists()
