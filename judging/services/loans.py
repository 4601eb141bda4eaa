"""Ending loans. A panel's row is the lock on its queue, seats and assignments."""

from collections.abc import Iterable
from uuid import UUID

from django.db import connection
from django.db.models import F

from campaigns import prepared
from campaigns.models import Member
from judging.models import Assignment, Item, Panel


def lock_panels_of(judge: Member) -> None:
    """Before seats and queues are read: a joined row would be read as it was before the wait."""
    if connection.features.has_select_for_update:
        panels = Panel.objects.filter(seats__judge=judge).order_by("pk")
        list(panels.select_for_update(of=["self"]).values_list("pk"))


def take_back(assignments: Iterable[Assignment]) -> None:
    """Take back those that are still lent. Call it with their panel locked."""
    for assignment in assignments:
        if assignment.state == Assignment.State.LENT:
            set_states([assignment.pk], Assignment.State.TAKEN_BACK.value)
            count_takers([assignment.item_id], -1)


@prepared.update
def set_states(assignment_ids: list[UUID], state: str) -> prepared.Change:
    return Assignment.objects.filter(pk__in=assignment_ids), {"state": state}


@prepared.update
def count_takers(item_ids: list[int], more: int) -> prepared.Change:
    return Item.objects.filter(pk__in=item_ids), {"taken": F("taken") + more}
