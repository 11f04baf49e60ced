"""What every API route shares: tokens, the game in the address, limits, and error replies."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import NON_FIELD_ERRORS, RequestDataTooBig
from django.forms import BaseForm
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import exceptions, serializers
from rest_framework.authentication import (
    BaseAuthentication,
    SessionAuthentication,
    get_authorization_header,
)
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from gm_portal.accounts.models import User
from gm_portal.site.language import asked_language
from gm_portal.site.rate_limits import MINUTE, RateLimit, visitor_of
from gm_portal.turns.access import Access, find_game, is_share_key, member_with, note_joined
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.models import Game, Member, Seat, Turn
from rules.gamefile import seat_named
from rules.phrases import LANGUAGES
from rules.problems import Refused
from rules.results import PostProblem, json_problems

_Method = TypeVar("_Method", bound=Callable[..., Response])
_Form = TypeVar("_Form", bound=BaseForm)

LANGUAGE = OpenApiParameter(
    "lang", str, enum=LANGUAGES, description="The language of texts; the game's by default."
)


def texts_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class ProblemSerializer(serializers.Serializer[Any]):
    seat = serializers.CharField(allow_null=True)
    place = serializers.CharField(allow_blank=True, help_text="A dotted path into the orders.")
    text = serializers.CharField()
    code = serializers.CharField()
    blocking = serializers.BooleanField(help_text="False for advice.")
    rule = serializers.CharField(allow_blank=True)
    line = serializers.IntegerField(allow_null=True)
    span = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    words = serializers.CharField(allow_blank=True, help_text="The post's words in that span.")


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    code = serializers.CharField()
    problems = ProblemSerializer(many=True, required=False)


ERRORS = dict.fromkeys((400, 401, 403, 404, 409, 413, 415, 429, 503), ErrorSerializer)


def operation(
    name: str, reply: Any, request: Any = None, *, status: int = 200, lang: bool = False
) -> Callable[[_Method], _Method]:
    """A method's entry in the schema. With ``lang``, it lists the parameter ``?lang=``."""
    return extend_schema(
        operation_id=name,
        parameters=[LANGUAGE] if lang else None,
        request=request,
        responses={status: reply, **ERRORS},
    )


class BearerToken(BaseAuthentication):
    """A member's token. Cookies count for nothing here, so the API needs no CSRF check."""

    def authenticate(self, request: Request) -> tuple[AnonymousUser, Member] | None:
        scheme, _space, token = get_authorization_header(request).decode("latin-1").partition(" ")
        if scheme.lower() != "bearer":
            return None
        if (member := member_with(token.strip())) is None:
            raise exceptions.AuthenticationFailed(_("This token is unknown or has been revoked."))
        note_joined(member)
        return AnonymousUser(), member

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class _BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class TooLarge(exceptions.APIException):
    status_code = 413
    default_code = "too_large"


class Route(APIView):
    """Gives every error a code, and turns ``Conflict`` into 409 and ``Refused`` into 400."""

    visitor_limit: RateLimit | None = None
    """For a costly route, beside the limit on all requests."""
    language = "en"

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # First of all, so that a refused token or rate is worded in that language too.
        self.speak("en")
        super().initial(request, *args, **kwargs)

    def check_throttles(self, request: Request) -> None:
        visitor = visitor_of(request)
        every = RateLimit("api", settings.API_REQUESTS_A_MINUTE, MINUTE, per_process=True)
        if not every.take(request.auth.pk if isinstance(request.auth, Member) else visitor):
            self.throttled(request, every.seconds)
        if self.visitor_limit and not self.visitor_limit.take(visitor):
            self.throttled(request, self.visitor_limit.seconds)

    def speak(self, default: str) -> None:
        """Word the reply in the language that ``?lang=`` names, or else in this one."""
        self.language = asked_language(self.request, default)
        translation.activate(self.language)

    def require(self, is_allowed: bool) -> None:
        if not is_allowed:
            raise exceptions.PermissionDenied if self.request.auth else exceptions.NotAuthenticated

    def body(self, shape: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        """The request's data, checked by a serializer."""
        serializer = shape(data=self.request.data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Conflict):
            return Response({"detail": str(exc), "code": exc.code}, 409)
        if isinstance(exc, Refused):
            found = json_problems([PostProblem(each) for each in exc.problems], self.language)
            detail = " ".join(problem["text"] for problem in found["problems"])
            return Response({"detail": detail, "code": "refused", **found}, 400)
        if isinstance(exc, RequestDataTooBig | RecursionError):
            exc = TooLarge(_("The request is larger or more deeply nested than the portal takes."))
        elif isinstance(exc, Http404):
            exc = exceptions.NotFound()
        response = super().handle_exception(exc)
        if isinstance(exc, exceptions.ValidationError):
            response.data = {"detail": "; ".join(_faults(exc.detail)), "code": "invalid"}
        else:
            response.data["code"] = response.data["detail"].code
        return response

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        response["Cache-Control"] = "private, no-store"
        return super().finalize_response(request, response, *args, **kwargs)


class AccountRoute(Route):
    """A route that belongs to no one game.

    A token holds one place in one game and never stands for an account, so these also take a
    signed-in session, with Django's CSRF check.
    """

    authentication_classes = [BearerToken, SessionAuthentication]

    @property
    def account(self) -> User:
        """Who is signed in. Anyone else is refused."""
        user = self.request.user
        self.require(user.is_authenticated)
        assert isinstance(user, User)
        return user


class GameRoute(Route):
    """A route under ``games/ID/``."""

    authentication_classes = [BearerToken]
    for_gm = False

    access: Access
    game: Game

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.game = game = find_game(kwargs["game_id"])
        member = request.auth
        members = [member] if isinstance(member, Member) and member.game_id == game.root.pk else []
        self.access = Access(game, members, is_share_key(game, request.GET.get("key", "")))
        if not self.access.may_look:
            raise Http404
        self.speak(game.language)
        if self.for_gm:
            self.require(self.access.is_gm)

    def turn(self, number: int) -> Turn:
        return get_object_or_404(self.game.turns, number=number)

    def seat(self, name: str) -> Seat:
        """The seat with that name or alias, or called "player 2"."""
        seats = {seat.name: seat for seat in self.game.seats.all()}
        found = seat_named(name, [seat.as_rules_seat() for seat in seats.values()])
        if found is None:
            raise Http404
        return seats[found]


def refusal_of(form: BaseForm) -> exceptions.ValidationError:
    """The 400 to raise for a route that checks its body with a page's form."""
    return exceptions.ValidationError(
        {name: list(map(str, texts)) for name, texts in form.errors.items()}
    )


def valid(form: _Form) -> _Form:
    if not form.is_valid():
        raise refusal_of(form)
    return form


def _faults(detail: Any, place: str = "") -> list[str]:
    if isinstance(detail, dict):
        whole = ("non_field_errors", NON_FIELD_ERRORS)
        inner = {key: "" if key in whole else f"{key}: " for key in detail}
        return [
            line for key, value in detail.items() for line in _faults(value, place + inner[key])
        ]
    if isinstance(detail, list):
        return [line for item in detail for line in _faults(item, place)]
    return [f"{place}{detail}"]
