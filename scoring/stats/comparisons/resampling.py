"""Resample the documents for many means at once, a column each. NaN marks a missing value."""

from collections.abc import Callable, Iterator

import numpy as np

from scoring.stats.arrays import Floats

BOOTSTRAPS = 2_000
CELLS_AT_ONCE = 4_000_000


class Columns:
    """Each system's values, then each pair's differences on the documents that both have."""

    def __init__(self, values: Floats, pairing: Floats):
        self.documents = len(values)
        self._sums = np.hstack([np.eye(values.shape[1]), pairing.T])
        self.complete = not np.isnan(values).any()
        # With nothing missing, a pair's total is the difference of two totals, at far less cost.
        self._values = values
        self._present = np.ones((self.documents, 1))
        if not self.complete:
            self._present = (np.isnan(values) @ np.abs(self._sums) == 0).astype(float)
            self._values = np.nan_to_num(values) @ self._sums * self._present
        everything = np.ones((1, self.documents))
        self.counts = np.broadcast_to(self._present.sum(axis=0), self._sums.shape[1])
        self.totals = self.weighted(everything)[0]
        self.means = self.totals / np.maximum(self.counts, 1)
        self._tolerance = 1e-10 * np.nansum(np.abs(values), axis=0) @ np.abs(self._sums)

    def weighted(self, weights: Floats) -> Floats:
        totals = weights @ self._values
        return totals @ self._sums if self.complete else totals

    def bootstrap_means(self, generator: np.random.Generator) -> Floats:
        def draw(rows: int) -> Floats:
            picks = generator.integers(self.documents, size=(rows, self.documents))
            picks += self.documents * np.arange(rows)[:, None]
            counts = np.bincount(picks.ravel(), minlength=picks.size)
            return counts.reshape(picks.shape).astype(float)

        means = []
        for weights in self._in_parts(BOOTSTRAPS, draw):
            counts = weights @ self._present
            drawn = self.weighted(weights) / np.maximum(counts, 1)
            means.append(np.where(counts > 0, drawn, self.means))
        return np.vstack(means)

    def permutation_p(self, permutations: int, generator: np.random.Generator) -> Floats:
        """Two-sided, by swapping the pair's values on each document or not. Exact if few enough."""

        def as_extreme(signs: Floats) -> Floats:
            reached = np.abs(self.weighted(signs)) >= np.abs(self.totals) - self._tolerance
            counts: Floats = reached.sum(axis=0, dtype=float)
            return counts

        def draw(rows: int) -> Floats:
            return 1.0 - 2.0 * generator.integers(2, size=(rows, self.documents), dtype=bool)

        if self.documents < permutations.bit_length():
            swaps = np.arange(1 << self.documents)[:, None] >> np.arange(self.documents) & 1
            return as_extreme(1.0 - 2.0 * swaps) / len(swaps)
        found: Floats = np.sum([as_extreme(s) for s in self._in_parts(permutations, draw)], axis=0)
        return (found + 1) / (permutations + 1)

    def _in_parts(self, rows: int, draw: Callable[[int], Floats]) -> Iterator[Floats]:
        at_once = max(CELLS_AT_ONCE // max(self.documents, len(self.totals)), 1)
        for start in range(0, rows, at_once):
            yield draw(min(at_once, rows - start))
