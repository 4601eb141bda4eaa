"""Ending loans. A panel's row is the lock on its queue, seats and assignments."""

from django.db import connection
from django.db.models import F, QuerySet

from campaigns.models import Member
from judging.models import Assignment, Item, Panel


def lock_panels_of(judge: Member) -> None:
    """Before seats and queues are read: a joined row would be read as it was before the wait."""
    if connection.features.has_select_for_update:
        panels = Panel.objects.filter(seats__judge=judge).order_by("pk")
        list(panels.select_for_update(of=["self"]).values_list("pk"))


def take_back(assignments: QuerySet[Assignment]) -> None:
    """Call it inside a transaction."""
    lent = assignments.filter(state=Assignment.State.LENT)
    for assignment_id, item_id in lent.values_list("pk", "item"):
        if lent.filter(pk=assignment_id).update(state=Assignment.State.TAKEN_BACK):
            Item.objects.filter(pk=item_id).update(taken=F("taken") - 1)
