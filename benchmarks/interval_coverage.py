"""How often the 95% intervals of agreement hold the truth, in seeded simulations.

uv run python benchmarks/interval_coverage.py
"""

import argparse
import itertools
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from scoring.simulation.summary import Record
from scoring.stats.agreement import agreement
from scoring.stats.arrays import Ints
from scoring.stats.labels import COEFFICIENT_LABELS


@dataclass(frozen=True)
class Panel:
    """Each item has a true point. A judge gives it, or slips one point, or draws any at random."""

    name: str
    shares: tuple[float, ...]
    judges: int
    slip: float
    random: float
    missing: float = 0.0
    first_is_harsh: bool = False

    def rate(self, items: int, generator: np.random.Generator) -> tuple[Ints, Ints, Ints]:
        shape = (items, self.judges)
        points = len(self.shares)
        true = generator.choice(points, (items, 1), p=self.shares)
        slips = generator.choice([-1, 0, 1], shape, p=[self.slip / 2, 1 - self.slip, self.slip / 2])
        if self.first_is_harsh:
            slips[:, 0] -= generator.random(items) < 0.7
        at_random = generator.choice(points, shape, p=self.shares)
        ratings = np.where(generator.random(shape) < self.random, at_random, true + slips)
        item, judge = np.nonzero(generator.random(shape) >= self.missing)
        return item, judge, ratings.clip(0, points - 1)[item, judge] + 1


EVEN, SKEWED = (0.2,) * 5, (0.04, 0.04, 0.05, 0.07, 0.8)
PANELS = [
    Panel("even, 2 judges", EVEN, 2, slip=0.4, random=0.1),
    Panel("one harsh judge of 2", EVEN, 2, slip=0.3, random=0.05, first_is_harsh=True),
    Panel("near perfect, 3 judges", EVEN, 3, slip=0.05, random=0.01),
    Panel("near chance, 3 judges", EVEN, 3, slip=0.4, random=0.8),
    Panel("skewed, 2 judges", SKEWED, 2, slip=0.1, random=0.15),
    Panel("skewed, 5 with gaps", SKEWED, 5, slip=0.1, random=0.15, missing=0.5),
    Panel("yes or no, 10% yes", (0.9, 0.1), 2, slip=0.0, random=0.2),
]


def simulate_agreement(panel: Panel, items: int, runs: int, seed: int) -> dict[str, Record]:
    """A record for each coefficient. The truth is its value on 200,000 items."""
    generator = np.random.default_rng(seed)
    truths = agreement(*panel.rate(200_000, generator))["coefficients"]
    records: dict[str, Record] = defaultdict(Record)
    for _ in range(runs):
        for name, figure in agreement(*panel.rate(items, generator))["coefficients"].items():
            if name in truths and (truth := truths[name]["value"]) is not None:
                records[name].add(figure, truth)
    return records


def report_agreement(runs: int, seed: int) -> None:
    print("Coverage of each coefficient, then the bias and mean width for the first.")
    print(", ".join(f"{place} {name}" for place, name in enumerate(COEFFICIENT_LABELS, 1)))
    places = "".join(f"{place:6}" for place in range(1, len(COEFFICIENT_LABELS) + 1))
    print(f"{'panel':23}items{places}   bias width")
    for panel, items in itertools.product(PANELS, (8, 30, 200)):
        records = simulate_agreement(panel, items, runs, seed)
        cells = "".join(
            f"{records[name].coverage:6.3f}" if name in records else f"{'-':>6}"
            for name in COEFFICIENT_LABELS
        )
        headline = records["alpha_ordinal"]
        summary = f"{np.mean(headline.errors):+.3f} {np.mean(headline.widths):.3f}"
        print(f"{panel.name:23}{items:5}{cells} {summary}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulate the coverage of the 95%% intervals.")
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    report_agreement(options.runs, options.seed)


if __name__ == "__main__":
    main()
