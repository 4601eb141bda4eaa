"""A panel's plan and its automatic judges."""

from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, FileField

from campaigns.api.base import Strict
from campaigns.api.organiser import OrganiserApi
from campaigns.api.shapes import pick
from campaigns.models import Track
from judging import figures, planning
from judging.access import panel_of
from judging.services import automatic

DESCRIBED = ("id", "name", "criterion", "items", "unknown")


class RatingsUpload(Strict):
    name = CharField()
    file = FileField()
    criterion = CharField(required=False)
    column = CharField(required=False)


class Plan(OrganiserApi):
    def get(self, request: Request, track: Track, panel: str) -> Response:
        found = panel_of(track, panel)
        return Response(
            planning.plan_of(found, planning.FORECAST.fresh(found), figures.fresh(found))
        )


class PoolFile(OrganiserApi):
    def get(self, request: Request, track: Track, panel: str, suffix: str) -> HttpResponseBase:
        return automatic.pool_response(panel_of(track, panel), suffix)


class AutomaticJudges(OrganiserApi):
    def get(self, request: Request, track: Track, panel: str) -> Response:
        judges = panel_of(track, panel).automatic_judges.all()
        return Response({"automatic_judges": [pick(judge, *DESCRIBED) for judge in judges]})

    def post(self, request: Request, track: Track, panel: str) -> Response:
        found, values = panel_of(track, panel), RatingsUpload.read(request.data)
        file = values.pop("file")
        judge = automatic.import_ratings(found, file_name=file.name, data=file.read(), **values)
        return Response(pick(judge, *DESCRIBED), 201)


class AutomaticJudgeDetail(OrganiserApi):
    def delete(self, request: Request, track: Track, panel: str, pk: int) -> Response:
        get_object_or_404(panel_of(track, panel).automatic_judges, pk=pk).delete()
        return Response(status=204)
