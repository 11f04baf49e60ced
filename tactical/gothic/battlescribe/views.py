"""Uploading BattleScribe files, and reviewing what they gave, and deleting a roster."""

from typing import cast

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from gm_portal.accounts.models import User
from gm_portal.battlescribe import Imported, documents, read_fleet_files
from gm_portal.site.encodings import NO_FILE, EncodingForm, upload_faults
from gm_portal.site.form_pages import form_page, posted
from rules.problems import Refused
from tactical.gothic.battlescribe.review import Review
from tactical.library import changes
from tactical.library.cards import card_of
from tactical.models import PendingImport, Roster


@login_required
@form_page
def upload(request: HttpRequest) -> HttpResponse:
    faults = []
    encoding = EncodingForm(posted(request))
    if request.method == "POST":
        try:
            files = _uploaded(request)
            if files:
                return _hold(cast(User, request.user), files, encoding.chosen())
            faults = [str(NO_FILE)]
        except Refused as refusal:
            faults = upload_faults(refusal)
    context = {
        "faults": faults,
        "encoding": encoding,
        "max_files": documents.MAX_FILES,
        "file_megabytes": documents.MAX_FILE_BYTES // documents.MEGABYTE,
        "total_megabytes": documents.MAX_TOTAL_BYTES // documents.MEGABYTE,
    }
    return render(
        request, "tactical/gothic/import_upload.html", context, status=400 if faults else 200
    )


def _uploaded(request: HttpRequest) -> list[tuple[str, bytes]]:
    uploads = request.FILES.getlist("files")
    if sum(each.size or 0 for each in uploads) > documents.MAX_TOTAL_BYTES:
        limit = documents.MAX_TOTAL_BYTES // documents.MEGABYTE
        raise documents.refusal("too_large_together", limit=limit)
    return [(each.name or "", each.read(documents.MAX_FILE_BYTES + 1)) for each in uploads]


def _hold(user: User, files: list[tuple[str, bytes]], encoding: str) -> HttpResponse:
    found = msgspec.json.encode(read_fleet_files(files, encoding)).decode()
    with transaction.atomic():
        PendingImport.objects.filter(owner=user).delete()
        names = [name for name, _content in files]
        pending = PendingImport.objects.create(owner=user, files=names, found=found)
    return redirect("gothic:review_import", pending.pk)


@login_required
@form_page
def review(request: HttpRequest, import_id: int) -> HttpResponse:
    user = cast(User, request.user)
    if request.method != "POST":
        return _review(request, user, import_id)
    # The second of a double click waits here, and then finds the import finished.
    with changes.held(user):
        return _review(request, user, import_id)


@login_required
@require_POST
def discard_roster(request: HttpRequest, roster_id: int) -> HttpResponse:
    roster = get_object_or_404(Roster, owner=request.user, pk=roster_id)
    roster.delete()
    messages.success(request, _("“%(name)s” is deleted.") % {"name": roster.name})
    return redirect("tactical:library", "gothic")


def _review(request: HttpRequest, user: User, import_id: int) -> HttpResponse:
    pending = PendingImport.objects.filter(owner=user, pk=import_id).first()
    if pending is None:
        messages.info(request, _("That import is finished, or a newer upload has replaced it."))
        return redirect("tactical:library", "gothic")
    if request.POST.get("do") == "cancel":
        pending.delete()
        return redirect("tactical:library", "gothic")

    found = Review(user, msgspec.json.decode(pending.found, type=Imported), get_language())
    add, overwrite, replace = (request.POST.getlist(key) for key in ("add", "overwrite", "replace"))
    fault = ""
    if request.method == "POST":
        chosen = found.chosen(add, overwrite)
        fault = found.obstacle(chosen, replace)
        if not fault:
            pending.delete()
            found.apply(chosen, replace)
            text = _("Classes imported: %(classes)s. Rosters: %(rosters)s.")
            messages.success(request, text % {"classes": len(chosen), "rosters": len(found.fleets)})
            return redirect("tactical:library", "gothic")
    else:
        add = [each.profile.name for each in found.arrivals.values()]

    groups: dict[str, list[object]] = {"new": [], "same": [], "clash": []}
    for each in found.arrivals.values():
        groups[each.standing].append(
            (each, card_of(each.profile), each.rival and card_of(each.rival))
        )
    context = {
        "files": pending.files,
        "review": found,
        "unfinished": sum(not each.profile.is_complete for each in found.arrivals.values()),
        "ticked": {"add": add, "overwrite": overwrite, "replace": replace},
        "fault": fault,
        **groups,
    }
    return render(
        request, "tactical/gothic/import_review.html", context, status=400 if fault else 200
    )
