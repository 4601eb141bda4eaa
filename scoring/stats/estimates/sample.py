"""The inputs of an estimate: the scale, and what was offered and rated."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scoring.stats.arrays import Floats, Ints

# The judge of a rating that settles an item in place of its judges' own.
ADJUDICATOR = -1


@dataclass(frozen=True)
class Scale:
    values: Sequence[float] = (1, 2, 3, 4, 5)
    weights: Sequence[float] | None = None
    """Each point's worth in the score, from 0 to 1. By default it is linear in the value."""
    threshold: float = 4
    """The lowest rating that counts as correct, for precision."""

    def __post_init__(self) -> None:
        if len(self.values) < 2 or len(set(self.values)) < len(self.values):
            raise ValueError("a scale needs two or more points, all different")
        if self.weights is not None and (
            len(self.weights) != len(self.values) or not all(0 <= w <= 1 for w in self.weights)
        ):
            raise ValueError("a scale needs one weight from 0 to 1 for each of its points")

    @property
    def worth(self) -> Floats:
        return self.heights if self.weights is None else np.array(self.weights, dtype=float)

    @property
    def heights(self) -> Floats:
        """Each point's value, put on 0 to 1."""
        return np.interp(self.values, (min(self.values), max(self.values)), (0.0, 1.0))

    @property
    def correct(self) -> Floats:
        return np.greater_equal(self.values, self.threshold).astype(float)

    def points(self, ratings: Floats | Ints) -> Ints:
        """The place of each rating among `values`."""
        points = np.full(len(ratings), -1)
        for point, value in enumerate(self.values):
            points[np.equal(ratings, value)] = point
        if (points < 0).any():
            raise ValueError(f"the rating {ratings[int(points.argmin())]:g} is not on the scale")
        return points


@dataclass(frozen=True)
class Sample:
    """Two arrays over the pool, then three with one entry for each rating.

    An item that was offered and has no rating is a missing value. An item that was never offered
    is outside the sample, and its ratings are ignored. So are an item's other ratings once it has
    one by `ADJUDICATOR`.
    """

    offered_in: Ints
    """The queue version under which the item was first offered; -1 if it never was."""
    entered_in: Ints
    """The first queue version that held the item."""
    item: Ints
    judge: Ints
    value: Floats | Ints
