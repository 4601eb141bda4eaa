from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import ProtectedError
from django.utils import timezone

from campaigns import jobs, queries
from campaigns.models import Track
from campaigns.services.people import free_slug
from campaigns.signals import track_changed
from campaigns.transactions import writing


@writing()
def save_track(track: Track) -> Track:
    track.slug = track.slug or free_slug(track.title, track.campaign.tracks.all(), "track")
    track.full_clean()
    if Track.objects.filter(pk=track.pk).exclude(kind=track.kind, slug=track.slug).exists():
        raise ValidationError("A track keeps its kind and its slug. Add another track instead.")
    track.save()
    announce_change(track)
    return track


def change_track(track: Track, values: Mapping[str, Any]) -> Track:
    """Save a track with these settings, among which a corpus goes by its name."""
    for name, value in values.items():
        if name in ("corpus", "target_corpus") and value is not None:
            corpora = {corpus.name: corpus for corpus in queries.ready_corpora(track.campaign)}
            if value not in corpora:
                known = ", ".join(corpora) or "none yet"
                message = f"There is no corpus “{value}”. The campaign has: {known}."
                raise ValidationError({name: message})
            value = corpora[value]
        setattr(track, name, value.lower() if name in ("kind", "match") else value)
    track.title = track.title or track.slug.replace("-", " ").capitalize()
    return save_track(track)


@writing()
def delete_track(track: Track) -> None:
    try:
        track.delete()
    except ProtectedError:
        raise ValidationError("Only a track with no lists and no panels can be deleted.") from None


def announce_list_change(track: Track) -> None:
    track.lists_changed_at = timezone.now()
    track.save(update_fields=["lists_changed_at"])
    announce_change(track)


def announce_change(track: Track) -> None:
    """Have everything that depends on a track's inputs brought up to date."""
    track_changed.send(Track, track=track)
    jobs.enqueue(track.campaign_id, "score", track)
