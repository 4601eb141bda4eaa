"""The coefficients. Most are 1 - (disagreement observed) / (disagreement expected by chance)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scoring.stats.agreement.table import Weighted, row_dot
from scoring.stats.arrays import Floats

# Smaller denominators are the rounding error of an exact zero.
ROUNDING = 1e-12


def alpha_nominal(sample: Weighted) -> Floats:
    observed = sample.per_pairable_rating @ sample.table.mismatch
    return _alpha(sample, observed, 1 - row_dot(sample.pairable_shares, sample.pairable_shares))


def alpha_interval(sample: Weighted) -> Floats:
    observed = sample.per_pairable_rating @ sample.table.squared_gap
    return _alpha(sample, observed, 2 * sample.pairable_variance)


def alpha_ordinal(sample: Weighted) -> Floats:
    """Krippendorff's ordinal distance is the interval distance between mid-ranks."""
    table, shares = sample.table, sample.pairable_shares
    centred_ranks = np.cumsum(shares, axis=1) - shares / 2 - 0.5
    squares = centred_ranks**2
    within = table.shares.by_pattern(squares) - table.shares.by_pattern(centred_ranks) ** 2
    observed = (sample.per_pairable_rating * within) @ table.distinct_pairs
    return _alpha(sample, observed, row_dot(shares, squares))


def _alpha(sample: Weighted, observed: Floats, expected: Floats) -> Floats:
    # Chance draws its two ratings without replacement.
    return 1 - (1 - 1 / sample.table.pairable_ratings) * observed / expected


def percent_agreement(sample: Weighted) -> Floats:
    return 1 - sample.mismatch


def fleiss_kappa(sample: Weighted) -> Floats:
    return 1 - sample.mismatch / sample.chance_mismatch


def gwet_ac1(sample: Weighted) -> Floats:
    chance = sample.chance_mismatch / (sample.table.categories - 1)
    return 1 - sample.mismatch / (1 - chance)


def gwet_ac2(sample: Weighted) -> Floats:
    categories = sample.table.categories
    mean_weight = 1 - 2 * float(sample.table.positions.var())
    chance = sample.chance_mismatch * mean_weight * categories / (categories - 1)
    return 1 - sample.squared_gap / (1 - chance)


def cohen_kappa(sample: Weighted) -> Floats:
    # The two judges' own shares are the pooled shares plus and minus half of their contrast.
    shares, contrast = sample.pairable_shares, sample.judge_contrast
    return 1 - sample.mismatch / (1 - row_dot(shares, shares) + row_dot(contrast, contrast) / 4)


def cohen_kappa_quadratic(sample: Weighted) -> Floats:
    offset = sample.judge_contrast @ sample.table.positions
    return 1 - sample.squared_gap / (2 * sample.pairable_variance + offset**2 / 2)


def icc_2_1(sample: Weighted) -> Floats:
    return _icc(sample, of_mean=False)


def icc_2_k(sample: Weighted) -> Floats:
    return _icc(sample, of_mean=True)


def _icc(sample: Weighted, *, of_mean: bool) -> Floats:
    """The items' share of the variance; minus infinity where the total is not positive."""
    table = sample.table
    items = table.shared_items
    judges = table.pairable_ratings / items
    within = sample.squared_gap / 2
    between = (judges * sample.pairable_variance - (judges - 1) * within) * items / (items - 1)

    # Patterns forget who gave which rating, so in a resample the judges' severity keeps the
    # share of the variance within items that it has in the observed ratings.
    observed_within = float(table.counts @ table.squared_gap) / (2 * items)
    severity = (items * table.judge_variance - observed_within) / (items - 1)
    severity_share = severity / observed_within if observed_within > ROUNDING else 0.0

    item_variance = (between - within * (1 - severity_share)) / judges
    total = item_variance + within / (judges if of_mean else 1)
    return np.where(total > ROUNDING, item_variance / np.maximum(total, ROUNDING), -np.inf)


@dataclass(frozen=True)
class Coefficient:
    compute: Callable[[Weighted], Floats]
    needs_numbers: bool = False
    chance_from_all_items: bool = False


COEFFICIENTS = {
    "alpha_ordinal": Coefficient(alpha_ordinal, needs_numbers=True),
    "alpha_interval": Coefficient(alpha_interval, needs_numbers=True),
    "alpha_nominal": Coefficient(alpha_nominal),
    "percent_agreement": Coefficient(percent_agreement),
    "fleiss_kappa": Coefficient(fleiss_kappa, chance_from_all_items=True),
    "gwet_ac1": Coefficient(gwet_ac1, chance_from_all_items=True),
    "gwet_ac2": Coefficient(gwet_ac2, needs_numbers=True, chance_from_all_items=True),
    "cohen_kappa": Coefficient(cohen_kappa),
    "cohen_kappa_quadratic": Coefficient(cohen_kappa_quadratic, needs_numbers=True),
    "icc_2_1": Coefficient(icc_2_1, needs_numbers=True),
    "icc_2_k": Coefficient(icc_2_k, needs_numbers=True),
}
