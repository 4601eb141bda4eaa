"""Reads that pages, API and jobs share."""

from django.db.models import F, QuerySet

from campaigns.models import (
    Campaign,
    Corpus,
    ReferenceList,
    ReferenceVersion,
    Submission,
    System,
    Track,
    Upload,
)


def ready_corpora(campaign: Campaign) -> QuerySet[Corpus]:
    return campaign.corpora.filter(state=Corpus.State.READY)


def systems(track: Track) -> QuerySet[System]:
    return track.systems.select_related("counting__upload")


def references(track: Track) -> QuerySet[ReferenceList]:
    return track.references.select_related("counting__upload")


def counting_submissions(track: Track) -> list[Submission]:
    submissions = Submission.objects.filter(
        system__track=track, system__withdrawn=False, system__counting=F("pk")
    )
    return list(submissions.select_related("system", "upload").order_by("system_id"))


def counting_references(track: Track) -> list[ReferenceVersion]:
    versions = ReferenceVersion.objects.filter(reference__tracks=track, reference__counting=F("pk"))
    return list(versions.select_related("reference", "upload").order_by("reference_id"))


def pending_uploads(track: Track) -> QuerySet[Upload]:
    return track.uploads.exclude(state=Upload.State.ACCEPTED)
