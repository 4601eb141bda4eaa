"""A figure with its interval, or the reason why it has no value."""

from typing import NotRequired, TypedDict


class Figure(TypedDict):
    """`low` and `high` bound a 95% interval. `reason` explains whichever of the three is None."""

    value: float | None
    low: float | None
    high: float | None
    reason: NotRequired[str]


def undefined(reason: str) -> Figure:
    return {"value": None, "low": None, "high": None, "reason": reason}
