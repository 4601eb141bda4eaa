"""Signing in by a one-time link, and an organiser's own tokens."""

from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import tokens
from campaigns.access import organiser_of, organiser_page
from campaigns.models import Token


def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, so that a mail scanner which opens it does not."""
    found = tokens.find(token, Token.Purpose.SIGN_IN)
    if found and request.method != "POST":
        # No scanner can reach a local link, so there the page sends its own form.
        context = {"invited": found.user, "at_once": tokens.links_are_local()}
        return render(request, "campaigns/sign_in.html", context)
    if found and tokens.revoke(Token.objects.filter(pk=found.pk)):
        login(request, found.user)
        return redirect(found.member.campaign if found.member else "campaigns")
    if request.user.is_authenticated:
        return redirect("campaigns")
    return render(request, "campaigns/signed_out.html", {"link_is_dead": True}, status=404)


def signed_out(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/signed_out.html")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("signed-out")


@organiser_page
def account(request: HttpRequest) -> HttpResponse:
    user = organiser_of(request)
    context: dict[str, object] = {}
    if "new-token" in request.POST:
        context["new_token"] = tokens.issue(user, Token.Purpose.API)
    elif "new-link" in request.POST:
        context |= {"new_link": tokens.sign_in_link(user), "warning": tokens.link_warning()}
    elif request.POST.get("revoke", "").isdecimal():
        tokens.revoke(user.tokens.filter(pk=request.POST["revoke"]))
        return redirect("account")
    own = tokens.live().filter(user=user, purpose=Token.Purpose.API)
    context["tokens"] = own.select_related("member__campaign")
    return render(request, "campaigns/account.html", context)
