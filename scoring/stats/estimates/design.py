"""How the judged items came to be judged, and so how much each of them weighs."""

from collections.abc import Iterator

import numpy as np

from scoring.stats.arrays import Flags, Floats, Ints
from scoring.stats.estimates.sample import Sample

# Keeps 1 / chance finite for an item that the queue has had no occasion to offer.
SMALLEST_CHANCE = 1e-12
# Smaller sets of items are taken together, since each alone might well have no answer.
SMALLEST_STRATUM = 8
STRATA_PER_DOUBLING = 2


def cohorts_of(sample: Sample) -> Ints:
    """The pool version that brought each item, or 0 if that was before any item was offered."""
    versions = sample.offered_in[sample.offered_in >= 0]
    opened_in = versions.min() if len(versions) else 0
    return np.where(sample.entered_in > opened_in, sample.entered_in, 0)


def answer_chances(inclusion: Floats, offered_in: Ints, cohorts: Ints, judged: Flags) -> Floats:
    """Each pooled item's chance of being both offered and answered."""
    chances = np.maximum(inclusion, SMALLEST_CHANCE)
    offered = offered_in >= 0
    if not judged.any() or judged[offered].all():
        return chances
    answered = np.full(len(judged), np.average(judged[offered], weights=1 / chances[offered]))
    for stratum in _strata(np.flatnonzero(offered), chances, cohorts):
        shares = _share_answered(chances[stratum], offered_in[stratum], judged[stratum])
        answered[stratum[judged[stratum]]] = shares
    return chances * answered


def _strata(offered: Ints, chances: Floats, cohorts: Ints) -> Iterator[Ints]:
    """Offered items that were about as likely as each other to be answered by now.

    A change of sizes sends the items that grew to the head of the queue. Items of one cohort and
    much the same chance have had much the same history, so each such set stands for itself.
    """
    for cohort in np.unique(cohorts[offered]):
        items = offered[cohorts[offered] == cohort]
        levels = np.floor(STRATA_PER_DOUBLING * np.log2(chances[items]))
        _, sets, sizes = np.unique(levels, return_inverse=True, return_counts=True)
        strata = np.where(sizes[sets] >= SMALLEST_STRATUM, sets, -1)
        yield from (items[strata == stratum] for stratum in np.unique(strata))


def _share_answered(chances: Floats, offered_in: Ints, judged: Flags) -> Floats:
    """For each judged item of a stratum, the share answered of the offered items like it."""
    # Unanswered items gather at the end of the newest queue, so each queue version is a group.
    # Items certain to be offered come early in their queue, and are counted apart.
    groups = 2 * offered_in + (chances >= 1)
    shares: Floats = np.bincount(groups, judged)[groups] / np.bincount(groups)[groups]
    # A group with no answer at all is represented by the rest of its stratum.
    return shares[judged] * float(np.average(shares > 0, weights=1 / chances))
