"""How much a judge may still be given: by their quota, the panel's budget and what is left."""

import math
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import BigIntegerField, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns import prepared
from judging import queries
from judging.models import Assignment, Item, Panel, Seat

ASSUMED_PACE_SECONDS = 10
FEWEST_HELD = 5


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


def abandoned(panel: Panel) -> list[Assignment]:
    return _lent_to_judges_last_seen_before(panel.pk, _abandoned_before())


@prepared.select
def _lent_to_judges_last_seen_before(panel_id: int, moment: datetime) -> QuerySet[Assignment]:
    lent = Assignment.objects.filter(seat__panel=panel_id, state=Assignment.State.LENT)
    return lent.filter(seat__last_seen_at__lt=moment)


def available(seat: Seat) -> int:
    """The most that this judge could still rate, quota aside, if the others stopped now."""
    panel, queue = seat.panel, seat.panel.queue
    if panel.state != Panel.State.OPEN:
        return 0
    in_reach = _held_or_abandoned(seat.pk, panel.pk, _abandoned_before())
    unlent = 0
    if queue:
        offered_again = _offered_and_open(seat.pk, panel.pk, queue.pk, queue.offered)
        unlent = queue.length - queue.offered + offered_again
    budget = budget_room(panel)
    return in_reach + (unlent if budget is None else min(unlent, budget))


def has_work(seat: Seat) -> bool:
    return quota_room(seat) != 0 and (seat.panel.queue is None or available(seat) > 0)


def fair_share(seat: Seat, left: int) -> int:
    """Near the end of the pool, a page must not hoard what other judges could rate."""
    return max(FEWEST_HELD, left // _active_seats(seat.panel_id))


@prepared.count
def _active_seats(panel_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(panel=panel_id, active=True)


@prepared.count
def _held_or_abandoned(seat_id: int, panel_id: int, moment: datetime) -> QuerySet[Assignment]:
    seats = Seat.objects.filter(Q(pk=seat_id) | Q(last_seen_at__lt=moment), panel=panel_id)
    return Assignment.objects.filter(seat__in=seats, state=Assignment.State.LENT)


@prepared.count
def _offered_and_open(seat_id: int, panel_id: int, queue_id: int, offered: int) -> QuerySet[Item]:
    # Bounded by id, which spares reading the thousands that are ready but not yet offered.
    first_unoffered = Item.objects.filter(queue=queue_id, position=offered).values("pk")
    bound = Coalesce(
        Subquery(first_unoffered), BigIntegerField.MAX_BIGINT, output_field=BigIntegerField()
    )
    return queries.items_open_to(seat_id, panel_id).filter(pk__lt=bound)


def _abandoned_before() -> datetime:
    return timezone.now() - timedelta(minutes=settings.LEND_MINUTES)
