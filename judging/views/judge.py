from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns import tokens
from campaigns.models import Token
from judging import access, payloads

# Named in the page, so that a browser fetches them together and not one import after another.
MODULES = [
    f"judging/{name}.js"
    for name in ("api", "concordance", "dom", "outbox", "screen", "session", "timer")
]


DEAD_LINK = {
    "title": "This link does not work",
    "text": "It may be incomplete, or it was revoked or replaced. Ask the organiser for a new one. "
    "Your ratings are kept, and any still unsent will be sent when you open the new link in this "
    "browser.",
}


@require_safe
def judging_page(request: HttpRequest, token: str) -> HttpResponse:
    """Opening a link changes nothing: items are lent only once the judge chooses to start."""
    if (found := tokens.find(token, Token.Purpose.JUDGE)) is None:
        return render(request, "notice.html", DEAD_LINK, status=404)
    judge = access.judge_of(found)
    context = {"welcome": payloads.welcome(judge), "modules": MODULES}
    return render(request, "judging/judge.html", context)


@require_safe
def marking_page(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    if (found := tokens.find(token, Token.Purpose.JUDGE)) is None:
        return render(request, "notice.html", DEAD_LINK, status=404)
    marking = get_object_or_404(access.judge_of(found).markings, pk=pk)
    return render(request, "judging/marking.html", {"marking": marking})
