"""Stored figures, and whether they still stand."""

import hashlib
import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from campaigns.models import Result, Track
from campaigns.transactions import writing
from scoring.kinds.base import SCORING_VERSION


@dataclass(frozen=True)
class Figures:
    """The latest figures on a subject. `data` is None until they are first computed."""

    data: dict[str, Any] | None
    stale: bool


def fingerprint(*inputs: object) -> str:
    return hashlib.sha256(json.dumps([SCORING_VERSION, *inputs]).encode()).hexdigest()


def latest(track: Track, subject: str, current_fingerprint: str) -> Figures:
    result = track.results.filter(subject=subject).first()
    if result is None:
        return Figures(None, stale=True)
    return Figures(result.data, stale=result.fingerprint != current_fingerprint)


@writing()
def store(track: Track, subject: str, inputs: str, data: dict[str, Any], as_of: datetime) -> None:
    """Keep the figures, unless a run that read later inputs has finished first."""
    values = {"fingerprint": inputs, "data": data, "as_of": as_of}
    result, is_new = Result.objects.get_or_create(track=track, subject=subject, defaults=values)
    if not is_new:
        Result.objects.filter(pk=result.pk, as_of__lte=as_of).update(**values)
