"""A member's page about their own place."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from gm_portal.site.form_pages import posted
from gm_portal.turns.access import Access, join
from gm_portal.turns.people import places, roster
from gm_portal.turns.people.announcing import announced
from gm_portal.turns.people.pages import NicknameForm, game_page, show


@game_page(lambda access: access.member is not None)
def own(request: HttpRequest, access: Access) -> HttpResponse:
    member = access.member
    assert member is not None
    # Another tab may have switched this browser to another of its places.
    if request.method == "POST" and request.POST.get("member") != str(member.pk):
        messages.error(request, _("You have switched to another place. Nothing was changed."))
        return redirect(request.path)
    account = request.user if request.user.is_authenticated else None
    naming = NicknameForm(posted(request, "rename"), initial={"nickname": member.nickname})
    if naming.is_valid():
        places.rename(access, member, naming.cleaned_data["nickname"])
        messages.success(request, _("The nickname is saved."))
    elif posted(request, "renew"):
        join(request, places.renew_own_link(access, member, account))
        messages.success(request, _("You have a new link. The old one no longer works."))
    elif posted(request, "keep") and account:
        join(request, member)
        if member.user != account:
            messages.error(request, _("This place cannot be kept in your account."))
    elif posted(request, "leave"):
        places.revoke(access, member)
        messages.success(request, _("You have left the game."))
        return redirect("home")
    else:
        seat = member.seat_id
        people = roster.people_of(access) if seat else []
        return show(
            request,
            access,
            "playing/own.html",
            member=member,
            naming=naming,
            mates=[each for each in people if each.member.seat_id == seat and not each.is_reader],
            announced=announced(access.game.live_turn()),
        )
    return redirect(request.path)
