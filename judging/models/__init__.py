from judging.models.answers import Assignment, Judgment
from judging.models.panels import AutomaticJudge, Criterion, Guidelines, Panel, Seat
from judging.models.queues import Item, Pool, Queue
from judging.models.terminology import Decision, Mark, Marking

__all__ = [
    "Assignment",
    "AutomaticJudge",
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
