"""A guess at every pooled item's rating, from what is known of it without one."""

from scoring.stats.guess.evidence import Evidence, build_evidence

__all__ = ["Evidence", "build_evidence"]
