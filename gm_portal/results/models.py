from django.db import models
from django.utils import timezone

from gm_portal.turns.models import Game, Resolution


class Picture(models.Model):
    """One picture of a result: ordered -> claimed -> drawn.

    It can always be drawn again, so backups and archives leave it out.
    """

    is_backed_up = False

    resolution = models.ForeignKey(Resolution, models.CASCADE, related_name="pictures")
    # The kind, language, theme, width and seat, of which there are only so many.
    variant = models.TextField()
    # Those, with the stamp and captions. When these change, the row is replaced.
    look_json = models.TextField()
    ordered_at = models.DateTimeField(default=timezone.now)
    claimed_at = models.DateTimeField(null=True)
    size = models.PositiveIntegerField(default=0, db_index=True)
    content = models.BinaryField(default=b"")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["resolution", "variant"], name="one_picture_a_variant")
        ]

    def __str__(self) -> str:
        return f"picture {self.pk}"


def drop_pictures(games: models.QuerySet[Game], **_: object) -> bool:
    return bool(Picture.objects.filter(resolution__turn__game__in=games, size__gt=0).delete()[0])
