"""The library in the API. It belongs to an account, so these routes take a session, not a token."""

from dataclasses import replace
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gm_portal.turns.api_base import AccountRoute, operation, refusal_of
from tactical.library import changes
from tactical.library.form import ProfileForm, typed_from
from tactical.library.lookup import find_profile, library_of
from tactical.library.profiles import Profile, check_figures, tidied


class LibraryProfileSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(read_only=True)
    name = serializers.CharField(default="", help_text="A built-in profile keeps its own.")
    aliases = serializers.ListField(child=serializers.CharField(), default=list)
    figures = serializers.DictField(help_text="As a game file writes them.")
    notes = serializers.CharField(default="", allow_blank=True)
    origin = serializers.CharField(read_only=True, help_text="shipped, changed, own or imported.")
    is_complete = serializers.BooleanField(read_only=True)


class _LibraryRoute(AccountRoute):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.owner = self.account
        self.library = library_of(request, kwargs["ruleset_key"])

    def save(self, profile: Profile, status: int) -> Response:
        body = self.body(LibraryProfileSerializer)
        check_figures(profile.ruleset_key, body["figures"])
        body["figures"] = tidied(profile.ruleset_key, body["figures"])
        form = ProfileForm(typed_from(replace(profile, **body)), profile)
        edited = form.save(self.owner, self.library)
        if edited is None:
            raise refusal_of(form)
        kept = find_profile(library_of(self.request, profile.ruleset_key), edited.key)
        return Response(LibraryProfileSerializer(kept).data, status)


class Library(_LibraryRoute):
    @operation("library", LibraryProfileSerializer(many=True), lang=True)
    def get(self, request: Request, ruleset_key: str) -> Response:
        """The account's classes or units for one game, with the built-in ones."""
        return Response(LibraryProfileSerializer(self.library, many=True).data)

    @operation(
        "add_profile", LibraryProfileSerializer, LibraryProfileSerializer, status=201, lang=True
    )
    def post(self, request: Request, ruleset_key: str) -> Response:
        """Add a class or a unit."""
        return self.save(Profile(ruleset_key=ruleset_key, key="", name="", figures={}), 201)


class OneProfile(_LibraryRoute):
    @operation("replace_profile", LibraryProfileSerializer, LibraryProfileSerializer, lang=True)
    def put(self, request: Request, ruleset_key: str, key: str) -> Response:
        """Replace a profile. A built-in one is changed for this account alone."""
        return self.save(find_profile(self.library, key), 200)

    @operation("discard_profile", None, status=204)
    def delete(self, request: Request, ruleset_key: str, key: str) -> Response:
        """Delete the account's own profile, or reset a built-in one."""
        changes.discard(self.owner, find_profile(self.library, key))
        return Response(status=204)
