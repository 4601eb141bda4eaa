"""Which systems really differ: on the panel's figures, or on metrics that are means."""

from scoring.stats.comparisons.paired import paired_tests
from scoring.stats.comparisons.ranking import Comparison
from scoring.stats.comparisons.sampled import compare_systems

__all__ = ["Comparison", "compare_systems", "paired_tests"]
