"""How often intervals hold the truth, and tests find what is not there, in seeded simulations.

    uv run python benchmarks/interval_coverage.py agreement
    uv run python benchmarks/interval_coverage.py comparisons

The estimates' own intervals are checked by `juryroom simulate`.
"""

import argparse
import itertools
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import polars as pl

from scoring.simulation import Conditions, World, simulate
from scoring.simulation.summary import Record
from scoring.stats.agreement import agreement
from scoring.stats.arrays import Ints
from scoring.stats.comparisons import paired_tests
from scoring.stats.correlations import correlations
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


def equal_systems(generator: np.random.Generator) -> World:
    """Six lists of 1,000 terms, 300 of them good: from a near copy to lists with none in common."""
    systems = {}
    for shift in (0, 2, 20, 100, 300, 600):
        good = [f"good {number}" for number in range(shift, shift + 300)]
        bad = [f"bad {number}" for number in range(3 * shift, 3 * shift + 700)]
        keys = generator.permutation(good + bad).tolist()
        systems[str(shift)] = pl.DataFrame({"key": keys, "text": keys})
    return World(systems, [f"good {number}" for number in range(900)])


def report_comparisons(runs: int, seed: int) -> None:
    generator = np.random.default_rng(seed)
    print("Share of runs in which any two of six equal systems are called different")
    world = equal_systems(generator)
    for conditions in (
        Conditions(100),
        Conditions(900),
        Conditions(900, noise=0.05, severity=0.25, shifts=True, overlap=0.2),
    ):
        found = simulate(world, conditions, runs, seed)["false_findings"]
        print(f"  {conditions.judgments} judgments, noise {conditions.noise}: {found:.3f}")
    for repeats in (1, 2, 3, 5):
        groups = {name: [f"{name}{run}" for run in range(repeats)] for name in "abcdef"}
        false = 0
        for _ in range(runs):
            wobble = generator.normal(0, 0.1 * (repeats > 1), (6 * repeats, 1))
            table = wobble + generator.beta(1, 3, (6 * repeats, 12))
            values = dict(zip(itertools.chain(*groups.values()), table.tolist(), strict=True))
            false += any(pair["differ"] for pair in paired_tests(values, seed, groups)["pairs"])
        print(f"  12 topics, {repeats} runs of each system: {false / runs:.3f}")

    print("Coverage of Pearson's, Spearman's and Kendall's correlation, for a true 0.7")
    truths = {
        "pearson": 0.7,
        "spearman": 6 / np.pi * np.arcsin(0.35),
        "kendall": 2 / np.pi * np.arcsin(0.7),
    }
    for systems in (3, 4, 5, 6, 10, 20):
        records = {name: Record() for name in truths}
        for x, y in generator.multivariate_normal([0, 0], [[1, 0.7], [0.7, 1]], (runs, systems)).mT:
            found = correlations(x, y)
            for name, truth in truths.items():
                records[name].add(found[name], truth)
        print(f"  {systems} systems:", *(f"{record.coverage:.3f}" for record in records.values()))


def main() -> None:
    reports = {"agreement": report_agreement, "comparisons": report_comparisons}
    parser = argparse.ArgumentParser(description="Simulate the coverage of the 95%% intervals.")
    parser.add_argument("report", choices=reports)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    reports[options.report](options.runs, options.seed)


if __name__ == "__main__":
    main()
