"""How much judging is needed, and the automatic judges that lessen it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from campaigns.access import organiser_page
from campaigns.models import Track
from campaigns.views.base import page, posted, submitted
from judging import figures, planning
from judging.access import panel_of
from judging.forms import AutomaticForm, PlanForm
from judging.services import automatic, panels
from scoring.formats.messages import plural


@organiser_page
def plan(request: HttpRequest, track: Track, panel: str) -> HttpResponse:
    form = PlanForm(**posted(request), instance=panel_of(track, panel))

    def save() -> str:
        panels.save_panel(form.instance)
        return request.path

    if done := submitted(form, save):
        return done
    shown = panel_of(track, panel)
    forecast, latest = planning.FORECAST.latest(shown), figures.latest(shown)
    return page(
        request,
        "judging/plan.html",
        track,
        panel=shown,
        form=form,
        figures=forecast if forecast.stale else latest,
        plan=planning.plan_of(shown, forecast, latest),
    )


@organiser_page
def automatic_judges(request: HttpRequest, track: Track, panel: str) -> HttpResponse:
    shown = panel_of(track, panel)
    if (chosen := request.POST.get("remove", "")).isdecimal():
        get_object_or_404(shown.automatic_judges, pk=chosen).delete()
        return redirect(request.path)
    form = AutomaticForm(shown, **posted(request))

    def save() -> str:
        file = form.cleaned_data.pop("file")
        judge = automatic.import_ratings(
            shown, file_name=file.name, data=file.read(), **form.cleaned_data
        )
        messages.success(request, f"“{judge}” rates {plural(judge.items, 'item')} of the pool.")
        return request.path

    return submitted(form, save) or page(
        request, "judging/automatic.html", track, panel=shown, form=form
    )


@organiser_page
def pool_file(request: HttpRequest, track: Track, panel: str, suffix: str) -> HttpResponseBase:
    return automatic.pool_response(panel_of(track, panel), suffix)
