"""The GM's download of a game's archive."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from gm_portal.hosting.archive.exporting import export_archive
from gm_portal.turns.access import Access, access_of
from gm_portal.turns.api_base import ERRORS, GameRoute
from gm_portal.turns.models import Game


@require_safe
@never_cache
def archive(request: HttpRequest, game_id: str) -> FileResponse:
    access = access_of(request, game_id)
    if not _may_export(access):
        raise PermissionDenied
    return _download(access.game)


class GameArchive(GameRoute):
    @extend_schema(
        operation_id="get_archive",
        responses={(200, "application/gzip"): OpenApiTypes.BINARY, **ERRORS},
    )
    def get(self, request: Request, game_id: str) -> FileResponse:
        """The game with its published history, for `gm-portal import`."""
        self.require(_may_export(self.access))
        return _download(self.game)


def _may_export(access: Access) -> bool:
    """An archive holds hidden forces, so a GM who plays must wait for the end."""
    return access.sees_all or (access.is_gm and access.game.root.status == Game.Status.OVER)


def _download(game: Game) -> FileResponse:
    file, name = export_archive(game, settings.DATA_DIR), f"game-{game.root.pk}.json.gz"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/gzip")
