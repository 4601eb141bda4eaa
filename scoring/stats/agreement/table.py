"""What the coefficients need to know of each pattern, and its means under many weightings."""

from functools import cached_property

import numpy as np

from scoring.stats.agreement.patterns import Block, Patterns
from scoring.stats.agreement.tally import Tally
from scoring.stats.arrays import Floats


class Table:
    """The observed patterns followed by `imagined` ones, which only resamples give any weight."""

    def __init__(self, patterns: Patterns, imagined: Block):
        blocks = [*patterns.blocks, imagined]
        self.categories = patterns.categories
        self.positions = (
            np.zeros(self.categories) if patterns.positions is None else patterns.positions
        )
        self.counts = np.concatenate([block.counts for block in blocks])
        lengths = np.concatenate([np.full(len(b.rows), b.rows.shape[1]) for b in blocks])
        shape = (len(lengths), self.categories)

        owners = np.repeat(np.arange(len(lengths)), lengths)
        rated = np.concatenate([block.rows.ravel() for block in blocks])
        cells, times = np.unique(owners * self.categories + rated, return_counts=True)
        pattern, category = np.divmod(cells, self.categories)
        self.shares = Tally(pattern, category, times / lengths[pattern], shape)

        seated = np.concatenate([np.full(block.rows.size, block.seated) for block in blocks])
        signs = np.tile([1.0, -1.0], seated.sum() // 2)
        self.first_minus_second = Tally(owners[seated], rated[seated], signs, shape)

        self.is_shared = (lengths > 1).astype(float)
        self.pairable = lengths * self.is_shared
        # Turns a mean over all pairs of an item's ratings into one over pairs of different judges.
        self.distinct_pairs = self.pairable / np.maximum(lengths - 1, 1)
        self.mismatch = self.distinct_pairs * (1 - np.bincount(pattern, times**2) / lengths**2)
        placed = self.positions[rated]
        deviations = placed - (np.bincount(owners, placed) / lengths)[owners]
        self.squared_gap = 2 * self.distinct_pairs * np.bincount(owners, deviations**2) / lengths

        self.shared_items = float(self.counts @ self.is_shared)
        self.pairable_ratings = float(self.counts @ self.pairable)
        self.observed_shares = self.shares.by_category(self.counts[None, :] / self.counts.sum())
        self.judge_variance = patterns.judge_variance


class Weighted:
    """A table under several weightings of its patterns: each result has a row for each."""

    def __init__(self, table: Table, weights: Floats):
        self.table = table
        self.weights = weights

    @cached_property
    def per_shared_item(self) -> Floats:
        return self._normalised(self.table.is_shared)

    @cached_property
    def per_pairable_rating(self) -> Floats:
        return self._normalised(self.table.pairable)

    @cached_property
    def mismatch(self) -> Floats:
        """The share of pairs of judges who differ, on an average shared item."""
        return weighted_sums(self.per_shared_item, self.table.mismatch)

    @cached_property
    def squared_gap(self) -> Floats:
        """The mean squared distance between two judges, on an average shared item."""
        return weighted_sums(self.per_shared_item, self.table.squared_gap)

    @cached_property
    def pairable_shares(self) -> Floats:
        """Each category's share of the ratings of shared items."""
        return self.table.shares.by_category(self.per_pairable_rating)

    @cached_property
    def pairable_variance(self) -> Floats:
        positions = self.table.positions
        means = weighted_sums(self.pairable_shares, positions)
        return weighted_sums(self.pairable_shares, positions**2) - means**2

    @cached_property
    def chance_mismatch(self) -> Floats:
        """How often ratings of two random items differ, items rated once included."""
        shares = self.table.shares.by_category(self._normalised(np.ones(len(self.table.counts))))
        # Sampling makes shares look more uneven than they are, and resampling does so again.
        # Undoing both keeps Gwet's intervals centred; the observed table has no drift.
        drift = shares - self.table.observed_shares
        mismatch = 1 - row_dot(shares, shares) + 2 * row_dot(drift, drift)
        return np.minimum(mismatch, 1 - 1 / self.table.categories)

    @cached_property
    def judge_contrast(self) -> Floats:
        """Each category's share of the first judge's ratings, less its share of the second's."""
        return self.table.first_minus_second.by_category(self.per_shared_item)

    def _normalised(self, factors: Floats) -> Floats:
        return self.weights * factors / (self.weights @ factors)[:, None]


def weighted_sums(weights: Floats, amounts: Floats) -> Floats:
    sums: Floats = weights @ amounts
    return sums


def row_dot(left: Floats, right: Floats) -> Floats:
    products: Floats = np.einsum("ij,ij->i", left, right)
    return products
