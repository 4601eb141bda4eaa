"""Cells that several tables of figures share."""

from typing import Any

from campaigns.document import Cell, count, rate
from scoring.kinds.base import Metric

Row = dict[str, Any]


def system_cell(row: Row) -> Cell:
    return Cell(row["system"], detail="derived" if row.get("derived") else "")


def metric_cell(result: Row, metric: Metric, link: str = "") -> Cell:
    value = result["metrics"][metric.name]
    if metric.is_count and value is not None:
        return count(value, link)
    return rate(value, result["undefined"].get(metric.name, ""))
