"""One figure of one system: a weighted mean of its judged items, with its variance and interval."""

import numpy as np
from scipy.special import ndtri, stdtrit

from scoring.figures import Figure, undefined
from scoring.stats.arrays import Floats, Ints
from scoring.stats.estimates.design import Design

CONFIDENCE_QUANTILE = 0.975
# With fewer items rated by several judges, their disagreement is too uncertain to use.
ENOUGH_SHARED_ITEMS = 10


class Measure:
    """Each judged item's mean and variance, once every scale point is given an amount."""

    def __init__(self, counts: Ints, amounts: Floats, bounds: tuple[float, float], is_share: bool):
        self.lowest, self.span = bounds[0], bounds[1] - bounds[0]
        self.is_share = is_share
        self.judges = counts.sum(axis=1)
        self.means = counts @ amounts / self.judges
        squares = (counts * ((amounts - self.means[:, None]) / self.span) ** 2).sum(axis=1)
        self.disagreement = squares / np.maximum(self.judges - 1, 1)

    def figure(self, rows: Ints, design: Design) -> Figure:
        """`rows` picks the system's judged items, in the order of `design.chances`."""
        means = self.means[rows]
        value = float(np.average(means, weights=1 / design.chances))
        value = min(max(value, self.lowest), self.lowest + self.span)
        if len(rows) == 1:
            reason = "only one of its items has been judged, too few for an interval"
            return {**undefined(reason), "value": value}

        # The guess at each item is the estimate itself. A model's guesses would take its place
        # here, and add their mean over the system's items to the mean of these residuals.
        residuals = (means - value) / self.span
        estimate = (value - self.lowest) / self.span
        spread = estimate * (1 - estimate) if self.is_share else design.weights @ residuals**2
        variance = _sampling_variance(design, residuals, float(spread))
        variance += self._judges_variance(rows, design, residuals)

        low, high = _wilson(estimate, variance, design)
        if not self.is_share:
            # Student's interval alone is too short towards the middle of the scale when nearly
            # all ratings sit at one end, which is where Wilson's reaches further.
            quantile = stdtrit(max(design.effective_size - 1, 1), CONFIDENCE_QUANTILE)
            margin = float(quantile * np.sqrt(variance))
            low, high = min(low, estimate - margin), max(high, estimate + margin)
        return {
            "value": value,
            "low": min(value, self.lowest + self.span * max(low, 0.0)),
            "high": max(value, self.lowest + self.span * min(high, 1.0)),
        }

    def _judges_variance(self, rows: Ints, design: Design, residuals: Floats) -> float:
        """What remains unknown even of the judged items: other judges would rate them otherwise."""
        weights = 1 / (design.items**2 * design.chances)
        shared = self.judges[rows] > 1
        shared_in_pool = self.judges > 1
        per_rating = float(np.sum(weights / self.judges[rows]))
        if shared.sum() >= ENOUGH_SHARED_ITEMS:
            within = np.average(self.disagreement[rows][shared], weights=weights[shared])
            variance, evidence = within * per_rating, shared.sum()
        elif shared_in_pool.sum() >= ENOUGH_SHARED_ITEMS:
            within = self.disagreement[shared_in_pool].mean()
            variance, evidence = within * per_rating, shared_in_pool.sum()
        else:
            variance, evidence = weights @ residuals**2, len(rows)
        # Seeing no disagreement on a few items does not show that there is none.
        return float(max(variance, per_rating / (2 * evidence)))


def _sampling_variance(design: Design, residuals: Floats, spread: float) -> float:
    """The largest of three, since a small sample often misses the items that vary most."""
    expansion = 1 / (design.items * design.chances)
    from_sample = float(np.sum(expansion**2 * (1 - design.chances) * residuals**2))
    return max(from_sample, design.variance_factor * spread, design.variance_factor**2)


def _wilson(share: float, variance: float, design: Design) -> tuple[float, float]:
    # Kept half an item away from 0 and 1, where the effective sample size would vanish.
    edge = min(design.variance_factor + 1 / design.items, 1) / 2
    clipped = min(max(share, edge), 1 - edge)
    pull = float(ndtri(CONFIDENCE_QUANTILE)) ** 2 * variance / (clipped * (1 - clipped))
    centre = (share + pull / 2) / (1 + pull)
    margin = float(np.sqrt(pull * share * (1 - share) + pull**2 / 4)) / (1 + pull)
    return centre - margin, centre + margin
