"""What holds for every request, whichever view answers it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from scoring import limits

View = Callable[[HttpRequest], HttpResponse]


def guard_requests(get_response: View) -> View:
    def guard(request: HttpRequest) -> HttpResponse:
        # By the declared length, so that an oversized body is refused before any of it is read.
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > limits.UPLOAD_BYTES:
            return _too_large(request)
        response = get_response(request)
        # References, results and personal links must not linger in a shared cache.
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return guard


def _too_large(request: HttpRequest) -> HttpResponse:
    reason = (
        f"An upload may be at most {limits.UPLOAD_BYTES // limits.MEGABYTE} MB. "
        "Send fewer files at once, or zip the corpus."
    )
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": reason}, status=413)
    return render(request, "notice.html", {"title": "Too large", "text": reason}, status=413)
