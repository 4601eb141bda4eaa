"""What a sample of rated items says about all the items of each system."""

from scoring.stats.estimates.sample import Sample, Scale
from scoring.stats.estimates.systems import ESTIMATE_SIGNATURE, SystemEstimate, estimate_systems

__all__ = ["ESTIMATE_SIGNATURE", "Sample", "Scale", "SystemEstimate", "estimate_systems"]
