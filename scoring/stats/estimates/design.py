"""How one system's judged items came to be judged, and so how much each of them weighs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from scoring.stats.arrays import Flags, Floats, Ints

# Keeps 1 / chance finite for an item that the queue has had no occasion to offer.
SMALLEST_CHANCE = 1e-12
# Smaller sets of items are taken together, since each alone might well have no answer.
SMALLEST_STRATUM = 8


@dataclass(frozen=True)
class Design:
    items: int
    chances: Floats
    """For each judged item, its chance of being both offered and answered."""
    variance_factor: float
    """The sampling variance of a mean whose items vary by 1: about 1 / judged - 1 / items."""

    @property
    def weights(self) -> Floats:
        """Each judged item's share in the estimate."""
        inverse = 1 / self.chances
        return inverse / float(inverse.sum())

    @property
    def effective_size(self) -> float:
        return 1 / float(np.sum(self.weights**2))


def design_of(inclusion: Floats, offered_in: Ints, cohorts: Ints, judged: Flags) -> Design:
    """The arrays run over the system's items, of which at least one is judged.

    An item's cohort is 0 if it was there when judging began, else the version that brought it.
    """
    items = len(judged)
    if judged.all():
        return Design(items, np.ones(items), 0.0)
    offered = offered_in >= 0
    chances = np.maximum(inclusion, SMALLEST_CHANCE)
    answered = np.full(items, np.average(judged[offered], weights=1 / chances[offered]))
    for stratum in _strata(np.flatnonzero(offered), chances, cohorts):
        shares = _share_answered(chances[stratum], offered_in[stratum], judged[stratum])
        answered[stratum[judged[stratum]]] = shares
    chances *= answered
    return Design(items, chances[judged], float(np.sum(1 / chances - 1)) / items**2)


def _strata(offered: Ints, chances: Floats, cohorts: Ints) -> Iterator[Ints]:
    """Offered items that were as likely as each other to be answered by now.

    A late system sends its own items to the head of the queue, old ones as well as new. Items of
    one cohort and one chance have had the same history, so each such set stands for itself.
    """
    for cohort in np.unique(cohorts[offered]):
        items = offered[cohorts[offered] == cohort]
        _, sets, sizes = np.unique(chances[items], return_inverse=True, return_counts=True)
        strata = np.where(sizes[sets] >= SMALLEST_STRATUM, sets, -1)
        yield from (items[strata == stratum] for stratum in np.unique(strata))


def _share_answered(chances: Floats, offered_in: Ints, judged: Flags) -> Floats:
    """For each judged item of a stratum, the share answered of the offered items like it."""
    # Unanswered items gather at the end of the newest queue, so each pool version is a group.
    # Items certain to be offered come early in their queue, and are counted apart.
    groups = 2 * offered_in + (chances >= 1)
    shares: Floats = np.bincount(groups, judged)[groups] / np.bincount(groups)[groups]
    # A group with no answer at all is represented by the rest of its stratum.
    return shares[judged] * float(np.average(shares > 0, weights=1 / chances))
