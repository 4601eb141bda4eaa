from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import tokens
from campaigns.models import Token
from judging import access, payloads

# Named in the page, so that a browser fetches them together and not one import after another.
MODULES = [
    f"judging/{name}.js"
    for name in ("api", "concordance", "dom", "outbox", "screen", "session", "timer")
]


@require_safe
def judging_page(request: HttpRequest, token: str) -> HttpResponse:
    """Opening a link changes nothing: items are lent only once the judge chooses to start."""
    found = tokens.find(token, Token.Purpose.JUDGE)
    if found is None:
        notice = {
            "title": "This link does not work",
            "text": "It may be incomplete, or it was revoked or replaced. Ask the organiser for a "
            "new one. Your ratings are kept, and any still unsent will be sent when you open the "
            "new link in this browser.",
        }
        return render(request, "notice.html", notice, status=404)
    welcome = payloads.welcome(access.judge_of(found))
    return render(request, "judging/judge.html", {"welcome": welcome, "modules": MODULES})
