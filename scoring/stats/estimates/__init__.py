"""What a sample of rated items says about all the items of each system."""

from scoring.stats.estimates.fit import Fit
from scoring.stats.estimates.sample import ADJUDICATOR, Sample, Scale
from scoring.stats.estimates.systems import (
    ESTIMATE_SIGNATURE,
    SystemEstimate,
    system_estimates,
)

__all__ = [
    "ADJUDICATOR",
    "ESTIMATE_SIGNATURE",
    "Fit",
    "Sample",
    "Scale",
    "SystemEstimate",
    "system_estimates",
]
