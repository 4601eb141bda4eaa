from judging.models.answers import Assignment, Judgment
from judging.models.panels import Criterion, Guidelines, Panel, Seat
from judging.models.queues import Item, Pool, Queue

__all__ = [
    "Assignment",
    "Criterion",
    "Guidelines",
    "Item",
    "Judgment",
    "Panel",
    "Pool",
    "Queue",
    "Seat",
]
