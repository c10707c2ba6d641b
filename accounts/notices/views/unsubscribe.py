"""The unsubscribe link. It works with no script and no sign-in, as mail programs need."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.csrf import csrf_exempt

from accounts.services import links
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem


@csrf_exempt
def unsubscribe(request: HttpRequest) -> HttpResponse:
    """GET only asks, because mail scanners open links. POST is also RFC 8058's one click."""
    title = say("Stop mails about your games")
    outcome, status = "", 200
    if request.method == "POST":
        try:
            links.unsubscribe(token=request.GET.get("token", ""))
            outcome = say("Done. You will get no more.")
        except Problem as problem:
            outcome, status = problem.extra["errors"]["token"][0], problem.status
    context = {"title": title, "outcome": outcome, "language": get_language()}
    return render(request, "notices/unsubscribe.html", context, status=status)
