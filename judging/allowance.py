"""How much a judge may still be given: by their quota, the panel's budget and what is left."""

import math
from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from judging import queries
from judging.models import Assignment, Panel, Seat

ASSUMED_PACE_SECONDS = 10


def quota_room(seat: Seat) -> int | None:
    """How many more items the judge's quota has room for, at their pace. None without a quota."""
    quota, limits = seat.quota, []
    if quota.quota_items:
        limits.append(quota.quota_items - seat.answered)
    if quota.quota_minutes:
        seconds_left = quota.quota_minutes * 60 - seat.active_seconds
        limits.append(math.ceil(seconds_left / (seat.pace or ASSUMED_PACE_SECONDS)))
    return max(0, min(limits)) if limits else None


def budget_room(panel: Panel) -> int | None:
    """How many more items the panel may lend. None without a budget in judgments."""
    if not panel.budget_judgments:
        return None
    out = Assignment.objects.filter(seat__panel=panel).exclude(state=Assignment.State.TAKEN_BACK)
    return max(0, panel.budget_judgments - out.count())


def abandoned(panel: Panel) -> QuerySet[Assignment]:
    return Assignment.objects.filter(
        _is_abandoned(), seat__panel=panel, state=Assignment.State.LENT
    )


def available(seat: Seat) -> int:
    """The most that this judge could still rate, quota aside, if the others stopped now."""
    panel, queue = seat.panel, seat.panel.queue
    if panel.state != Panel.State.OPEN:
        return 0
    lent = Assignment.objects.filter(seat__panel=panel, state=Assignment.State.LENT)
    in_reach = lent.filter(Q(seat=seat) | _is_abandoned()).count()
    unlent = queries.items_open_to(seat).count() + (queue.length - queue.prepared if queue else 0)
    budget = budget_room(panel)
    return in_reach + (unlent if budget is None else min(unlent, budget))


def has_work(seat: Seat) -> bool:
    return quota_room(seat) != 0 and (seat.panel.queue is None or available(seat) > 0)


def _is_abandoned() -> Q:
    return Q(seat__last_seen_at__lt=timezone.now() - timedelta(minutes=settings.LEND_MINUTES))
