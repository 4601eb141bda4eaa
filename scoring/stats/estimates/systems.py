"""Each system's mean rating, score, precision and spread of ratings."""

from collections.abc import Mapping
from typing import TypedDict

import numpy as np

from scoring.figures import Figure, undefined
from scoring.stats.arrays import Flags, Floats, Ints
from scoring.stats.estimates.design import design_of
from scoring.stats.estimates.measure import Measure
from scoring.stats.estimates.sample import Sample, Scale

ESTIMATE_SIGNATURE = "estimate|sample:priority|sizes:fixed|guess:constant|interval:wilson+t-95|v:1"

NEW_ITEMS_NEEDED = 10


class SystemEstimate(TypedDict):
    system: str
    items: int
    offered: int
    judged: int
    missing_share: float | None
    """The share of its offered items that have no rating; None until one is offered."""
    mean: Figure
    score: Figure
    precision: Figure
    spread: list[float] | None
    """The estimated share of all its items at each point of the scale."""
    ratings: list[int]
    """How many ratings its items received at each point of the scale."""


def estimate_systems(
    members: Mapping[str, Ints], inclusion: Floats, sample: Sample, scale: Scale
) -> list[SystemEstimate]:
    """`members` maps each system to the pool indices of its distinct items."""
    row_of, counts = _count_ratings(sample, scale)
    values = np.array(scale.values, dtype=float)
    mean = Measure(counts, values, (float(values.min()), float(values.max())), is_share=False)
    score = Measure(counts, scale.worth, (0.0, 1.0), is_share=False)
    correct = np.where(values >= scale.threshold, 1.0, 0.0)
    precision = Measure(counts, correct, (0.0, 1.0), is_share=True)
    cohorts = _cohorts(sample)

    estimates = []
    for system, indices in members.items():
        items = np.sort(np.asarray(indices, dtype=np.int64))
        judged = row_of[items] >= 0
        rows = row_of[items[judged]]
        offered = int(np.count_nonzero(sample.offered_in[items] >= 0))
        if reason := _why_no_estimate(judged, cohorts[items]):
            figures = [undefined(reason) for _ in range(3)]
            spread = None
        else:
            design = design_of(inclusion[items], sample.offered_in[items], cohorts[items], judged)
            figures = [measure.figure(rows, design) for measure in (mean, score, precision)]
            spread = (design.weights @ (counts[rows] / mean.judges[rows, None])).tolist()
        estimate: SystemEstimate = {
            "system": system,
            "items": len(items),
            "offered": offered,
            "judged": len(rows),
            "missing_share": (offered - len(rows)) / offered if offered else None,
            "mean": figures[0],
            "score": figures[1],
            "precision": figures[2],
            "spread": spread,
            "ratings": counts[rows].sum(axis=0).tolist(),
        }
        estimates.append(estimate)
    return estimates


def _count_ratings(sample: Sample, scale: Scale) -> tuple[Ints, Ints]:
    """Each pool item's row (-1 if it is not judged) in a table of ratings at each scale point."""
    rated = np.asarray(sample.item, dtype=np.int64)
    in_sample = sample.offered_in[rated] >= 0
    judged, rows = np.unique(rated[in_sample], return_inverse=True)
    counts = np.zeros((len(judged), len(scale.values)), dtype=np.int64)
    np.add.at(counts, (rows, scale.points(sample.value)[in_sample]), 1)
    row_of = np.full(len(sample.offered_in), -1)
    row_of[judged] = np.arange(len(judged))
    return row_of, counts


def _cohorts(sample: Sample) -> Ints:
    """The pool version that brought each item, or 0 if that was before any item was offered."""
    versions = sample.offered_in[sample.offered_in >= 0]
    opened_in = versions.min() if len(versions) else 0
    return np.where(sample.entered_in > opened_in, sample.entered_in, 0)


def _why_no_estimate(judged: Flags, cohorts: Ints) -> str | None:
    if not len(judged):
        return "the system has no items"
    if not judged.any():
        return "none of its items has been judged yet"
    if cohorts.any():
        # What a late system shares with the others says little about what it alone proposes.
        new = judged[cohorts == cohorts.max()]
        needed = min(NEW_ITEMS_NEEDED, len(new))
        if new.sum() < needed:
            return (
                f"it joined after judging began: an estimate needs ratings for {needed} of the "
                f"items that it brought, and has them for {new.sum()}"
            )
    return None
