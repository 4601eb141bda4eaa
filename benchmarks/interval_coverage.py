"""How often the 95% intervals hold the truth, in seeded simulations.

    uv run python benchmarks/interval_coverage.py estimates --truth GOLD LIST [LIST ...]
    uv run python benchmarks/interval_coverage.py agreement

Lists have one term a line, best first; anything after a tab is ignored.
"""

import argparse
import itertools
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scoring.figures import Figure
from scoring.spelling import fold
from scoring.stats.agreement import agreement
from scoring.stats.arrays import Floats, Ints
from scoring.stats.estimates import Sample, Scale, estimate_systems
from scoring.stats.labels import COEFFICIENT_LABELS
from scoring.stats.queue import inclusion, item_sizes

SCALE = Scale()
POINTS = np.array(SCALE.values)
LATE = ("whichever system is late", "its precision")

# The chances of the ratings 1 to 5, for an item outside the gold list and for one in it.
EXACT_JUDGES = np.array([[1.0, 0, 0, 0, 0], [0, 0, 0, 0, 1.0]])
NOISY_JUDGES = np.array([[0.55, 0.25, 0.12, 0.06, 0.02], [0.02, 0.06, 0.12, 0.3, 0.5]])


@dataclass(frozen=True)
class Scenario:
    name: str
    noisy: bool = False
    overlap: float = 0.0
    cannot_judge: float = 0.0
    lent: int = 0
    """Items offered after the last answered one, which sit unanswered in browsers."""
    late_after: float | None = None
    """The share of the judgments made before one system, a different one each run, joins."""


SCENARIOS = [
    Scenario("exact judges"),
    Scenario("noisy judges", noisy=True, overlap=0.2),
    Scenario("unanswered", noisy=True, overlap=0.2, cannot_judge=0.05, lent=120),
    Scenario("late system", late_after=0.85),
    Scenario("late, unanswered", noisy=True, overlap=0.2, lent=120, late_after=2 / 3),
]


class Record:
    """The errors and intervals of one figure over many runs."""

    def __init__(self) -> None:
        self.errors: list[float] = []
        self.widths: list[float] = []
        self.covered: list[bool] = []

    def add(self, figure: Figure, truth: float) -> None:
        value, low, high = figure["value"], figure["low"], figure["high"]
        if value is not None and low is not None and high is not None:
            self.errors.append(value - truth)
            self.widths.append(high - low)
            self.covered.append(low - 1e-12 <= truth <= high + 1e-12)

    @property
    def coverage(self) -> float:
        return float(np.mean(self.covered))


def choose(chances: Floats, generator: np.random.Generator) -> Ints:
    """One outcome for each row of chances."""
    draws = generator.random((*chances.shape[:-1], 1))
    outcomes: Ints = (draws > chances.cumsum(axis=-1)[..., :-1]).sum(axis=-1)
    return outcomes


def run_queue(
    stages: list[tuple[Floats, int]], lent: int, generator: np.random.Generator
) -> tuple[Floats, Ints, Ints]:
    """Serve each pool version's (sizes, items to answer) in turn, oldest offers answered first.

    Returns the chances of inclusion, each item's `offered_in`, and the items answered.
    """
    pool_size = len(stages[0][0])
    u = generator.random(pool_size)
    chances, offered_in = np.zeros(pool_size), np.full(pool_size, -1)
    served: list[int] = []
    answered = 0
    for version, (sizes, answers) in enumerate(stages):
        answered += answers
        count = answered + lent - len(served)
        waiting = np.flatnonzero((sizes > 0) & (offered_in < 0))
        priorities = u[waiting] / sizes[waiting]
        head = np.argpartition(priorities, min(count, len(waiting) - 1))[: count + 1]
        head = head[np.argsort(priorities[head])]
        threshold = priorities[head[count]] if count < len(head) else np.inf
        offered_in[waiting[head[:count]]] = version
        served += waiting[head[:count]].tolist()
        chances = np.maximum(chances, inclusion(sizes, threshold))
    return chances, offered_in, np.array(served[:answered])


def simulate_estimates(
    members: dict[str, Ints],
    in_gold: Ints,
    scenario: Scenario,
    judgments: int,
    runs: int,
    seed: int,
) -> dict[tuple[str, str], Record]:
    """A record for each system and figure. The truth is what the judges would give on average."""
    generator = np.random.default_rng(seed)
    judges = NOISY_JUDGES if scenario.noisy else EXACT_JUDGES
    expected = {"score": judges @ SCALE.worth, "precision": judges @ (SCALE.threshold <= POINTS)}
    truths = {
        (system, figure): float(by_class[in_gold[items]].mean())
        for system, items in members.items()
        for figure, by_class in expected.items()
    }
    lists = list(members.values())
    sizes = item_sizes(lists, len(in_gold))
    without = [item_sizes(lists[:s] + lists[s + 1 :], len(in_gold)) for s in range(len(lists))]
    answers = round(judgments / (1 + scenario.overlap))

    records: dict[tuple[str, str], Record] = defaultdict(Record)
    for run in range(runs):
        stages, late = [(sizes, answers)], None
        if scenario.late_after is not None:
            early = round(answers * scenario.late_after)
            late = run % len(lists)
            stages = [(without[late], early), (sizes, answers - early)]
        chances, offered_in, answered = run_queue(stages, scenario.lent, generator)
        judged = answered[generator.random(len(answered)) >= scenario.cannot_judge]
        twice = judged[generator.random(len(judged)) < scenario.overlap]
        item = np.r_[judged, twice]
        sample = Sample(
            offered_in=offered_in,
            entered_in=np.where(stages[0][0] > 0, 0, 1),
            item=item,
            judge=np.repeat([0, 1], [len(judged), len(twice)]),
            value=POINTS[choose(judges[in_gold[item]], generator)],
        )
        for place, estimate in enumerate(estimate_systems(members, chances, sample, SCALE)):
            for figure in ("score", "precision"):
                key = estimate["system"], figure
                records[key].add(estimate[figure], truths[key])
            if place == late:
                records[LATE].add(estimate["precision"], truths[estimate["system"], "precision"])
    return records


def read_terms(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return list(dict.fromkeys(filter(None, (fold(line.split("\t")[0]) for line in lines))))


def report_estimates(truth: Path, paths: list[Path], runs: int, seed: int) -> None:
    gold = set(read_terms(truth))
    lists = {path.stem: read_terms(path) for path in paths}
    print("Over the systems: mean and lowest coverage, largest bias, mean width of the interval.")
    heading = "cover lowest   bias width"
    print(f"{'':34}{'score':28}precision\n{'depth judgments scenario':34}{heading}   {heading}")
    for depth in (1000, None):
        pool: dict[str, int] = {}
        members = {
            system: np.array([pool.setdefault(term, len(pool)) for term in terms[:depth]])
            for system, terms in lists.items()
        }
        in_gold = np.array([term in gold for term in pool], dtype=np.int64)
        for judgments, scenario in itertools.product((100, 900), SCENARIOS):
            records = simulate_estimates(members, in_gold, scenario, judgments, runs, seed)
            cells = []
            for figure in ("score", "precision"):
                systems = [r for key, r in records.items() if key[1] == figure and r.covered]
                coverages = [record.coverage for record in systems]
                bias = max((float(np.mean(record.errors)) for record in systems), key=abs)
                width = np.mean([np.mean(record.widths) for record in systems])
                cells.append(
                    f"{np.mean(coverages):.3f}  {min(coverages):.3f} {bias:+.3f} {width:.3f}"
                )
            if (late := records[LATE]).covered:
                bias = float(np.mean(late.errors))
                cells.append(f"late one: {late.coverage:.3f} {bias:+.3f} ({len(late.errors)} runs)")
            print(f"{depth or 'all':>5} {judgments:9} {scenario.name:18}" + "   ".join(cells))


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
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--runs", type=int, default=1000)
    common.add_argument("--seed", type=int, default=1)
    parser = argparse.ArgumentParser(description="Simulate the coverage of the 95%% intervals.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("agreement", parents=[common])
    estimates = commands.add_parser("estimates", parents=[common])
    estimates.add_argument("--truth", type=Path, required=True, help="the list of correct terms")
    estimates.add_argument("lists", type=Path, nargs="+", help="two or more systems' lists")
    options = parser.parse_args()
    if options.command == "agreement":
        report_agreement(options.runs, options.seed)
    else:
        report_estimates(options.truth, options.lists, options.runs, options.seed)


if __name__ == "__main__":
    main()
