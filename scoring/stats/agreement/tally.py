"""A table of how often each pattern holds each category, and its products with many weightings."""

import numpy as np

from scoring.stats.arrays import Floats, Ints

# Up to these limits a full matrix is the faster form. Beyond them it is nearly all zeros.
DENSE_CATEGORIES = 256
DENSE_CELLS = 1_000_000


class Tally:
    """A patterns x categories matrix, given by its entries that are not zero."""

    def __init__(self, pattern: Ints, category: Ints, amount: Floats, shape: tuple[int, int]):
        self._pattern, self._category, self._amount, self._shape = pattern, category, amount, shape
        self._dense: Floats | None = None
        if shape[1] <= DENSE_CATEGORIES and shape[0] * shape[1] <= DENSE_CELLS:
            self._dense = np.zeros(shape)
            np.add.at(self._dense, (pattern, category), amount)

    @property
    def entries(self) -> int:
        return len(self._amount)

    def by_category(self, weights: Floats) -> Floats:
        """Weightings x patterns in, weightings x categories out."""
        if self._dense is not None:
            return weights @ self._dense
        return self._scatter(weights, self._pattern, self._category, self._shape[1])

    def by_pattern(self, scores: Floats) -> Floats:
        """Weightings x categories in, weightings x patterns out."""
        if self._dense is not None:
            return scores @ self._dense.T
        return self._scatter(scores, self._category, self._pattern, self._shape[0])

    def _scatter(self, rows: Floats, source: Ints, target: Ints, width: int) -> Floats:
        return np.array([np.bincount(target, row[source] * self._amount, width) for row in rows])
