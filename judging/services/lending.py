"""Lend items to judges, and take them back. The panel's row is the lock for both."""

import math
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns import jobs
from campaigns.models import Job, Member
from campaigns.transactions import writing
from judging import queries
from judging.models import Assignment, Item, Panel, Queue, Seat
from judging.services import queues

MAX_HELD = 200
ASSUMED_PACE_SECONDS = 10


def lend(judge: Member, count: int, panel: str = "") -> list[Assignment]:
    """The judge's unanswered assignments, topped up to `count`, in the order of the queue."""
    while True:
        with writing():
            seats = queries.seats_of(judge, panel).filter(panel__state=Panel.State.OPEN)
            held, unprepared = _top_up(list(seats.select_for_update(of=["self", "panel"])), count)
        if unprepared is None:
            return held
        # The worker is behind. An empty answer would tell the judge that the work is over.
        task = "stock" if unprepared.queue else "queue"
        jobs.ensure(judge.campaign_id, task, unprepared)
        jobs.wait(jobs.of(task, unprepared))
        if jobs.of(task, unprepared).filter(state=Job.State.FAILED).exists():
            queues.fill_queue(Panel.objects.get(pk=unprepared.pk))


def room(seat: Seat) -> int | None:
    """How many more items the judge's quota has room for, at their pace. None without a quota."""
    quota, limits = seat.quota, []
    if quota.quota_items:
        limits.append(quota.quota_items - seat.answered)
    if quota.quota_minutes:
        seconds_left = quota.quota_minutes * 60 - seat.active_seconds
        limits.append(math.ceil(seconds_left / (seat.pace or ASSUMED_PACE_SECONDS)))
    return max(0, min(limits)) if limits else None


def take_back(assignments: QuerySet[Assignment]) -> None:
    """Call it inside a transaction."""
    lent = assignments.filter(state=Assignment.State.LENT)
    for assignment_id, item_id in lent.values_list("pk", "item"):
        if lent.filter(pk=assignment_id).update(state=Assignment.State.TAKEN_BACK):
            Item.objects.filter(pk=item_id).update(taken=F("taken") - 1)


def _top_up(seats: list[Seat], count: int) -> tuple[list[Assignment], Panel | None]:
    """Also returns the panel, if any, that has items left but none of them ready."""
    now = timezone.now()
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(last_seen_at=now)
    held = {seat: _held_within_quota(seat) for seat in seats}
    for seat, own in held.items():
        wanted = count - sum(map(len, held.values()))
        if (allowed := room(seat)) is not None:
            wanted = min(wanted, allowed - len(own))
        if wanted > 0:
            wanted = min(wanted, _reclaim(seat.panel, now))
        if wanted <= 0:
            continue
        lent = _lend_next(seat, wanted, now)
        own.extend(lent)
        queue = seat.panel.queue
        if len(lent) < wanted and (queue is None or queue.prepared < queue.length):
            return [], seat.panel
    return [assignment for own in held.values() for assignment in own], None


def _held_within_quota(seat: Seat) -> list[Assignment]:
    lent = seat.assignments.filter(state=Assignment.State.LENT)
    held = list(lent.select_related("item").order_by("item_id"))
    if (allowed := room(seat)) is not None and len(held) > allowed:
        take_back(Assignment.objects.filter(pk__in=[each.pk for each in held[allowed:]]))
        return held[:allowed]
    return held


def _reclaim(panel: Panel, now: datetime) -> int:
    """Take back abandoned items, and return how many the panel's budget lets it lend."""
    silent_since = now - timedelta(minutes=settings.LEND_MINUTES)
    take_back(Assignment.objects.filter(seat__panel=panel, seat__last_seen_at__lt=silent_since))
    if not panel.budget_judgments:
        return MAX_HELD
    out = Assignment.objects.filter(seat__panel=panel).exclude(state=Assignment.State.TAKEN_BACK)
    return panel.budget_judgments - out.count()


def _lend_next(seat: Seat, count: int, now: datetime) -> list[Assignment]:
    panel = seat.panel
    items = list(queries.items_open_to(seat).order_by("id")[:count])
    if not items:
        return []
    queue = panel.queue
    assert queue is not None
    fresh = [item for item in items if item.queue_id == queue.pk and item.position >= queue.offered]
    # A judge who comes back to an item that was taken from them gets the same assignment again.
    returning = {}
    if len(fresh) < len(items):
        earlier = seat.assignments.filter(item__in=items, state=Assignment.State.TAKEN_BACK)
        returning = dict(earlier.values_list("item", "pk"))
    lent = [Assignment(seat=seat, item=item, round=panel.round, lent_at=now) for item in items]
    Assignment.objects.bulk_create(each for each in lent if each.item_id not in returning)
    if returning:
        for assignment in lent:
            assignment.pk = returning.get(assignment.item_id, assignment.pk)
        revived = Assignment.objects.filter(pk__in=returning.values())
        revived.update(state=Assignment.State.LENT, lent_at=now)
    Item.objects.filter(pk__in=[item.pk for item in items]).update(taken=F("taken") + 1)

    if fresh:
        queue.offered = fresh[-1].position + 1
        Queue.objects.filter(pk=queue.pk).update(offered=queue.offered)
        if queues.runs_low(queue):
            jobs.ensure(panel.track.campaign_id, "stock", panel)
    return lent
