"""Chart blocks. Positions are percentages, so a chart fits any width and its text stays put."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from campaigns.document import Block, Cell, interval
from scoring.figures import Figure

HEAT_SHADES = 6
# Colours and markers repeat at different periods, so that 40 systems each get their own pair.
COLOURS = 8
MARKERS = (
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "M-4.5-4.5h9v9h-9z",
    "M0-6 6 5H-6z",
    "M0-6.5 6.5 0 0 6.5-6.5 0z",
    "M0 6 6-5H-6z",
)


@dataclass(frozen=True)
class Axis:
    end: float
    step: float

    @classmethod
    def reaching(cls, largest: float) -> "Axis":
        """From 0 to a round number, in at most five steps."""
        steps = (0.0002, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
        step = next(step for step in steps if 5 * step >= largest) if largest else steps[-1]
        return cls(step * math.ceil(round(largest / step, 6)) or 1, step)

    def place(self, value: float) -> float:
        return round(100 * value / self.end, 2)

    @property
    def ticks(self) -> list[dict[str, Any]]:
        values = [self.step * number for number in range(round(self.end / self.step) + 1)]
        return [
            {"label": f"{value:g}", "at": self.place(value), "down": 100 - self.place(value)}
            for value in values
        ]


@dataclass(frozen=True)
class Curves(Block):
    """Precision against recall: a line down each ranking, ending in the whole list's point."""

    template = "document/curves.html"
    caption: str
    series: Sequence[tuple[str, Sequence[tuple[float, float]]]]
    note: str = ""

    @property
    def plot(self) -> dict[str, Any]:
        points = [point for _, line in self.series for point in line]
        across = Axis.reaching(max((recall for recall, _ in points), default=0))
        up = Axis.reaching(max((precision for _, precision in points), default=0))
        lines = []
        for number, (name, line) in enumerate(self.series):
            placed = [(across.place(x), round(100 - up.place(y), 2)) for x, y in line]
            if placed:
                lines.append(
                    {
                        "name": name,
                        "colour": number % COLOURS,
                        "marker": MARKERS[number % len(MARKERS)],
                        "points": " ".join(f"{x},{y}" for x, y in placed),
                        "end": placed[-1],
                    }
                )
        return {"across": across.ticks, "up": up.ticks, "lines": lines}


@dataclass(frozen=True)
class Intervals(Block):
    """Shares with their intervals, one system a row."""

    template = "document/intervals.html"
    caption: str
    figures: Sequence[tuple[str, Figure]]
    ranks: Sequence[str]
    reading: str  # what the chart shows, in plain sentences

    @property
    def plot(self) -> dict[str, Any]:
        ends = [figure["high"] or figure["value"] or 0 for _, figure in self.figures]
        axis = Axis.reaching(max(ends, default=0))
        rows = [
            {"name": name, "ranks": ranks, "cell": interval(figure)}
            | {
                end: str(axis.place(value))
                for end in ("value", "low", "high")
                if (value := figure[end]) is not None
            }
            for (name, figure), ranks in zip(self.figures, self.ranks, strict=True)
        ]
        return {"ticks": axis.ticks, "rows": rows}


@dataclass(frozen=True)
class Spread(Block):
    """How each system's items fall on a rating scale."""

    template = "document/spread.html"
    caption: str
    points: Sequence[str]
    shares: Sequence[tuple[str, Sequence[float]]]

    @property
    def legend(self) -> list[dict[str, Any]]:
        last = len(self.points) - 1
        return [
            {"label": f"{step + 1} {label}", "shade": 1 + round(4 * step / last)}
            for step, label in enumerate(self.points)
        ]

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [{"name": name, "parts": self._parts(shares)} for name, shares in self.shares]

    def _parts(self, shares: Sequence[float]) -> list[dict[str, Any]]:
        return [
            point
            | {
                "start": f"{100 * (end - share):.2f}",
                "width": f"{100 * share:.2f}",
                "middle": f"{100 * (end - share / 2):.2f}",
                "text": f"{share:.0%}",
                "fits": share >= 0.1,
            }
            for point, share, end in zip(self.legend, shares, accumulate(shares), strict=True)
            if share
        ]


@dataclass(frozen=True)
class HeatMap(Block):
    """A value for each pair of systems, darker where it is greater."""

    template = "document/heat_map.html"
    caption: str
    names: Sequence[str]
    cells: Mapping[frozenset[str], tuple[Cell, float]]
    note: str
    signature: str

    @property
    def rows(self) -> list[tuple[str, list[tuple[Cell, int]]]]:
        greatest = max(value for _, value in self.cells.values()) or 1

        def shaded(pair: frozenset[str]) -> tuple[Cell, int]:
            cell, value = self.cells.get(pair, (Cell(""), 0))
            return cell, math.ceil(HEAT_SHADES * value / greatest)

        return [
            (name, [shaded(frozenset((name, other))) for other in self.names])
            for name in self.names
        ]
