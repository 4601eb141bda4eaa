"""Repeat runs of one system, compared as one entry by their mean."""

from collections.abc import Mapping, Sequence

import numpy as np

from scoring.stats.arrays import Floats, Ints

Groups = Mapping[str, Sequence[str]]
NORMAL_FREEDOM = 1e9
MOST_FREEDOM_PER_RUN = 3


class Entries:
    """What is compared: each group of runs, and each system that is in no group."""

    def __init__(self, systems: Sequence[str], groups: Groups | None):
        groups = {name: list(dict.fromkeys(runs)) for name, runs in (groups or {}).items() if runs}
        grouped = {run for runs in groups.values() for run in runs}
        if unknown := grouped - set(systems):
            raise ValueError(f"a group of runs names '{min(unknown)}', which is not a system")
        alone = [(system, [system]) for system in systems if system not in grouped]
        for name, _ in alone:
            if name in groups:
                raise ValueError(f"'{name}' names both a group of runs and a system outside it")
        self.runs = dict([*groups.items(), *alone])
        self.names = list(self.runs)
        holds = [[system in runs for system in systems] for runs in self.runs.values()]
        self.holds = np.array(holds, dtype=bool).reshape(len(self.names), len(systems))
        self.counts: Ints = self.holds.sum(axis=1)
        self.averaging: Floats = self.holds / self.counts[:, None]
        self.first, self.second = np.triu_indices(len(self.names), 1)
        each = np.eye(len(self.names))
        self.pairing: Floats = each[self.first] - each[self.second]
        """A row for each pair: 1 for its first entry and -1 for its second."""

    def with_runs(
        self,
        sums: Floats,
        values: Floats,
        variances: Floats,
        freedom: Floats | float = NORMAL_FREEDOM,
    ) -> tuple[Floats, Floats]:
        """The variance of sums of entries with that between runs added, and its degrees of freedom.

        The runs' `values` also differ by sampling noise. It is left in: a few runs cannot tell the
        two apart, and taking it out finds false differences.
        """
        deviations = self.holds * (values - (self.averaging @ values)[:, None])
        repeats = np.maximum(self.counts - 1, 1)
        between = sums**2 * np.sum(deviations**2, axis=1) / repeats / self.counts
        total = variances + between.sum(axis=1)
        noise = variances**2 / freedom + np.sum(between**2 / repeats, axis=1)
        combined = np.divide(total**2, noise, out=np.ones(len(total)), where=noise > 0)
        # Two runs that happen to agree would otherwise pass for proof that runs never vary.
        spare_runs = (sums != 0) @ (self.counts - 1)
        most = np.where(spare_runs > 0, MOST_FREEDOM_PER_RUN * spare_runs, np.inf)
        return total, np.minimum(combined, most)
