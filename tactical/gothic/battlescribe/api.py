"""Importing BattleScribe files in the API, in one request that can be tried first."""

from base64 import b64decode
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.battlescribe import documents, read_fleet_files
from gm_portal.site.encodings import ENCODINGS
from gm_portal.turns.api_base import AccountRoute, operation, texts_field
from tactical.gothic.battlescribe.review import Arrival, Review
from tactical.library import changes


class FleetFileSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=255)
    content = serializers.CharField(help_text="The file's bytes in Base64.")

    def validate_content(self, content: str) -> bytes:
        try:
            return b64decode("".join(content.split()), validate=True)
        except ValueError:
            raise serializers.ValidationError(_("This is not Base64.")) from None


class FleetImportSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(
        child=FleetFileSerializer(), min_length=1, max_length=documents.MAX_FILES
    )
    encoding = serializers.ChoiceField(
        list(ENCODINGS), required=False, help_text="For files that are not Unicode."
    )
    add = texts_field(required=False, help_text="The new classes to take; all by default.")
    overwrite = texts_field(default=list, help_text="Classes that take the place of yours.")
    replace = texts_field(default=list, help_text="Rosters that take the place of yours.")
    dry_run = serializers.BooleanField(default=False)


class ArrivalSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    standing = serializers.CharField(help_text="new, same or clash, beside your library.")
    taken = serializers.BooleanField(help_text="Whether it is stored, or would be.")
    figures = serializers.DictField(help_text="A null is a figure for you to fill in.")
    notes = texts_field()


class ImportedRosterSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    name_is_taken = serializers.BooleanField(help_text="It gets a number, unless in `replace`.")
    ships = serializers.ListField(child=texts_field(), help_text="Each a name and a class.")


class SkippedEntrySerializer(serializers.Serializer[Any]):
    name = serializers.CharField(allow_blank=True)
    reason = serializers.CharField()


class ImportReviewSerializer(serializers.Serializer[Any]):
    classes = ArrivalSerializer(many=True)
    rosters = ImportedRosterSerializer(many=True)
    skipped = SkippedEntrySerializer(many=True)


class FleetImport(AccountRoute):
    @operation("import_fleet_files", ImportReviewSerializer, FleetImportSerializer, lang=True)
    def post(self, request: Request) -> Response:
        """Add the Gothic classes and rosters of BattleScribe files. A dry run stores nothing."""
        owner = self.account
        body = self.body(FleetImportSerializer)
        files = [(each["name"], each["content"]) for each in body["files"]]
        imported = read_fleet_files(files, body.get("encoding", ""))
        with changes.held(owner):
            review = Review(owner, imported, self.language)
            every = [each.profile.name for each in review.arrivals.values()]
            chosen = review.chosen(body.get("add", every), body["overwrite"])
            if obstacle := review.obstacle(chosen, body["replace"]):
                raise exceptions.ValidationError(obstacle)
            if not body["dry_run"]:
                review.apply(chosen, body["replace"])
        return Response(_as_json(review, chosen))


def _as_json(review: Review, chosen: list[Arrival]) -> dict[str, Any]:
    taken = {each.profile.name for each in chosen}
    return {
        "classes": [
            {
                "name": each.profile.name,
                "standing": each.standing,
                "taken": each.profile.name in taken,
                "figures": each.profile.figures,
                "notes": each.profile.notes.splitlines(),
            }
            for each in review.arrivals.values()
        ],
        "rosters": [
            {
                "name": fleet.name,
                "name_is_taken": fleet.name_is_taken,
                "ships": [[name, arrival.profile.name] for name, arrival in fleet.ships],
            }
            for fleet in review.fleets
        ],
        "skipped": review.skipped,
    }
