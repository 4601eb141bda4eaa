"""How a simulated campaign goes. The defaults are judges who never err, and no surprises."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Conditions:
    judgments: int
    judges: int = 3
    overlap: float = 0.02
    """The share of items that a second judge rates."""
    noise: float = 0.0
    """The chance that a judge mistakes a good item for a bad one, or the reverse."""
    severity: float = 0.0
    """The harshest judge fails this share of good items; the mildest passes as many bad ones."""
    shifts: bool = False
    """Judges work one after another, harshest first, rather than side by side."""
    drop_outs: float = 0.0
    """The share of offered items that are never answered, in whole batches."""
    unanswered: int = 0
    """How many items are still lent out when the figures are computed."""
    late: float | None = None
    """The share of the judgments made before a system joins; each takes its turn at being late."""
    automatic_accuracy: float | None = None
    """How often an automatic judge is right. At 0.5 it is pure noise."""
    automatic_misses: float = 0.0
    """The share of good items that the automatic judge calls bad, on top of its other errors."""
    wanted_width: float | None = None
    """Stop before `judgments` once the planner says that the intervals are this narrow."""

    def __post_init__(self) -> None:
        if self.judges < 2 and (self.overlap or self.severity or self.shifts):
            raise ValueError("overlap, severity and shifts need two judges or more")
