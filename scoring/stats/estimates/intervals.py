"""From a variance to an interval that stays on 0 to 1."""

import numpy as np
from scipy.special import ndtri

from scoring.figures import Figure
from scoring.stats.arrays import Floats

CONFIDENCE_QUANTILE = 0.975
Z = float(ndtri(CONFIDENCE_QUANTILE))


def wilson(share: Floats, variance: Floats, edge: Floats) -> tuple[Floats, Floats]:
    """Wilson's interval, at the sample size that would give this variance.

    That size would vanish at 0 and 1, so it is taken at least `edge` away from them.
    """
    edge = np.clip(edge, 1e-12, 0.5)
    clipped = np.clip(share, edge, 1 - edge)
    pull = Z**2 * variance / (clipped * (1 - clipped))
    centre = (share + pull / 2) / (1 + pull)
    margin = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    # A guess can lift an estimate just off 0 or 1, which must then stay inside the interval.
    return np.where(share < edge, 0, centre - margin), np.where(
        share > 1 - edge, 1, centre + margin
    )


def bounded(value: float, low: float, high: float, lowest: float = 0, highest: float = 1) -> Figure:
    # Rounded, so that thirty ratings of 4 give 4 rather than 3.9999999999999996.
    value = min(max(round(value, 14), lowest), highest)
    low, high = min(max(low, lowest), value), max(min(high, highest), value)
    return {"value": float(value), "low": float(low), "high": float(high)}


def rescaled(figure: Figure, lowest: float, highest: float) -> Figure:
    """The figure moved from 0 to 1 onto another range."""
    moved = figure.copy()
    for end in ("value", "low", "high"):
        if (number := figure[end]) is not None:
            moved[end] = lowest + (highest - lowest) * number
    return moved
