from judging.models.answers import Assignment, Judgment
from judging.models.panels import Criterion, Guidelines, Panel, Seat
from judging.models.queues import Item, Pool, Queue
from judging.models.terminology import Decision, Mark, Marking

__all__ = [
    "Assignment",
    "Criterion",
    "Decision",
    "Guidelines",
    "Item",
    "Judgment",
    "Mark",
    "Marking",
    "Panel",
    "Pool",
    "Queue",
    "Seat",
]
