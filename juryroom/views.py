"""Pages and API calls that need both apps."""

from django import forms
from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access import organiser_of, organiser_page
from campaigns.api import shapes
from campaigns.api.base import Strict
from campaigns.api.organiser import OrganiserApi
from campaigns.models import Campaign
from campaigns.views.base import page, posted, submitted
from judging import queries
from juryroom import reports
from juryroom.campaign_file.loading import finish_jobs, load_campaign
from juryroom.campaign_file.sources import open_zip


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse({"status": "ok"})


@organiser_page
def overview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    panels = list(queries.panels_with_totals(campaign))
    tracks = [
        (track, [panel for panel in panels if panel.track_id == track.pk])
        for track in campaign.tracks.select_related("corpus").prefetch_related(
            "systems", "references"
        )
    ]
    return page(request, "juryroom/overview.html", campaign, tracks=tracks)


@organiser_page
def report(request: HttpRequest, campaign: Campaign, suffix: str) -> HttpResponse:
    return reports.download(campaign, suffix)


class Report(OrganiserApi):
    def get(self, request: Request, campaign: Campaign, suffix: str) -> HttpResponse:
        return reports.download(campaign, suffix)


class CampaignZipForm(forms.Form):
    file = forms.FileField(
        label="Zip file",
        help_text="It holds a campaign.toml and the files that it names. A campaign of yours with "
        "the same slug is brought up to date.",
    )


@organiser_page
def load_zip(request: HttpRequest) -> HttpResponse:
    form = CampaignZipForm(**posted(request))

    def save() -> Campaign:
        file = form.cleaned_data["file"]
        campaign, notes = load_campaign(open_zip(file.name, file.read()), organiser_of(request))
        for note in notes[:10]:
            messages.info(request, note)
        return campaign

    return submitted(form, save) or render(request, "juryroom/load.html", {"form": form})


class CampaignZip(Strict):
    file = serializers.FileField()


class LoadZip(OrganiserApi):
    def post(self, request: Request) -> Response:
        self.require_whole_account()
        file = CampaignZip.read(request.data)["file"]
        campaign, notes = load_campaign(open_zip(file.name, file.read()), self.organiser)
        finish_jobs(campaign)
        return Response(shapes.campaign(campaign) | {"notes": notes}, 201)
