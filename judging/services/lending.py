"""Lend items to judges."""

import math
from datetime import datetime
from itertools import product

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import jobs, prepared
from campaigns.models import Job, Member
from campaigns.transactions import writing
from judging import allowance, queries
from judging.models import Assignment, Item, Panel, Queue, Seat
from judging.services import queues
from judging.services.loans import count_takers, lock_panels_of, take_back

MAX_HELD = 200


def lend(judge: Member, count: int, panel: str = "") -> list[Assignment]:
    """The judge's unanswered assignments, topped up to `count`, in the order of the queue."""
    while True:
        with writing():
            lock_panels_of(judge)
            seats = queries.seats_of(judge, panel)
            seats = [seat for seat in seats if seat.panel.state == Panel.State.OPEN]
            held, unprepared = _top_up(seats, count)
        if unprepared is None:
            return held
        # The worker is behind. An empty answer would tell the judge that the work is over.
        task = "stock" if unprepared.queue and not _is_being_pooled(unprepared) else "queue"
        jobs.ensure(judge.campaign_id, task, unprepared)
        jobs.wait(jobs.of(task, unprepared))
        if jobs.of(task, unprepared).filter(state=Job.State.FAILED).exists():
            queues.fill_queue(Panel.objects.get(pk=unprepared.pk))


def _top_up(seats: list[Seat], count: int) -> tuple[list[Assignment], Panel | None]:
    """Also returns the panel, if any, that has items left but none of them ready."""
    now = timezone.now()
    for seat in seats:
        _note_seen(seat.pk, now)
    held = {seat: _held_within_quota(seat) for seat in seats}
    # Each panel gets its share, the one furthest behind first. Then any fills what is left.
    turns = sorted(seats, key=lambda seat: seat.answered)
    shares = [math.ceil(count / len(seats)), count] if len(seats) > 1 else [count]
    for share, seat in product(shares, turns):
        own = held[seat]
        wanted = min(share - len(own), count - sum(map(len, held.values())))
        if (allowed := allowance.quota_room(seat)) is not None:
            wanted = min(wanted, allowed - len(own))
        if wanted > 0:
            take_back(allowance.abandoned(seat.panel))
            if (affordable := allowance.budget_room(seat.panel)) is not None:
                wanted = min(wanted, affordable)
        if wanted <= 0:
            continue
        lent = _lend_next(seat, wanted, now)
        own.extend(lent)
        if len(lent) < wanted and _has_more_coming(seat.panel):
            return [], seat.panel
    return [assignment for own in held.values() for assignment in own], None


def _has_more_coming(panel: Panel) -> bool:
    queue = panel.queue
    return queue is None or queue.prepared < queue.length or _is_being_pooled(panel)


def _is_being_pooled(panel: Panel) -> bool:
    return jobs.of("queue", panel).exclude(state=Job.State.FAILED).exists()


def _held_within_quota(seat: Seat) -> list[Assignment]:
    held = _held_by(seat.pk)
    for assignment in held:
        assignment.seat = seat
    if (allowed := allowance.quota_room(seat)) is not None and len(held) > allowed:
        take_back(held[allowed:])
        return held[:allowed]
    return held


def _lend_next(seat: Seat, count: int, now: datetime) -> list[Assignment]:
    panel = seat.panel
    items = _next_items(seat.pk, panel.pk, count=count)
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
    count_takers([item.pk for item in items], 1)

    if fresh:
        queue.offered = fresh[-1].position + 1
        _note_offered(queue.pk, queue.offered)
        if queues.runs_low(queue):
            jobs.ensure(panel.track.campaign_id, "stock", panel)
    return lent


@prepared.select
def _held_by(seat_id: int) -> QuerySet[Assignment]:
    lent = Assignment.objects.filter(seat=seat_id, state=Assignment.State.LENT)
    return lent.order_by("item_id")


@prepared.select
def _next_items(seat_id: int, panel_id: int, *, count: int) -> QuerySet[Item]:
    return queries.items_open_to(seat_id, panel_id).order_by("id")[:count]


@prepared.update
def _note_seen(seat_id: int, now: datetime) -> prepared.Change:
    return Seat.objects.filter(pk=seat_id), {"last_seen_at": now}


@prepared.update
def _note_offered(queue_id: int, offered: int) -> prepared.Change:
    return Queue.objects.filter(pk=queue_id), {"offered": offered}
