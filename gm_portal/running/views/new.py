"""Starting a game from a shipped scenario or a game file."""

from collections.abc import Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from gm_portal.accounts.models import User
from gm_portal.playing.shipped import Shipped, find_shipped, shipped_with
from gm_portal.results.lookup import picture_look
from gm_portal.results.rulebook import introductions
from gm_portal.running.scenarios import opening_scene, picture_of
from gm_portal.running.starting import OptionsForm, landing_path
from gm_portal.site.encodings import CHOOSE_AGAIN, NO_FILE, EncodingForm, upload_faults
from gm_portal.site.form_pages import form_page, posted
from gm_portal.site.game_pages import pages_of
from gm_portal.turns.quotas.usage import OverQuota
from rules.files.decoding import decode_text
from rules.files.plain_data import MAX_BYTES
from rules.gamefile import read_game_file
from rules.problems import Refused, with_place

_A_DAY = 24 * 60 * 60
_LONGEST_LINE = 160


@require_safe
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    games = [
        {
            **game,
            "scenarios": shipped_with(game["key"]),
            "builder": pages_of(game["key"]).setup_route,
        }
        for game in introductions()
    ]
    return render(request, "running/new.html", {"games": games})


@require_safe
@cache_control(public=True, max_age=_A_DAY)
def picture(request: HttpRequest, ruleset_key: str, name: str) -> HttpResponse:
    svg = picture_of(_shipped(ruleset_key, name), *picture_look(request, "en"))
    if not svg:
        raise Http404
    return HttpResponse(svg, content_type="image/svg+xml")


@form_page
@login_required
def from_scenario(request: HttpRequest, ruleset_key: str, name: str) -> HttpResponse:
    scenario = _shipped(ruleset_key, name)
    file = scenario.file(get_language())
    form = OptionsForm(posted(request), file=file)
    if form.is_valid() and (started := _start(request, form)):
        return started
    context = {"scenario": scenario, "file": file, "form": form, "scene": opening_scene(file)}
    return render(request, "running/options.html", context, status=400 if form.is_bound else 200)


@form_page
@login_required
def from_file(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        key, _slash, name = request.GET.get("copy", "").partition("/")
        return _file_page(request, _shipped(key, name).text if key else "")
    text = request.POST.get("text", "")
    if upload := request.FILES.get("upload"):
        if (upload.size or 0) > MAX_BYTES:
            too_large = _("The file is too large. The limit is %(limit)s kB.")
            too_large %= {"limit": MAX_BYTES // 1000}
            return _file_page(request, text, [(too_large, ""), (str(CHOOSE_AGAIN), "")])
        try:
            text = decode_text(upload.read(), EncodingForm(request.POST).chosen())
        except Refused as refusal:
            return _file_page(request, text, [(fault, "") for fault in upload_faults(refusal)])
    elif not text.strip():
        return _file_page(request, text, [(str(NO_FILE), "")])
    if request.POST.get("action") == "edit":
        return _file_page(request, text)
    return offer_options(request, text, is_sent=request.POST.get("action") == "start")


def offer_options(request: HttpRequest, text: str, *, is_sent: bool = False) -> HttpResponse:
    """The last step for a game file's text: its map and the options, or else its faults."""
    try:
        file = read_game_file(text)
        scene = opening_scene(file)
        form = OptionsForm(request.POST if is_sent else None, file=file)
        if form.is_valid() and (started := _start(request, form)):
            return started
    except Refused as refusal:
        return _file_page(request, text, _faults(refusal, text))
    context = {"text": text, "file": file, "form": form, "scene": scene}
    return render(request, "running/options.html", context, status=400 if is_sent else 200)


def _start(request: HttpRequest, form: OptionsForm) -> HttpResponse | None:
    """Give None, and the form an error, if the account has no room."""
    assert isinstance(request.user, User)
    try:
        game = form.start(request.user)
    except OverQuota as refusal:
        form.add_error(None, str(refusal))
        return None
    messages.success(request, _("The game has started. Send each player their link."))
    return redirect(landing_path(game))


def _file_page(
    request: HttpRequest, text: str, faults: Sequence[tuple[str, str]] = ()
) -> HttpResponse:
    context = {"text": text, "faults": faults, "encoding": EncodingForm(posted(request))}
    return render(request, "running/file.html", context, status=400 if faults else 200)


def _faults(refusal: Refused, text: str) -> list[tuple[str, str]]:
    """Each fault in words, with the line of the file that it is about."""
    lines = dict(enumerate(text.split("\n"), start=1))
    return [
        (with_place(each, get_language()), lines.get(each.line or 0, "").strip()[:_LONGEST_LINE])
        for each in refusal.problems
    ]


def _shipped(ruleset_key: str, name: str) -> Shipped:
    if scenario := find_shipped(ruleset_key, name):
        return scenario
    raise Http404
