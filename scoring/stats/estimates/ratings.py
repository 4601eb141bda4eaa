"""The ratings that count, arranged by judged item."""

from dataclasses import dataclass

import numpy as np

from scoring.stats.arrays import Floats, Ints
from scoring.stats.estimates.sample import ADJUDICATOR, Sample, Scale


@dataclass(frozen=True)
class Ratings:
    judged: Ints
    """The pool index of each judged item, in rising order."""
    counts: Ints
    """How many ratings each judged item has."""
    row: Ints
    """For each rating, its item's place in `judged`."""
    judge: Ints
    point: Ints

    def item_means(self, amounts: Floats) -> Floats:
        """From an amount for each rating to their mean for each judged item."""
        return np.bincount(self.row, amounts, len(self.judged)) / self.counts


def ratings_of(sample: Sample, scale: Scale) -> Ratings:
    item, judge = np.asarray(sample.item, np.int64), np.asarray(sample.judge, np.int64)
    final = judge == ADJUDICATOR
    kept = (sample.offered_in[item] >= 0) & (final | ~np.isin(item, item[final]))
    points = scale.points(sample.value)
    judged, row, counts = np.unique(item[kept], return_inverse=True, return_counts=True)
    return Ratings(judged, counts, row, judge[kept], points[kept])
