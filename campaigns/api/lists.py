"""Submissions, reference lists and how they match."""

from typing import Any

from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, IntegerField

from campaigns import downloads, queries, scores
from campaigns.api import fields, shapes
from campaigns.api.base import Strict
from campaigns.api.organiser import OrganiserApi, await_job
from campaigns.models import System, Track, Upload
from campaigns.services import lists
from scoring.errors import BadInput, Problem
from scoring.list_metrics import STATUSES


def _upload(track: Track, role: str, values: dict[str, Any]) -> Response:
    """Read the file, then accept it or, for a preview or a refusal, leave no trace of it."""
    file, preview_only = values.pop("file"), values.pop("preview", False)
    upload = Upload(
        track=track,
        role=role,
        file_name=file.name,
        options=fields.pop_read_options(values),
        unranked=values.get("ranked") is False,
    )
    lists.start_upload(upload, file.chunks())
    try:
        await_job("read-list", upload)
        if upload.state == Upload.State.REFUSED:
            raise BadInput(*(Problem(**problem) for problem in upload.problems))
        reading = {"reading": shapes.preview(upload)}
        if preview_only:
            return Response(reading)
        if upload.ranking_in_doubt and values.get("ranked") is None:
            raise BadInput(lists.ranking_question(upload))
        added = lists.accept(upload, values.pop("name", upload.stem), **values)
        shape = shapes.system(added) if isinstance(added, System) else shapes.reference(added)
        return Response(shape | reading, 201)
    finally:
        if queries.pending_uploads(track).filter(pk=upload.pk).exists():
            lists.discard(upload)


class Submissions(OrganiserApi):
    def post(self, request: Request, track: Track) -> Response:
        return _upload(track, Upload.Role.SUBMISSION, fields.SubmissionUpload.read(request.data))


class SystemDetail(OrganiserApi):
    def patch(self, request: Request, track: Track, pk: int) -> Response:
        system = get_object_or_404(queries.systems(track), pk=pk)
        changes = fields.SystemChanges.read(request.data, partial=True)
        return Response(shapes.system(lists.change_system(system, **changes)))


class References(OrganiserApi):
    def post(self, request: Request, track: Track) -> Response:
        return _upload(track, Upload.Role.REFERENCE, fields.ReferenceUpload.read(request.data))


class ReferenceDetail(OrganiserApi):
    def patch(self, request: Request, track: Track, pk: int) -> Response:
        reference = get_object_or_404(queries.references(track), pk=pk)
        changes = fields.ReferenceFields.read(request.data, partial=True)
        return Response(shapes.reference(lists.change_reference(reference, **changes)))

    def delete(self, request: Request, track: Track, pk: int) -> Response:
        lists.remove_reference(track, get_object_or_404(track.references, pk=pk))
        return Response(status=204)


class Scores(OrganiserApi):
    def get(self, request: Request, track: Track) -> Response:
        return Response(scores.as_json(scores.fresh(track)))


class OutcomeQuery(Strict):
    system = CharField()
    reference = CharField()
    status = fields.OneOf(STATUSES, required=True)
    search = CharField(default="", allow_blank=True)
    offset = IntegerField(default=0, min_value=0, max_value=10**9)
    limit = IntegerField(default=1_000, min_value=1, max_value=10_000)
    download = fields.OneOf(["csv", "txt"])


class Outcomes(OrganiserApi):
    def get(self, request: Request, track: Track) -> HttpResponseBase:
        query = OutcomeQuery.read(request.query_params)
        which = query["system"], query["reference"], query["status"]
        entries = scores.outcome(track, scores.fresh(track), *which, query["search"])
        if "download" in query:
            return downloads.outcome_response(".".join(which), entries, query["download"])
        page = entries.slice(query["offset"], query["limit"])
        return Response({"count": entries.height, "entries": page.to_dicts()})
