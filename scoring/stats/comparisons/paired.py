"""Compare systems on a metric that is a mean over documents, topics or segments."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import ndtr, stdtrit

from scoring.figures import Figure, undefined
from scoring.stats.arrays import Floats
from scoring.stats.comparisons.ranking import LEVEL, Comparison, Test, comparison_of
from scoring.stats.comparisons.resampling import Columns
from scoring.stats.comparisons.runs import Entries, Groups
from scoring.stats.comparisons.student import interval, t_test

PERMUTATIONS = 10_000
# The smallest p-value, times the number of pairs, must still fall well below the level.
PERMUTATIONS_PER_PAIR = 100


def paired_tests(
    values: Mapping[str, Sequence[float | None]],
    seed: int = 0,
    groups: Groups | None = None,
    label: str = "this metric",
    higher_is_better: bool = True,
) -> Comparison:
    """Each system has a value for each document, in one order; None where it is undefined.

    A pair is compared on the documents that both have, and a group of runs has those that all
    its runs have.
    """
    if len({len(each) for each in values.values()}) > 1:
        raise ValueError("every system needs a value, or None, for each document")
    systems = sorted(values)
    entries = Entries(systems, groups)
    table = np.array([values[system] for system in systems], dtype=float, ndmin=2).T
    if not table.size:
        nothing = undefined("there are no documents to compare")
        untested: list[Test] = [(nothing, nothing, None)] * len(entries.pairing)
        return comparison_of(entries, [nothing] * len(entries.names), untested, label)
    missing = ~np.isfinite(table)
    table[missing] = 0
    of_runs = table.sum(axis=0) / np.maximum((~missing).sum(axis=0), 1)
    averaged = np.where(missing @ entries.holds.T, np.nan, table @ entries.averaging.T)

    columns = Columns(averaged, entries.pairing)
    generator = np.random.default_rng(seed)
    means = columns.bootstrap_means(generator)
    permutations = max(PERMUTATIONS, PERMUTATIONS_PER_PAIR * len(entries.pairing))
    p_values = columns.permutation_p(permutations, generator)

    sums = np.vstack([np.eye(len(entries.names)), entries.pairing])
    spare = np.maximum(columns.counts - 1, 1.0)
    sampling = means.var(axis=0) * columns.counts / spare
    variances, freedom = entries.with_runs(sums, of_runs, sampling, spare)
    has_runs = np.abs(sums) @ (entries.counts > 1) > 0
    tested = max(int(np.sum(columns.counts[len(entries.names) :] > 1)), 1)

    def test(column: int) -> Test:
        mean, count = float(columns.means[column]), int(columns.counts[column])
        if count < 2:
            few = undefined("one value is too few for an interval" if count else "it has no values")
            few["value"] = mean if count else None
            return few, few, None
        alone, together, p = t_test(mean, variances[column], freedom[column], tested)
        if has_runs[column]:
            # Swapping documents takes the runs as fixed, so the test between runs must agree.
            return alone, together, max(p or 0, float(p_values[column]))
        alone = _percentiles(mean, means[:, column], count)
        # The bootstrap has too few draws to find tails as thin as these.
        together = interval(mean, sampling[column], count - 1, LEVEL / tested)
        return alone, _spanning(alone, together), float(p_values[column])

    tests = [test(column) for column in range(len(sums))]
    figures = [alone for alone, _, _ in tests[: len(entries.names)]]
    return comparison_of(entries, figures, tests[len(entries.names) :], label, higher_is_better)


def _percentiles(mean: float, means: Floats, count: int) -> Figure:
    """Taken further out on few documents, where the plain 2.5% and 97.5% cover too little."""
    tail = ndtr(stdtrit(count - 1, LEVEL / 2) * np.sqrt(count / (count - 1)))
    low, high = np.quantile(means, [tail, 1 - tail]).tolist()
    return {"value": mean, "low": min(low, mean), "high": max(high, mean)}


def _spanning(one: Figure, other: Figure) -> Figure:
    ends = [end for each in (one, other) for end in (each["low"], each["high"]) if end is not None]
    return {"value": one["value"], "low": min(ends), "high": max(ends)}
