"""Admin pages that ask an operator for a reason, then carry out an act such as a suspension."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.forms import CharField
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html_join

from accounts.models import Player
from accounts.moderation import forms
from accounts.moderation.services import acts
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.problems import Problem


class Deed(NamedTuple):
    label: str
    effect: str
    act: Callable[..., str]
    form: type[forms.Grounds] = forms.Grounds


ON_A_PLAYER = {
    "suspend": Deed(
        "Suspend",
        "They can no longer sign in. Their open tables are cancelled, and their games resigned.",
        acts.suspend,
    ),
    "reinstate": Deed("Reinstate", "They can sign in and play again.", acts.reinstate),
    "rename": Deed(
        "Rename", "Nobody can take the old name for 30 days.", acts.rename, forms.Renaming
    ),
    "adjust": Deed(
        "Adjust chips", "Their statement shows the reason.", acts.adjust, forms.Adjustment
    ),
    "erase": Deed(
        "Erase",
        "This cannot be undone. Their games are resigned, and their records stay without a name.",
        acts.erase,
    ),
}
CLOSE = Deed("Close", "Say what was decided. Neither player is told.", acts.close_report)


def links_for(player: Player) -> str:
    if player.username is None:
        return "-"
    needless = "reinstate" if player.is_active else "suspend"
    links = [
        (reverse("admin:act", args=[player.id, name]), deed.label)
        for name, deed in ON_A_PLAYER.items()
        if name != needless
    ]
    return format_html_join(" ", '<a class="button" href="{}">{}</a>', links)


def on_a_player(request: HttpRequest, id: UUID, name: str) -> HttpResponse:
    if name not in ON_A_PLAYER:
        raise Http404
    player = get_object_or_404(Player, id=id)
    back = reverse("admin:accounts_player_change", args=[id])
    if player == request.user and name in ("suspend", "erase"):
        messages.error(request, "You cannot shut yourself out.")
        return redirect(back)
    return ask(request, ON_A_PLAYER[name], str(player), back, player_id=id)


def ask(request: HttpRequest, deed: Deed, subject: str, back: str, **on: object) -> HttpResponse:
    form = deed.form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            done = deed.act(operator=str(request.user), **form.cleaned_data, **on)
        except Problem as problem:
            form.add_error(None, problem.detail)
        else:
            messages.success(request, done)
            return redirect(back)
    page = {"title": f"{deed.label}: {subject}", "deed": deed, "form": form, "back": back}
    return render(request, "moderation/act.html", admin.site.each_context(request) | page)


class ActionWithReason(ActionForm):
    reason = CharField(label="Reason: ", required=False)


def do_to_each(request: HttpRequest, chosen: Iterable[Any], act: Callable[[Any, str], str]) -> None:
    """For an `ActionWithReason`. `act` is given a row and the reason, and says what it did."""
    grounds = forms.Grounds(request.POST)
    if not grounds.is_valid():
        messages.error(request, grounds.complaint())
        return
    for row in chosen:
        try:
            messages.success(request, act(row, grounds.cleaned_data["reason"]))
        except Problem as problem:
            messages.error(request, f"{row}: {problem.detail}")


def do_and_log(
    page: "admin.ModelAdmin[Any]",
    request: HttpRequest,
    chosen: Iterable[Any],
    act: Callable[[UUID], None],
    deed: str,
) -> None:
    """`act` is given each row's id. The row's history says who did it and why."""

    def to_one(row: Any, reason: str) -> str:
        with writing():
            act(row.id)
            page.log_change(request, row, f"{deed}: {reason}")
        return f"{deed}: {row}"

    do_to_each(request, chosen, to_one)
