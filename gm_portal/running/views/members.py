"""The GM's pages about the game's people."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from gm_portal.running import people_forms
from gm_portal.site.form_pages import posted
from gm_portal.turns.access import Access
from gm_portal.turns.models import Member
from gm_portal.turns.people import forum_names, places, roster, seating
from gm_portal.turns.people.announcing import announced
from gm_portal.turns.people.authority import may_fill, may_manage, present, require
from gm_portal.turns.people.pages import NicknameForm, for_gms, game_page, show

_TAB = "running:members"


@require_safe
@game_page(for_gms)
def members(request: HttpRequest, access: Access) -> HttpResponse:
    people = roster.people_of(access)
    sides = roster.sides_of(access, people)
    gms = [each for each in people if each.member.is_gm]
    return show(
        request,
        access,
        "running/people/members.html",
        sides=sides,
        gms=sorted(gms, key=lambda each: each.member.role != Member.Role.GM),
        spectators=[each for each in people if each.member.role == Member.Role.SPECTATOR],
        has_links_to_send=any(
            side.played_by == seating.PlayedBy.PLAYERS and not person.has_joined
            for side in sides
            for person in side.people
        ),
        announced=announced(access.game.live_turn()),
    )


@game_page(for_gms)
def invite(request: HttpRequest, access: Access) -> HttpResponse:
    initial = {"place": request.GET.get("place")}
    form = people_forms.InvitationForm(posted(request), access=access, initial=initial)
    if not form.is_valid():
        return show(request, access, "running/people/invite.html", form=form, tab=_TAB)
    place = form.cleaned_data["place"]
    seat = form.seats.get(place)
    role = Member.Role.PLAYER if seat else place
    return _to_new_link(request, places.invite(access, role, seat, form.cleaned_data["nickname"]))


@game_page(for_gms)
def member(request: HttpRequest, access: Access, member_id: int) -> HttpResponse:
    found = get_object_or_404(present(access.game), pk=member_id)
    require(may_manage(access, found))
    person = roster.person_of(access, found)
    naming = NicknameForm(posted(request, "rename"), initial={"nickname": found.nickname})
    replacing = people_forms.ReplacementForm(posted(request, "replace"), is_rival=person.is_rival)
    if naming.is_valid():
        places.rename(access, found, naming.cleaned_data["nickname"])
        messages.success(request, _("The nickname is saved."))
        return redirect(_TAB, access.game.pk)
    if replacing.is_valid():
        answers = replacing.cleaned_data
        keep = answers.get("orders") == "keep"
        newcomer = places.replace(access, found, keep_orders=keep, nickname=answers["nickname"])
        return _to_new_link(request, newcomer)
    if posted(request, "relink"):
        return _to_new_link(request, places.relink(access, found))
    if posted(request, "revoke"):
        places.revoke(access, found)
        messages.success(request, _("The link is revoked."))
        return redirect(_TAB, access.game.pk)
    return show(
        request,
        access,
        "running/people/member.html",
        person=person,
        naming=naming,
        replacing=replacing,
        tab=_TAB,
    )


@game_page(for_gms)
def seat(request: HttpRequest, access: Access, seat: int) -> HttpResponse:
    found = get_object_or_404(access.game.seats, number=seat)
    require(may_fill(access, Member.Role.PLAYER, found))
    initial = {"played_by": seating.played_by(found)}
    names = posted(request, "names")
    naming = people_forms.ForumNamesForm(names, initial={"names": "\n".join(found.aliases)})
    form = people_forms.SeatForm(None if names else posted(request), access=access, initial=initial)
    if naming.is_valid():
        forum_names.set_names(access, found, naming.cleaned_data["names"])
        messages.success(request, _("The forum names are saved."))
    elif form.is_valid():
        seating.give_seat(access, found, form.cleaned_data["played_by"])
    else:
        page = "running/people/seat.html"
        return show(request, access, page, seat=found, form=form, naming=naming, tab=_TAB)
    return redirect(_TAB, access.game.pk)


@game_page(lambda access: access.is_owner)
def handover(request: HttpRequest, access: Access) -> HttpResponse:
    form = people_forms.HandoverForm(posted(request), access=access)
    if not form.is_valid():
        plays = bool(access.gm_seats and access.game.live_turn())
        return show(
            request, access, "running/people/handover.html", form=form, plays=plays, tab=_TAB
        )
    stay = form.cleaned_data["afterwards"] == "stay"
    places.hand_over(access, form.heirs[form.cleaned_data["heir"]], stay=stay)
    messages.success(request, _("The game has a new GM."))
    return redirect(_TAB, access.game.pk) if stay else redirect("home")


def _to_new_link(request: HttpRequest, member: Member) -> HttpResponse:
    messages.success(request, _("The new link is ready. Send it in a private message."))
    return redirect("running:member", member.game_id, member.pk)
